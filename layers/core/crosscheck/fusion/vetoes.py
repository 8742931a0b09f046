"""What forbids a fusion, whatever an engine says: a negation, a number or a comparator."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from crosscheck.fusion.checklist import Item
from crosscheck.fusion.reading import language
from crosscheck.fusion.terms import Term, find_terms
from crosscheck.text.dates import dates
from crosscheck.text.measures import read_numbers
from crosscheck.text.sentences import sentences
from crosscheck.text.words import fold, stems, words

COMPARATORS = ("at_least", "at_most", "more_than", "less_than")
# "A maximum core temperature of 4 °C": a comparator this close before a number bounds it.
COMPARATOR_REACH = 40
NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis", "des", "de", "nicht")
# Shorter words take a prefix by chance: "til" and "until".
SHORTEST_NEGATED = 4
# In an item with this many words, "non-organic" is one detail among many.
LONG_ITEM_WORDS = 25

# "1." or "(a)" that opens a point of a list.
_ENUMERATOR = re.compile(r"(?:^|(?<=[.:;,] )|(?<=and )|(?<=or ))\(?(?:\d\d?|[a-z])[.)](?= \D)")


@dataclass(frozen=True)
class _Number:
    value: str
    """With its unit, in a form that is the same in every language."""
    comparator: str
    text: str


@dataclass(frozen=True)
class _Text:
    text: str
    language: str
    terms: tuple[Term, ...]
    numbers: tuple[_Number, ...]
    sentence_ends: tuple[int, ...]

    def meaning(self, *meanings: str) -> list[Term]:
        return [term for term in self.terms if term.meaning in meanings]


def veto(doc1: Item, doc2: Item) -> str | None:
    """Why no engine may fuse these items, as a sentence. None if nothing forbids it."""
    languages = language(doc1), language(doc2)
    if reason := text_veto(doc1.question, doc2.question, languages):
        return reason
    # The limit may stand in the options: "Core temperature", with "≤ 4 °C" to tick.
    labels = ["; ".join(option.label for option in item.options) for item in (doc1, doc2)]
    one, other = map(_read, labels, languages)
    return _numbers(one, other) if one.numbers and other.numbers else None


def text_veto(doc1: str, doc2: str, languages: tuple[str, str]) -> str | None:
    one, other = map(_read, (doc1, doc2), languages)
    return _negation(one, other) or _numbers(one, other) or _comparators(one, other)


def number_veto(doc1: str, doc2: str, languages: tuple[str, str]) -> str | None:
    """The vetoes without the one on negation."""
    one, other = map(_read, (doc1, doc2), languages)
    return _numbers(one, other) or _comparators(one, other)


def _negation(one: _Text, other: _Text) -> str | None:
    for side, text, rest in (("doc1", one, other), ("doc2", other, one)):
        if denied := _unanswered(text, rest) or _moved(text, rest) or _prefixed(text, rest):
            return f"Only {side} has the negation “{denied}”."
    return None


def _unanswered(text: _Text, rest: _Text) -> str | None:
    """A negation that the other text has nothing to answer. A sentence past its end is apart."""
    reach = text.sentence_ends[: len(rest.sentence_ends)][-1]
    negations = [
        term
        for term in text.meaning("negation")
        if term.start < reach and not _is_detail(term, text, rest)
    ]
    spare_denials = max(len(rest.meaning("denial")) - len(text.meaning("denial")), 0)
    answers = len(rest.meaning("negation")) + spare_denials
    return _quoted(negations[-1], text) if len(negations) > answers else None


def _is_detail(negation: Term, text: _Text, rest: _Text) -> bool:
    """Does "non" qualify a word that the other text does not use, in a long item?"""
    return (
        fold(negation.text) == "non"
        and text.language == rest.language
        and len(words(text.text)) >= LONG_ITEM_WORDS
        and _denied(negation, text) not in stems(rest.text, rest.language)
    )


def _moved(text: _Text, rest: _Text) -> str | None:
    """Each denies what the other affirms: "signed, not dated" and "dated, not signed"."""
    here, there = (
        {_denied(term, side): term for term in side.meaning("negation")} for side in (text, rest)
    )
    affirmed_there = (here.keys() - there.keys()) & set(stems(rest.text, rest.language))
    affirmed_here = (there.keys() - here.keys()) & set(stems(text.text, text.language))
    return _quoted(here[min(affirmed_there)], text) if affirmed_there and affirmed_here else None


def _prefixed(text: _Text, rest: _Text) -> str | None:
    """A word of the other text with a prefix that denies it: "unlocked" and "locked"."""
    if len(rest.meaning("negation")) > len(text.meaning("negation")):
        return None
    here, there = (set(words(fold(side.text))) for side in (text, rest))
    affirmed = (word for word in there - here if len(word) >= SHORTEST_NEGATED)
    denied = {prefix + word for word in affirmed for prefix in NEGATING_PREFIXES}
    return min(denied & (here - there), default=None)


def _denied(negation: Term, text: _Text) -> str:
    """The stem of the first content word after a negation."""
    return next(iter(stems(text.text[negation.end :][:COMPARATOR_REACH], text.language)), "")


def _quoted(term: Term, text: _Text) -> str:
    """A term with the rest of its word, and the next one."""
    start = term.start if term.text[0].isalpha() else text.text.rfind(" ", 0, term.start) + 1
    return " ".join(text.text[start : term.end + COMPARATOR_REACH].split()[:2]).rstrip(".,;:?")


def _numbers(one: _Text, other: _Text) -> str | None:
    values = [{number.value for number in side.numbers} for side in (one, other)]
    if values[0] != values[1]:
        shared = values[0] & values[1]
        own = ([n.text for n in side.numbers if n.value not in shared] for side in (one, other))
        return _differ("numbers", *own)
    bounds = [{(n.comparator, n.value) for n in side.numbers} for side in (one, other)]
    if bounds[0] != bounds[1]:
        own = (
            [
                f"{n.comparator.replace('_', ' ')} {n.text}".strip()
                for n in side.numbers
                if (n.comparator, n.value) not in bounds[0] & bounds[1]
            ]
            for side in (one, other)
        )
        return _differ("comparators", *own)
    return None


def _comparators(one: _Text, other: _Text) -> str | None:
    """Comparators with no number: "above the dew point", "before use"."""
    for kind in (COMPARATORS, ("before", "after")):
        here, there = one.meaning(*kind), other.meaning(*kind)
        meanings = {term.meaning for term in here}, {term.meaning for term in there}
        if meanings[0] - meanings[1] and meanings[1] - meanings[0]:
            return _differ("comparators", (t.text for t in here), (t.text for t in there))
    return None


def _differ(what: str, doc1: Iterable[str], doc2: Iterable[str]) -> str:
    one, other = (", ".join(f"“{text}”" for text in dict.fromkeys(side)) for side in (doc1, doc2))
    if one and other:
        return f"The {what} differ: {one} in doc1, {other} in doc2."
    return f"The {what} differ: only {'doc1' if one else 'doc2'} has {one or other}."


@lru_cache(maxsize=4096)
def _read(text: str, language: str) -> _Text:
    text = " ".join(_ENUMERATOR.sub("", " ".join(text.split())).split())
    terms = tuple(find_terms(text))
    ends = tuple(sentence.end for sentence in sentences(text, language)) or (0,)
    return _Text(text, language, terms, _read_numbers(text, language, terms), ends)


def _read_numbers(text: str, language: str, terms: Sequence[Term]) -> tuple[_Number, ...]:
    """Quantities, frequencies and dates, each with the comparator that bounds it."""
    found = []
    for quantity in read_numbers(text, language):
        value = f"{quantity.value:.9g} {quantity.upper:.9g} {quantity.unit}"
        comparator = quantity.comparator if quantity.comparator in COMPARATORS else ""
        found.append((quantity.span.start, _Number(value, comparator, quantity.span.text)))
    for term in terms:
        if term.meaning.isdigit():
            value = f"{term.meaning} {term.meaning} {'second' if int(term.meaning) > 60 else ''}"
            found.append((term.start, _Number(value, "", term.text)))
    for date in dates(text, language):
        found.append((date.start, _Number(" ".join(re.findall(r"\d+", date.text)), "", date.text)))
    numbers, previous = [], -1
    for start, number in sorted(found, key=lambda place: place[0]):
        near = (
            term.meaning
            for term in reversed(terms)
            if term.meaning in COMPARATORS
            and previous < term.start
            and 0 <= start - term.end <= COMPARATOR_REACH
        )
        numbers.append(_Number(number.value, next(near, number.comparator), number.text))
        previous = start
    return tuple(numbers)
