"""From text as it arrives to an article."""

import re
import unicodedata
from itertools import pairwise

from crosscheck.errors import InputError, LimitError
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.article.urls import normalise_url, text_url
from crosscheck.text.language import detect_language

# About 33,000 words: several times the longest features.
MAX_ARTICLE_CHARS = 200_000
MAX_TITLE_CHARS = 300
# Editors and mail programs wrap at 60 to 120 columns. A longer line was never wrapped.
WIDEST_WRAP = 120
# A wrapped line falls short of the widest by one word at most.
FULL_LINE = 0.7

_CONTROLS = re.compile(
    "\x1b\\[[0-9;]{0,30}[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]"
)


def article_from_text(text: str, title: str = "", fetched_from: str | None = None) -> Article:
    """Pass `fetched_from` only for text that we fetched ourselves."""
    if len(text) > MAX_ARTICLE_CHARS:
        raise LimitError(
            f"The text has {len(text):,} characters, and the limit is {MAX_ARTICLE_CHARS:,}."
        )
    text = _unwrap([clean(line).strip() for line in text.splitlines()]).strip()
    if not any(character.isalnum() for character in text):
        raise InputError("The text is empty.")
    return Article(
        url=normalise_url(fetched_from) if fetched_from else text_url(text),
        text=text,
        title=clean(title)[:MAX_TITLE_CHARS],
        language=detect_language(text),
    )


def clean(text: str) -> str:
    """One spelling for each accented letter and for a space, and no terminal codes."""
    return unicodedata.normalize("NFC", _CONTROLS.sub("", text).replace("\xa0", " "))


def _unwrap(lines: list[str]) -> str:
    """Join the lines of hard-wrapped paragraphs, since a line break ends a sentence."""
    width = max(map(len, lines), default=0)
    pairs = list(pairwise([*lines, ""]))

    def runs_on(line: str, following: str) -> bool:
        return bool(following) and len(line) >= FULL_LINE * width

    wrapped = width <= WIDEST_WRAP and any(
        runs_on(*pair) and pair[1][0].islower() for pair in pairs
    )
    return "".join(pair[0] + (" " if wrapped and runs_on(*pair) else "\n") for pair in pairs)
