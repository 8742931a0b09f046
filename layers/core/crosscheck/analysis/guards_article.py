"""The names, dates and numbers that an article has, however a summary spells them."""

import re
from functools import cache, cached_property

from crosscheck.text.dates import dates, years
from crosscheck.text.measures import Quantity, read_numbers
from crosscheck.text.quantities import confirms, same_value
from crosscheck.text.vocabulary import aliases, regions, vocabulary
from crosscheck.text.words import STEMMED_LANGUAGES, fold, stem, stopwords, words

# Up to this many, a writer counts things without being told: "the two films".
LARGEST_OWN_COUNT = 3
# "Rwandan" may be known from "Rwanda", but "Dan" not from "Da".
SHORTEST_PLACE = 4
# Another language must lead by more stop words than this, since they share a few.
LANGUAGE_LEAD = 1.5

_PART = re.compile(r"\d+|[^\W\d_]+")


def likeliest_language(text: str, usual: str = "en") -> str:
    """By stop words alone, so that no model is loaded."""
    found = set(words(fold(text)))
    return max(
        STEMMED_LANGUAGES,
        key=lambda code: len(found & stopwords(code)) + LANGUAGE_LEAD * (code == usual),
    )


class ArticleFacts:
    def __init__(self, text: str) -> None:
        self.language = likeliest_language(text)
        self._text = text
        self._spaced = " ".join(text.split())
        self._plain = _plain(text)
        self._words = {*self._plain.split(), *_PART.findall(self._plain)}

    def has_verbatim(self, passage: str) -> bool:
        return " ".join(passage.split()) in self._spaced

    def has_name(self, name: str, language: str) -> bool:
        """Each of its words, an alias of it, its acronym, or what an acronym stands for."""
        if len(initials := _initials(name, language)) > 1 and initials in self._acronyms:
            return True
        rest = _plain(name)
        for alias in self._aliases:
            rest = rest.replace(alias, " ")
        acronyms = {word.lower() for word in words(_undotted(name)) if word.isupper()}
        return all(
            self._has_word(word, language) or (word in acronyms and word.upper() in self._initials)
            for word in rest.split()
            if len(word) > 1 and (word in acronyms or word not in stopwords(language))
        )

    def has_date(self, date: str, language: str) -> bool:
        """Its year, and its day and month as one date of the article."""
        named = years(date, language)
        parts = _date_parts(date, language)
        return all(map(self.has_year, named)) and (
            not parts or _plain(date) in self._plain or any(parts <= given for given in self._dates)
        )

    def has_year(self, year: int) -> bool:
        return str(year) in self._words or year in self._years

    def has_weekday(self, day: int) -> bool:
        return fold(vocabulary(self.language).words["weekdays"][day]) in self._plain

    def has_number(self, number: Quantity) -> bool:
        """As written, or rounded, converted or bounded."""
        spelt = number.span.text.isalpha()
        if spelt and not number.unit and number.value <= LARGEST_OWN_COUNT:
            return True
        return _plain(number.span.text) in self._plain or any(
            _gives(given, number) for given in self._numbers
        )

    def _has_word(self, word: str, language: str) -> bool:
        if word in self._words or stem(word, language) in self._stems:
            return True
        endings = vocabulary(language).words["people_endings"]
        places = {word.removesuffix("s").removesuffix(ending) for ending in endings}
        forms = places | {word + ending for ending in endings}
        return any(len(form) >= SHORTEST_PLACE and form in self._words for form in forms)

    @cached_property
    def _stems(self) -> set[str]:
        return {stem(word, self.language) for word in self._words}

    @cached_property
    def _acronyms(self) -> set[str]:
        return set(filter(str.isupper, words(_undotted(self._text))))

    @cached_property
    def _initials(self) -> str:
        return _initials(self._text, self.language)

    @cached_property
    def _aliases(self) -> list[str]:
        """Every spelling of the well-known names that the article has or implies, longest first."""
        spellings = [
            _plain(alias)
            for group in aliases()
            if any(map(self._mentions, (*group, *regions().get(group[0], ()))))
            for alias in group
        ]
        return sorted(spellings, key=len, reverse=True)

    def _mentions(self, name: str) -> bool:
        if name.isupper() and not self._text.islower():  # "US" is not "us".
            return name in self._acronyms
        plain = _plain(name)
        return self._words.issuperset(plain.split()) and plain in self._plain

    @cached_property
    def _years(self) -> set[int]:
        return years(self._text, self.language)

    @cached_property
    def _dates(self) -> set[frozenset[str]]:
        # Capitals would tell "May" from "may", but some articles have none.
        text = self._text.title() if self._text.islower() else self._text
        return {_date_parts(date.text, self.language) for date in dates(text, self.language)}

    @cached_property
    def _numbers(self) -> list[Quantity]:
        return read_numbers(self._text, self.language)


def _gives(given: Quantity, stated: Quantity) -> bool:
    if given.unit and stated.unit and given.unit != stated.unit:
        return False
    if given.unit != stated.unit:  # "Aged 30" gives "30-year-old".
        return abs(given.value / given.scale) == abs(stated.value / stated.scale)
    ends = given.value, given.upper
    return (
        same_value(stated, given)
        or confirms(given, stated)
        or {stated.value, stated.upper} <= {*ends}
    )


def _date_parts(date: str, language: str) -> frozenset[str]:
    """Its month, days and hours, as numbers. "5 March" and "2020-03-05" both have 3 and 5."""
    months = _months(language)
    parts = (months.get(part, part) for part in _PART.findall(fold(date)))
    return frozenset(part.lstrip("0") for part in parts if part.isdecimal() and len(part) < 3) - {
        ""
    }


@cache
def _months(language: str) -> dict[str, str]:
    listed = vocabulary(language).words
    full = {fold(month): str(n) for n, month in enumerate(listed["months"], start=1)}
    short = {
        fold(spelling): number
        for spelling in listed["short_months"]
        for month, number in full.items()
        if month.startswith(fold(spelling)[:3])
    }
    return short | full


def _initials(text: str, language: str) -> str:
    return "".join(word[0] for word in words(text) if fold(word) not in stopwords(language))


def _undotted(text: str) -> str:
    return re.sub(r"(?<=\b[^\W\d])\.(?=[^\W\d]\b)", "", text)


def _plain(text: str) -> str:
    """Folded words with a blank on each side, so that `in` finds whole words only."""
    return f" {' '.join(words(fold(_undotted(text))))} "
