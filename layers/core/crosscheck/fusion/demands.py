"""Which of two like items asks more, as far as their words show."""

from functools import lru_cache
from typing import Literal

from crosscheck.fusion.checklist import Item
from crosscheck.fusion.clauses import Clauses, Number, read_clauses
from crosscheck.fusion.exemptions import own_exemptions
from crosscheck.fusion.item_text import language, statement
from crosscheck.fusion.pairs import Pair, Relation
from crosscheck.fusion.vetoes import own_numbers, veto
from crosscheck.text.words import stems

# Of each two, the first asks more.
_STRICTER = (("must", "may"), ("all", "some"), ("and", "or"))
# A translation is seldom this many times as long as its original.
LONGER = 1.8


def asks_more(doc1: Item, doc2: Item) -> Literal["doc1", "doc2", "both"] | None:
    """The item that asks more: "both" if each has something of its own, None if neither has."""
    one, other = (read_clauses(statement(item), language(item)) for item in (doc1, doc2))
    first = bool(own_exemptions(doc2, doc1)) or _is_stricter(one, other)
    second = bool(own_exemptions(doc1, doc2)) or _is_stricter(other, one)
    if not (first or second):
        first, second = _says_more(one, other), _says_more(other, one)
    if first != second:
        return "doc1" if first else "doc2"
    return "both" if first or veto(doc1, doc2) else None


def overlap(pair: Pair) -> Relation:
    """The relation of two items that are alike and not equal."""
    more = asks_more(pair.doc1, pair.doc2)
    return "superset" if more == "doc1" else "subset" if more == "doc2" else "intersects"


def _is_stricter(text: Clauses, other: Clauses) -> bool:
    theirs = own_numbers(other, text)
    if any(_is_tighter(mine, each) for mine in own_numbers(text, other) for each in theirs):
        return True
    return len(text.stems ^ other.stems) <= 2 and any(
        text.meaning(strict)
        and other.meaning(lax)
        and not (text.meaning(lax) or other.meaning(strict))
        for strict, lax in _STRICTER
    )


def _is_tighter(number: Number, other: Number) -> bool:
    """A higher floor, a lower ceiling or a shorter interval, in one unit."""
    if number.size is None or other.size is None or number.unit != other.unit:
        return False
    bounds = {number.comparator, other.comparator}
    if number.is_interval and other.is_interval:
        return number.size < other.size
    if bounds <= {"at_most", "less_than"}:
        return number.size < other.size
    return bounds <= {"at_least", "more_than"} and number.size > other.size


def _says_more(text: Clauses, other: Clauses) -> bool:
    """Has it words of its own, and more of them than another wording explains?"""
    mine, theirs = _asked(text), _asked(other)
    if text.language != other.language:
        return len(mine) >= LONGER * len(theirs)
    own, others = len(mine - other.stems), len(theirs - text.stems)
    if not others:
        return own > 0
    return own >= 2 * others + 2 or (own > len(mine) / 2 and others < 2 * own + 2)


@lru_cache(maxsize=20_000)
def _asked(text: Clauses) -> frozenset[str]:
    """The stems outside brackets and examples."""
    if not text.asides:
        return text.stems
    kept = (sign for at, sign in enumerate(text.text) if not any(at in a for a in text.asides))
    return frozenset(stems("".join(kept), text.language))
