"""Tells an article from the error page, consent wall or paywall stub served in its place."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from crosscheck.errors import InputError
from crosscheck.text.sentences import sentences
from crosscheck.text.words import fold

# Less than one sentence of news.
FEWEST_CHARS = 80
# A stub shows a paragraph or two. A longer text may mention subscribing and still be whole.
STUB_CHARS = 1200
# An article may carry a cookie notice. A text that is a third notice is a wall.
WALL_SHARE = 1 / 3


def refuse_blocked_page(title: str, text: str, source: str) -> None:
    """`source` is the whole page: extraction often drops the box that asks for a subscription."""
    if wall := _wall(fold(title), text, source):
        raise InputError(f"The page is {wall}, not an article. Paste or save the article's text.")
    if len(text) < FEWEST_CHARS:
        raise InputError("The page has no article text. If it needs scripts, paste its text.")


def _wall(title: str, text: str, source: str) -> str | None:
    short = len(text) < STUB_CHARS
    folded = [fold(sentence.text) for sentence in sentences(text)]
    for name, signs in _signs().items():
        notice = sum(len(sentence) for sentence in folded if signs["text"].search(sentence))
        if notice > WALL_SHARE * len(text):
            return name
        if short and (signs["title"].match(title) or signs["page"].search(fold(source))):
            return name
    return None


@cache
def _signs() -> dict[str, dict[str, re.Pattern[str]]]:
    listed = tomllib.loads(
        files(__package__).joinpath("blocked_pages.toml").read_text(encoding="utf-8")
    )
    return {
        name: {
            place: re.compile("|".join(signs.get(place, ["(?!)"])).replace("'", "['’]"))
            for place in ("title", "text", "page")
        }
        for name, signs in listed.items()
    }
