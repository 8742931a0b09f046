"""The records of a run's own sources."""

from typing import Annotated, Literal

from pydantic import Field

from crosscheck.factcheck.search.model import Source
from crosscheck.record import Record


class EvidenceFile(Record):
    path: str
    """Within the evidence folder; or a sent file's name; or a link's address."""
    status: Literal["read", "skipped"]
    reason: Annotated[str | None, Field(exclude_if=lambda value: value is None)] = None
    """Why it was skipped, or which part of it was."""


class LinkResult(Record):
    url: str
    text: str
    """The linked words, at `start` and `end` of the article's text."""
    start: int
    end: int
    status: Literal["bears_out", "does_not_bear_out", "dead", "unread", "unchecked"]
    """`unread`: the page is there but could not be read. `unchecked`: no claim was held to it."""
    reason: str = ""
    claim_ids: tuple[str, ...] = ()


class Gathered(Record):
    """What came of reading some sources."""

    files: tuple[EvidenceFile, ...] = ()
    dead: tuple[str, ...] = ()
    """The links that lead nowhere."""
    passages: tuple[Source, ...] = ()
