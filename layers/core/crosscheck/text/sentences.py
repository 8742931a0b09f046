"""Sentences, with their places in the text."""

import re
from dataclasses import dataclass

import sentencex

# The splitter is quadratic in a line's unclosed quotation marks, so it is given a long line in
# windows. Each ends at a full stop if it can, or else at a space.
_WINDOW = re.compile(r".{1,5000}$|.{1,5000}[.!?] (?![a-z])|.{1,5000} |.{1,5000}", re.MULTILINE)


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str


def sentences(text: str, language: str = "en") -> list[Span]:
    """A line break always ends a sentence. A quotation of several sentences stays whole."""
    spans = []
    for line in _WINDOW.finditer(text):
        for found in sentencex.get_sentence_boundaries(language, line[0]):
            padded = line[0][found["start_index"] : found["end_index"]]
            if sentence := padded.strip():
                start = line.start() + found["start_index"] + padded.index(sentence)
                spans.append(Span(start, start + len(sentence), sentence))
    return spans
