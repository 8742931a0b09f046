"""One wording for two texts, which loses nothing of either."""

import re

from crosscheck.fusion.pairs import Pair
from crosscheck.fusion.reading import language, plain
from crosscheck.fusion.vetoes import text_veto

# Words, numbers and the signs that compare or count. Other punctuation may differ.
_PARTS = re.compile(r"-?\d+(?:[.,]\d+)*|[^\W\d_]+|[<>=≤≥%°$€£*]")


def covers(text: str, other: str) -> bool:
    """Does `text` have every word of `other`, in the same order?"""
    remaining = iter(_PARTS.findall(plain(text)))
    return all(part in remaining for part in _PARTS.findall(plain(other)))


def joined(doc1: str, doc2: str) -> str:
    """The text that covers the other, or else both."""
    if covers(doc1, doc2):
        return doc1 or doc2
    return doc2 if covers(doc2, doc1) else f"{doc1} / {doc2}"


def fused_question(pair: Pair, proposed: str | None = None) -> str:
    """An engine's wording, unless it changes a negation, a number or a comparator."""
    one, other = pair.doc1.question, pair.doc2.question
    languages = language(pair.doc1), language(pair.doc2)
    if text_veto(one, other, languages):
        return f"{one} / {other}"  # The auditor fused them, and neither says it for the other.
    if wording := (proposed or "").strip():
        codes = dict.fromkeys(languages)
        if any(
            not text_veto(one, wording, (languages[0], code))
            and not text_veto(other, wording, (languages[1], code))
            for code in codes
        ):
            return wording
    return joined(one, other)
