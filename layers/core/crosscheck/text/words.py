"""Words, folded and stemmed so that two texts can be compared."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

import Stemmer

STEMMED_LANGUAGES = ("en", "fr", "de", "es")

_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_stemming = threading.Lock()


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def words(text: str) -> list[str]:
    """Runs of letters and digits, as written."""
    return _WORD.findall(text)


def content_words(text: str, language: str = "en") -> list[str]:
    """The words that carry the subject, as written. Negations are not among them."""
    ignored = stopwords(language)
    return [word for word in words(text) if fold(word) not in ignored]


def stems(text: str, language: str = "en") -> list[str]:
    """The folded stem of each content word, in order."""
    return [stem(word, language) for word in content_words(text, language)]


@lru_cache(maxsize=4096)
def stem_set(text: str, language: str = "en") -> frozenset[str]:
    """Return a text's stems, and remember them: every claim of a draft meets the same sources."""
    return frozenset(stems(text, language))


@lru_cache(maxsize=100_000)
def stem(word: str, language: str = "en") -> str:
    if language not in STEMMED_LANGUAGES:
        return fold(word)
    with _stemming:  # A stemmer keeps state between calls.
        return fold(_stemmer(language).stemWord(word.lower()))


@cache
def stopwords(language: str) -> frozenset[str]:
    """Folded. Empty for a language with no list."""
    if language not in STEMMED_LANGUAGES:
        return frozenset()
    listed = files(__package__).joinpath("stopwords", f"{language}.txt").read_text(encoding="utf-8")
    return frozenset(fold(listed).split())


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language)
