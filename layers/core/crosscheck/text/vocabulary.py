"""Each language's words for dates, numbers, units and names, read from `vocabularies/`."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal, TypeVar, cast

from crosscheck.text.tokens import Phrases
from crosscheck.text.words import STEMMED_LANGUAGES

T = TypeVar("T")
Comparator = Literal["exactly", "about", "more_than", "at_least", "less_than", "at_most"]


@dataclass(frozen=True)
class Unit:
    base: str
    size: float = 1.0


@dataclass(frozen=True)
class Vocabulary:
    decimal_mark: str
    """Empty for a language with no file of its own."""
    compounds: bool
    dates: tuple[str, ...]
    words: dict[str, tuple[str, ...]]
    """The lists of the file's `[words]`, as written."""
    phrases: dict[str, Phrases[str]]
    """The same lists, for looking up."""
    numbers: Phrases[float]
    magnitudes: Phrases[float]
    fractions: Phrases[float]
    comparators: Phrases[Comparator]
    trailing_comparators: Phrases[Comparator]
    outcomes: Phrases[str]
    currencies: Phrases[Unit]
    units: Phrases[Unit]


def vocabulary(language: str) -> Vocabulary:
    """A language with no file still has digits, signs and the abbreviations of units."""
    return _load(language if language in STEMMED_LANGUAGES else "any")


@cache
def aliases() -> tuple[tuple[str, ...], ...]:
    """Groups of names for one thing, such as a country in four languages, and its people."""
    return tuple(tuple(line.split(", ")) for line in _read("aliases.txt").splitlines())


@cache
def regions() -> dict[str, list[str]]:
    """Places that imply a larger one, by the first of its aliases."""
    lines = (line.split(": ") for line in _read("regions.txt").splitlines())
    return {whole: parts.split(", ") for whole, parts in lines}


@cache
def _load(language: str) -> Vocabulary:
    sources = [_file(name) for name in dict.fromkeys((language, "any"))]

    def entries(table: str) -> list[tuple[str, str]]:
        return [
            (entry.strip(), key)
            for source in reversed(sources)
            for key, listed in source.get(table, {}).items()
            for entry in listed.split(",")
            if entry
        ]

    def phrases(table: str, meaning: Callable[[str], T]) -> Phrases[T]:
        return Phrases((entry, meaning(key)) for entry, key in entries(table))

    listed = entries("words")
    words = {
        name: tuple(entry for entry, key in listed if key == name) for name in _file("any")["words"]
    }
    return Vocabulary(
        decimal_mark=sources[0].get("decimal_mark", ""),
        compounds=sources[0].get("compounds", False),
        dates=tuple(pattern for source in sources for pattern in source["dates"]),
        words=words,
        phrases={name: Phrases((word, word) for word in words[name]) for name in words},
        numbers=phrases("numbers", float),
        magnitudes=phrases("magnitudes", float),
        fractions=phrases("fractions", float),
        comparators=phrases("comparators", _comparator),
        trailing_comparators=phrases("trailing_comparators", _comparator),
        outcomes=phrases("outcomes", str),
        currencies=phrases("currencies", Unit),
        units=phrases("units", _unit),
    )


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads(_read(f"{name}.toml"))


def _read(name: str) -> str:
    return files(__package__).joinpath("vocabularies", name).read_text(encoding="utf-8")


def _comparator(key: str) -> Comparator:
    return cast(Comparator, key)


def _unit(key: str) -> Unit:
    size, base = key.split(maxsplit=1)
    return Unit(base, float(size))
