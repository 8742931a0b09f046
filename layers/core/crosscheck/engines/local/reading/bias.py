"""The bias table: the most loaded sentences, each explained by its own words."""

import re
from collections.abc import Sequence

from crosscheck.engines.local.reading.devices import LoadedWord, loaded_words
from crosscheck.engines.local.reading.layout import MASK, Sentence
from crosscheck.engines.local.reading.phrases import cues
from crosscheck.engines.local.reading.references import resolve
from crosscheck.engines.local.reading.rows import Row, write_row
from crosscheck.engines.local.reading.speakers import People
from crosscheck.engines.local.reading.tone import tone

MOST_ROWS = 5
WEAKEST_ROW = 0.9


def bias_rows(sentences: Sequence[Sentence]) -> list[Row]:
    """Strongest first. Empty for an article with no slant."""
    ranked = []
    for sentence, references in zip(sentences, resolve(sentences, People(sentences)), strict=True):
        if sentence.kind == "prose" and (found := slanted_words(sentence)):
            ranked.append((strength(sentence, found), sentence, found, references.speaker))
    ranked.sort(key=lambda entry: -entry[0])
    rows = (write_row(*entry) for score, *entry in ranked[:MOST_ROWS] if score >= WEAKEST_ROW)
    return list({row.quote: row for row in rows}.values())


def slanted_words(sentence: Sentence) -> list[LoadedWord]:
    """Strongest first. A word that is denied ("not reckless") is left out."""
    found = []
    for word in loaded_words(sentence.text):
        quoted = sentence.narration[word.span.start] == MASK
        before = " ".join(re.split(r"[,.;:]", sentence.text[: word.span.start])[-1].split()[-3:])
        if not (quoted and word.device.reporter_only) and not cues("negation").find(before):
            found.append(word)
    return sorted(found, key=lambda word: -word.device.weight)


def strength(sentence: Sentence, found: Sequence[LoadedWord]) -> float:
    loaded = sum(word.device.weight / (rank + 1) for rank, word in enumerate(found))
    return loaded + 0.3 * abs(tone(sentence.text)) + 0.3 * (MASK in sentence.narration)
