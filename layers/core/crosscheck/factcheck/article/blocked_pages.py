"""Tells an article from the wall, notice or front page that a site serves in its place.

An article reports: it speaks of others, names who, when or how many, and has a date or some length.
A notice is the site speaking of itself to its reader.
"""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from crosscheck.errors import InputError
from crosscheck.text.language import detect_language
from crosscheck.text.sentences import sentences
from crosscheck.text.words import fold, words

# Less than one sentence of news.
FEWEST_CHARS = 80
# A notice or a stub shows a paragraph or two.
STUB_CHARS = 1200
# An article may carry a notice or two. A page that is half notice is a wall.
NOTICE_SHARE = 0.5
# A column also says "we" and "you", so a long text must dwell on the site's workings as well.
WORKINGS_SHARE = 0.3
# A front page is headlines that link elsewhere, each with a line or two.
TEASERS = 4
TEASER_CHARS = 250

_QUOTATION = re.compile(
    r'"[^"\n]*"|“[^“”\n]*”|«[^«»\n]*»|„[^„“”\n]*[“”]|‘[^‘\n]*’(?!\w)|「[^」\n]*」'
)
_STATUS = re.compile(r"(\w+ )?(40[0-4]|410|429|451|50[0-4])\s*($|[-–:|]|not f|forb|err|bad g|serv)")
_WIDE = re.compile("[\u3040-\u9fff\uac00-\ud7af]")


@dataclass(frozen=True)
class PageSigns:
    text: str
    """The main text, without the headline."""
    title: str = ""
    headline: str = ""
    source: str = ""
    """The whole page: extraction often drops the box that asks for a subscription."""
    dated: bool = False
    """Its markup gives a date of publication."""
    teasers: int = 0
    """How many lines of the main text, or headings over them, are links to other pages."""


def refuse_blocked_page(page: PageSigns, as_source: bool = False) -> None:
    """Raise `InputError` unless the page has what an article has. A source need only be no wall."""
    if kind := _notice(page, as_source):
        advice = "" if as_source else " Paste or save the article's text."
        raise InputError(f"The page is {kind}, not an article.{advice}")
    if _length(page.text) < FEWEST_CHARS and not as_source:
        raise InputError("The page has no article text. If it needs scripts, paste its text.")


def _notice(page: PageSigns, as_source: bool) -> str | None:
    if not page.text:
        return None
    short, language = _length(page.text) < STUB_CHARS, detect_language(page.text)
    if short and _STATUS.match(fold(page.title)):
        return "an error page"
    if short and _patterns("paywall")[""].search(fold(page.source)):
        return "a paywall stub"
    if _speaks_of_itself(page, language, short):
        folded = fold(f"{page.title} {page.text}")
        counts = {kind: len(found.findall(folded)) for kind, found in _patterns("workings").items()}
        return max(counts, key=counts.__getitem__) if any(counts.values()) else "a site's notice"
    if as_source:
        return None
    if page.teasers >= TEASERS and _length(page.text) < TEASER_CHARS * page.teasers:
        return "a front page or a list of links"
    if short and not page.dated and _length(page.text) >= FEWEST_CHARS:
        return None if _has_particulars(page.text) else "a site's notice"
    return None


def _speaks_of_itself(page: PageSigns, language: str, short: bool) -> bool:
    """Whether most of the text, outside quotations, is to the reader or of the site's workings."""
    reader = _patterns("reader").get(language)
    told = [fold(found.text) for found in sentences(_QUOTATION.sub("“”", page.text), language)]
    workings = {s for s in told if any(kind.search(s) for kind in _patterns("workings").values())}
    direct = {s for s in told if reader and reader.search(s)}
    itself = {s for s in told if _patterns("itself")[""].search(s)}

    def share(chosen: set[str]) -> float:
        return sum(len(s) for s in told if s in chosen) / max(1, sum(map(len, told)))

    # A wall may keep the markup of the article behind it, but says nothing of its headline.
    if page.dated and _is_about(page.headline or page.title, page.text):
        return share(direct & workings) > NOTICE_SHARE
    if reader and not (direct or itself):
        return False
    heading = fold(f"{page.title} {page.headline}")
    topical = workings or any(kind.search(heading) for kind in _patterns("workings").values())
    if short and not topical:
        return share(direct | itself) > 1 - WORKINGS_SHARE and not page.dated
    if short:
        return share(direct | itself | workings) >= NOTICE_SHARE
    return share(workings) > WORKINGS_SHARE and (
        not reader or share(direct | itself) > NOTICE_SHARE
    )


def _is_about(headline: str, text: str) -> bool:
    stems = {word[:5] for word in words(fold(re.split(r" [|–—-] ", headline)[0])) if len(word) > 3}
    folded = fold(text)
    return 3 * sum(stem in folded for stem in stems) >= len(stems) > 1


def _has_particulars(text: str) -> bool:
    """Whether a figure, a name or a quotation stands in it. A script with no capitals passes."""
    named = (word[0].isupper() for found in sentences(text) for word in words(found.text)[1:])
    quoted = _QUOTATION.search(text) or re.search(r"\d", text)
    return bool(quoted) or any(named) or text.lower() == text.upper()


def _length(text: str) -> int:
    """A Chinese, Japanese or Korean character says about as much as three letters."""
    return len(text) + 2 * len(_WIDE.findall(text))


@cache
def _patterns(table: str) -> dict[str, re.Pattern[str]]:
    listed = tomllib.loads(files(__package__).joinpath("blocked_pages.toml").read_text("utf-8"))
    found = listed[table] if isinstance(listed[table], dict) else {"": listed[table]}
    return {key: re.compile("|".join(map(_pattern, value))) for key, value in found.items()}


def _pattern(listed: str) -> str:
    """Whole words, but in the scripts that have no spaces."""
    found = [fold(word.strip()) for word in listed.split(", ")]
    unspaced = [word for word in found if _WIDE.search(unicodedata.normalize("NFC", word))]
    spaced = [
        word.replace("*", r"\w*").replace("'", "['’]") for word in found if word not in unspaced
    ]
    return "|".join([rf"\b(?:{'|'.join(spaced)})\b"] * bool(spaced) + unspaced)
