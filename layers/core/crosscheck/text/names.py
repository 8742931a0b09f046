"""Proper names, found by their capitals."""

import re

from crosscheck.text.sentences import Span
from crosscheck.text.words import fold, stopwords

_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|[^\W\d_]\w*")


def names(text: str, language: str = "en") -> list[Span]:
    """People, places, organisations and acronyms, in reading order."""
    lower = {word for word in _WORD.findall(text) if word.islower()}
    found: list[tuple[int, int]] = []
    for word in _WORD.finditer(text):
        if not word[0][0].isupper() or (
            fold(word[0]) in stopwords(language) and not word[0][1:].isupper()
        ):
            continue
        if word[0].lower() in lower:
            continue
        if found and text[found[-1][1] : word.start()] in (" ", "-"):
            found[-1] = found[-1][0], word.end()
        else:
            found.append(word.span())
    return [Span(start, end, text[start:end]) for start, end in found]
