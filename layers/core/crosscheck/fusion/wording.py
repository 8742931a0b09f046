"""One wording for two texts, which loses nothing of either."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from unicodedata import normalize

from crosscheck.fusion.clauses import Clauses, read_clauses
from crosscheck.fusion.pairs import Pair
from crosscheck.fusion.vetoes import own_numbers, question, text_veto
from crosscheck.text.words import fold, stem

# Numbers, words and signs. Punctuation may differ.
_PARTS = re.compile(r"-?\d+(?:[.,]\d+)*|[^\W\d_]+|[^\w\s.,;:!?'’\"“”«»()–—-]")


def gist(text: str, language: str) -> list[str]:
    """The stems, numbers and signs of a text in their order, without articles and auxiliaries."""
    return [stem(part, language) for part in _parts(text) if part not in _fillers()]


def joined(doc1: str, doc2: str) -> str:
    """The text that covers the other, or else both."""
    if not doc1 or not doc2:
        return doc1 or doc2
    if _covers(_parts(doc1), _parts(doc2)):
        return doc1
    return doc2 if _covers(_parts(doc2), _parts(doc1)) else f"{doc1} / {doc2}"


def fused_question(pair: Pair, proposed: str | None = None) -> str:
    """An engine's wording, unless it drops or changes a negation, a number or a comparator."""
    sources = question(pair.doc1), question(pair.doc2)
    if text_veto(*sources):  # The auditor fused them, and neither says it for the other.
        return f"{pair.doc1.question} / {pair.doc2.question}"
    wording = (proposed or "").strip()
    readings = (read_clauses(wording, source.language) for source in sources)
    if wording and any(_is_faithful(reading, sources) for reading in readings):
        return wording
    return _fuller(pair.doc1.question, pair.doc2.question, sources[0].language)


def _fuller(doc1: str, doc2: str, language: str) -> str:
    """Like `joined`, for questions: inflections, articles and auxiliaries may differ."""
    one, other = gist(doc1, language), gist(doc2, language)
    if other and _covers(one, other):
        return doc1
    return doc2 if one and _covers(other, one) else joined(doc1, doc2)


def _covers(parts: Sequence[str], others: Sequence[str]) -> bool:
    """Does `parts` have every one of `others`, in the same order?"""
    remaining = iter(parts)
    return all(part in remaining for part in others)


@cache
def _fillers() -> frozenset[str]:
    listed = files(__package__).joinpath("fillers.txt").read_text(encoding="utf-8")
    return frozenset(fold(listed).split())


def _parts(text: str) -> list[str]:
    """A lone capital is a grade ("level A"), and stays apart from the article."""
    return [
        part if len(part) == 1 and at else fold(part)
        for at, part in enumerate(_PARTS.findall(normalize("NFC", text)))
    ]


def _is_faithful(wording: Clauses, sources: tuple[Clauses, Clauses]) -> bool:
    return not any(text_veto(source, wording) or own_numbers(source, wording) for source in sources)
