"""Reading quantities: a number or range, with its unit, its comparator and what it counts."""

from dataclasses import dataclass, replace

from crosscheck.text.dates import dates
from crosscheck.text.numerals import Numeral, magnified, read_numeral
from crosscheck.text.sentences import Span
from crosscheck.text.tokens import Tokens
from crosscheck.text.vocabulary import Comparator, Unit, vocabulary
from crosscheck.text.words import stem, stopwords

# One letter is a magnitude in "$5m" and "3m people", and a unit in "a 5m wall".
_LETTER_MAGNITUDES = {"m": 1e6, "mm": 1e6, "b": 1e9, "t": 1e12}
# "New affordable homes" is as long as a counted noun gets.
LONGEST_NOUN = 3


@dataclass(frozen=True)
class Quantity:
    span: Span
    """The whole value with its currency and unit, without the comparator or the counted noun."""
    value: float
    """In `unit`. The lower end of a range."""
    upper: float
    """The upper end of a range, or else `value` again."""
    precision: float
    """What the last digit is worth, in `unit`."""
    unit: str = ""
    """A currency such as `USD`, `percent`, or a base unit such as `metre`. Empty for a count."""
    noun: str = ""
    """The stem of what a count counts."""
    per: str = ""
    """What a rate is per."""
    comparator: Comparator = "exactly"
    scale: float = 1.0
    """The size of the unit as written: 1000 for kilometres."""
    doubtful: bool = False
    """Its separator could be read another way."""
    label: bool = False
    """It names a thing or a rank, and measures nothing: "Flight 17", "the 3rd"."""


def read_numbers(text: str, language: str = "en") -> list[Quantity]:
    """Every number that is no part of a date, labels included, in reading order."""
    return _Reader(text, language).read()


@dataclass(frozen=True)
class _Amount:
    numeral: Numeral
    unit: Unit | None
    start: int
    end: int


class _Reader:
    def __init__(self, text: str, language: str) -> None:
        masked = list(text)
        for date in dates(text, language):
            masked[date.start : date.end] = "\0".ljust(date.end - date.start)
        self.text, self.language = text, language
        self.tokens = Tokens("".join(masked))
        self.known = vocabulary(language)

    def read(self) -> list[Quantity]:
        found: list[Quantity] = []
        at = 0
        while at < len(self.tokens):
            first = self._amount(at)
            last = first and (self._range_end(first) or first)
            if first and last and self._counts(first, last):
                found.append(self._quantity(first, last))
                at = last.end
            else:
                at += 1
        return found

    def _amount(self, start: int) -> _Amount | None:
        """A number, with the currency before it or the unit after it."""
        tokens, known = self.tokens, self.known
        if fraction := known.fractions.starting(tokens, start):
            share, end = fraction
            end -= bool(known.phrases["unit_links"].before(tokens, end))
            return _Amount(Numeral(share, 5, end), Unit("percent"), start, end)
        unit, at = known.currencies.starting(tokens, start) or (None, start)
        if unit and (tokens[start].text.islower() or not tokens[at].is_numeral):
            return None
        if not (numeral := read_numeral(tokens, at, known)):
            return None
        if self._letter_is_magnitude(numeral.end, priced=bool(unit)):
            numeral = numeral.times(_LETTER_MAGNITUDES[tokens[numeral.end].key], numeral.end + 1)
        if not unit and (after := self._unit(numeral)):
            unit, numeral = after[0], replace(numeral, end=after[1])
            if known.currencies.before(tokens, numeral.end):  # 75 USD million
                numeral = magnified(numeral, tokens, known)
        return _Amount(numeral, unit, start, numeral.end)

    def _letter_is_magnitude(self, at: int, *, priced: bool) -> bool:
        tokens, known = self.tokens, self.known
        if tokens[at].key not in _LETTER_MAGNITUDES:
            return False
        if known.currencies.starting(tokens, at + 1):
            return True
        if not tokens.joined(at):
            return priced and tokens[at].text.isupper()
        counts = known.phrases["counted"].starting(tokens, at + 1)
        counts = counts or (tokens[at + 1].key.endswith("s") and self._is_content(at + 1))
        return priced or tokens[at].key == "b" or (tokens[at].key == "m" and bool(counts))

    def _unit(self, numeral: Numeral) -> tuple[Unit, int] | None:
        tokens, known, at = self.tokens, self.known, numeral.end
        if tokens[at].text == "-" and tokens.joined(at):
            at += 1
        elif numeral.magnitude > 1:
            at = known.phrases["unit_links"].skip(tokens, at)
        found = known.units.starting(tokens, at) or known.currencies.starting(tokens, at)
        if found and tokens[found[1]].is_numeral and tokens.joined(found[1]):
            return None  # The sign belongs to the next number: "in 3 $5 notes".
        return None if tokens[at].text == "G" else found  # 5G weighs nothing.

    def _range_end(self, first: _Amount) -> _Amount | None:
        tokens, phrases = self.tokens, self.known.phrases
        link = phrases["range_links"].starting(tokens, first.end)
        if not link and phrases["range_openers"].before(tokens, first.start):
            link = phrases["number_links"].starting(tokens, first.end)
        if not link or not (last := self._amount(link[1])):
            return None
        if first.unit and last.unit and first.unit != last.unit:
            return None
        # "From 5% to 7%" is a change, with two values that each stand alone.
        opened = phrases["range_openers"].before(tokens, first.start)
        if link[0].isalpha() and not opened and phrases["changes"].before(tokens, first.start):
            return None if first.unit or not last.unit else last
        return last if first.numeral.value < last.numeral.value else None

    def _counts(self, first: _Amount, last: _Amount) -> bool:
        """Is it a number at all? "One of them", "a year" and the 19 of "Covid-19" are not."""
        tokens, phrases, at = self.tokens, self.known.phrases, first.start
        glued = at - 1 if tokens[at - 1].text == "-" and tokens.joined(at) else at
        if tokens.joined(glued) and tokens[glued - 1].text.isalpha():
            return not tokens[at].text[0].isalnum() or (
                glued < at and tokens[glued - 1].text.islower() and bool(last.unit)
            )
        if tokens[at].is_numeral or self.known.fractions.starting(tokens, at):
            return True
        weak = phrases["ones"].starting(tokens, at) or phrases["halves"].starting(tokens, at)
        if weak and first.numeral.end - at <= 3 and last.numeral.magnitude == 1:
            spelt = self.known.numbers.starting(tokens, at)
            return bool(spelt and last.unit and (last.unit.base != "second" or first is not last))
        return True

    def _quantity(self, first: _Amount, last: _Amount) -> Quantity:
        tokens, known = self.tokens, self.known
        low, high = first.numeral, last.numeral
        if low.magnitude == 1 and low.value * high.magnitude <= high.value:  # 2 to 3 million
            low = low.times(high.magnitude, low.end)
        unit = last.unit or first.unit or Unit("")
        negative = self._is_negative(first.start)
        opening = first.start - negative
        suffixed = tokens.joined(last.end) and tokens[last.end].text.isalpha()
        start, end = tokens[opening].start, tokens[last.end - 1 + suffixed].end
        noun, after = ("", last.end) if unit.base else self._noun(last.end)
        comparator = (
            known.comparators.before(tokens, opening)
            or known.trailing_comparators.starting(tokens, last.end)
            or known.trailing_comparators.starting(tokens, after)
        )
        value = low.value * unit.size * (-1 if negative else 1)
        return Quantity(
            span=Span(start, end, self.text[start:end]),
            value=value,
            upper=value if first is last else high.value * unit.size,
            precision=min(low.precision, high.precision) * unit.size,
            unit=unit.base,
            noun=noun,
            per=self._per(after),
            comparator=comparator[0] if comparator else "exactly",
            scale=unit.size,
            doubtful=low.doubtful or high.doubtful,
            label=not unit.base
            and (suffixed or bool(known.phrases["labels"].before(tokens, opening))),
        )

    def _is_negative(self, at: int) -> bool:
        tokens = self.tokens
        if not self.known.phrases["minus"].before(tokens, at):
            return False
        free = not tokens.joined(at - 1) or tokens[at - 2].text == "("
        return tokens[at - 1].text.isalpha() or (tokens.joined(at) and free)

    def _noun(self, at: int) -> tuple[str, int]:
        """The stem of the noun that a number counts, and the place after it."""
        at = self.known.phrases["unit_links"].skip(self.tokens, at + (self.tokens[at].text == "-"))
        following = []
        while len(following) < LONGEST_NOUN and self._is_content(at + len(following)):
            following.append(at + len(following))
        for place in following:
            word = self.tokens[place].text
            listed = self.known.phrases["counted"].starting(self.tokens, place)
            if listed or (word.istitle() if self.language == "de" else word.endswith("s")):
                return stem(word, self.language), place + 1
        return (stem(self.tokens[at].text, self.language), at + 1) if following else ("", at)

    def _per(self, at: int) -> str:
        if not (link := self.known.phrases["rate_links"].starting(self.tokens, at)):
            return ""
        if unit := self.known.units.starting(self.tokens, link[1]):
            return f"{unit[0].size:g} {unit[0].base}"
        return stem(self.tokens[link[1]].text, self.language) if self._is_content(link[1]) else ""

    def _is_content(self, at: int) -> bool:
        token = self.tokens[at]
        return token.text.isalpha() and token.key not in stopwords(self.language)
