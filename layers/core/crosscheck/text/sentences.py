"""Sentences, with their places in the text."""

import re
from dataclasses import dataclass

import sentencex


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str


def sentences(text: str, language: str = "en") -> list[Span]:
    """A line break always ends a sentence. A quotation of several sentences stays whole."""
    spans = []
    for line in re.finditer(r"[^\n]+", text):
        for found in sentencex.get_sentence_boundaries(language, line[0]):
            padded = line[0][found["start_index"] : found["end_index"]]
            if sentence := padded.strip():
                start = line.start() + found["start_index"] + padded.index(sentence)
                spans.append(Span(start, start + len(sentence), sentence))
    return spans
