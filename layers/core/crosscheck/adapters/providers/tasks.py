"""The tasks of an engine, by their names in the trace."""

from enum import StrEnum


class Task(StrEnum):
    """A chat task's prompt is the file with its member's name: `analysis.md`."""

    ANALYSIS = "analysis.generate"
    CLAIMS = "claims.coverage.skeleton"
    GAPFILL = "claims.coverage.gapfill"
    AUDIT = "rgba.audit.batch"
    EMBED = "fusion.embed"
    PAIRS = "fusion.judge"
