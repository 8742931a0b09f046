"""What forbids a fusion, whatever an engine says: a negation, a number or a comparator."""

from collections.abc import Iterable

from crosscheck.fusion.checklist import Item
from crosscheck.fusion.clauses import COMPARATORS, Clauses, Number, read_clauses
from crosscheck.fusion.negation import lone_negation
from crosscheck.fusion.reading import language

# Two texts that each use a meaning of one group, and not the same, ask for different things.
_CONTRASTS = (
    COMPARATORS,
    ("before", "after"),
    ("open", "closed"),
    ("inside", "outside"),
    ("hot", "cold"),
)


def veto(doc1: Item, doc2: Item) -> str | None:
    """Why no engine may fuse these items, as a sentence. None if nothing forbids it."""
    if reason := text_veto(question(doc1), question(doc2)):
        return reason
    # The limit may stand in the options: "Core temperature", with "≤ 4 °C" to tick.
    one, other = (
        read_clauses("; ".join(option.label for option in item.options), language(item))
        for item in (doc1, doc2)
    )
    return number_veto(one, other) if one.numbers and other.numbers else None


def question(item: Item) -> Clauses:
    return read_clauses(item.question, language(item))


def text_veto(one: Clauses, other: Clauses) -> str | None:
    for side, text, rest in (("doc1", one, other), ("doc2", other, one)):
        if denied := lone_negation(text, rest):
            return f"Only {side} has the negation “{denied}”."
    return number_veto(one, other)


def number_veto(one: Clauses, other: Clauses) -> str | None:
    return _values(one, other) or _bounds(one, other) or _contrasts(one, other)


def own_numbers(text: Clauses, other: Clauses) -> list[Number]:
    values = {number.value for number in other.numbers}
    return [number for number in text.numbers if number.value not in values]


def _values(one: Clauses, other: Clauses) -> str | None:
    """A number in an aside is let pass, if the other text has no number of its own."""
    here, there = own_numbers(one, other), own_numbers(other, one)
    aside = all(one.is_aside(number.start, other) for number in here) and all(
        other.is_aside(number.start, one) for number in there
    )
    if aside and not (here and there):
        return None
    return _differ("numbers", (n.text for n in here), (n.text for n in there))


def _bounds(one: Clauses, other: Clauses) -> str | None:
    shared = {n.value for n in one.numbers} & {n.value for n in other.numbers}
    here, there = (
        {(n.comparator, n.value): n for n in side.numbers if n.value in shared}
        for side in (one, other)
    )
    if here.keys() == there.keys():
        return None
    bounds = (
        [f"{n.comparator.replace('_', ' ')} {n.text}".strip() for n in side.values()]
        for side in (here, there)
    )
    return _differ("comparators", *bounds)


def _contrasts(one: Clauses, other: Clauses) -> str | None:
    """Comparators with no number, and other opposites: "above the dew point", "before use"."""
    for group in _CONTRASTS:
        here, there = ({t.meaning: t.text for t in side.meaning(*group)} for side in (one, other))
        if here.keys() - there.keys() and there.keys() - here.keys():
            return _differ("conditions", here.values(), there.values())
    return None


def _differ(what: str, doc1: Iterable[str], doc2: Iterable[str]) -> str:
    one, other = (", ".join(f"“{text}”" for text in dict.fromkeys(side)) for side in (doc1, doc2))
    if one and other:
        return f"The {what} differ: {one} in doc1, {other} in doc2."
    return f"The {what} differ: only {'doc1' if one else 'doc2'} has {one or other}."
