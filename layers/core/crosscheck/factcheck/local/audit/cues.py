"""The word lists of `cues.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from crosscheck.factcheck.local.reading.phrases import PhraseList, cues, listed
from crosscheck.text.words import stems


@cache
def audit_cues(name: str) -> PhraseList:
    return PhraseList(listed(_lists()[name]))


def is_negated(text: str, *, plainly: bool = False) -> bool:
    """Return whether a text has a negation or, unless `plainly`, a word such as "false"."""
    return bool(cues("negation").find(text) or (not plainly and audit_cues("debunking").find(text)))


def has_opposite(statement: str, text: str) -> bool:
    """Return whether the text says "fell" where the statement says "rose"."""
    ours, theirs = set(stems(statement)), set(stems(text))
    return any(
        ours & one and theirs & other and not ours & other
        for pair in _opposites()
        for one, other in (pair, pair[::-1])
    )


@cache
def _opposites() -> list[tuple[frozenset[str], frozenset[str]]]:
    """Pairs of outcomes that exclude each other, each as the stems of its words."""
    pairs = _lists()["opposites"]
    return [(frozenset(stems(one)), frozenset(stems(other))) for one, other in pairs]


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("cues.toml").read_text(encoding="utf-8"))
