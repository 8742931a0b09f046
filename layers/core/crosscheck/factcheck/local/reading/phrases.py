"""The English word lists in `lexicon/`, and finding their phrases in a text."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from crosscheck.text.sentences import Span

# In characters. No listed phrase comes near it.
LONGEST_PHRASE = 60

_TOKEN = re.compile(r"\w+(?:-\w+)*|['’]\w+|[^\w\s]")


class PhraseList:
    """Matches whole words in any letter case, in time linear in the text."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {key(phrase) for phrase in phrases}
        self._longest: dict[str, int] = {}
        for phrase in sorted(self._phrases, key=len):
            self._longest[phrase[0]] = len(phrase)

    def __contains__(self, text: str) -> bool:
        return key(text) in self._phrases

    def find(self, text: str) -> list[Span]:
        """In reading order. Of two that overlap, the earlier and then the longer wins."""
        plain = key(text)
        if self._longest.keys().isdisjoint(plain):
            return []
        tokens = list(_TOKEN.finditer(text))
        found: list[Span] = []
        for at, token in enumerate(tokens):
            if plain[at] not in self._longest or (found and token.start() < found[-1].end):
                continue
            for size in range(min(self._longest[plain[at]], len(plain) - at), 0, -1):
                if plain[at : at + size] in self._phrases:
                    start, end = token.start(), tokens[at + size - 1].end()
                    found.append(Span(start, end, text[start:end]))
                    break
        return found

    def opening(self, text: str) -> Span | None:
        """The phrase that the text starts with."""
        return next((span for span in self.find(text[:LONGEST_PHRASE]) if span.start == 0), None)


@lru_cache(maxsize=64)  # One sentence is searched for many lists in turn.
def key(text: str) -> tuple[str, ...]:
    return tuple(token.lower().replace("’", "'") for token in _TOKEN.findall(text))


def listed(entries: str) -> list[str]:
    """The entries of a list, which commas or line breaks separate."""
    return [entry.strip() for entry in re.split(r"[,\n]", entries) if entry.strip()]


@cache
def lexicon(name: str) -> dict[str, Any]:
    path = files(__package__).joinpath("lexicon", f"{name}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def cues(name: str) -> PhraseList:
    """One of the lists in `cues.toml`."""
    return PhraseList(listed(lexicon("cues")[name]))
