"""The word lists of `cues.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from crosscheck.factcheck.local.reading.phrases import PhraseList, listed
from crosscheck.text.words import stems


@cache
def audit_cues(name: str) -> PhraseList:
    return PhraseList(listed(_lists()[name]))


@cache
def opposites() -> list[tuple[frozenset[str], frozenset[str]]]:
    """Pairs of outcomes that exclude each other, each as the stems of its words."""
    pairs = _lists()["opposites"]
    return [(frozenset(stems(one)), frozenset(stems(other))) for one, other in pairs]


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("cues.toml").read_text(encoding="utf-8"))
