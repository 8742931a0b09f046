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
from itertools import groupby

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
# A short piece that says "we" or "you" shows by this many names and figures that it reports.
PARTICULARS = 4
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


@dataclass(frozen=True)
class _Voice:
    """Shares of the text outside quotations, counted in whole sentences."""

    site: float
    """Addresses the reader, or speaks of the page itself."""
    workings: float
    """Mentions a site's workings: cookies, scripts, outages or subscriptions."""
    either: float
    both: float
    known: bool
    """We know how the language addresses a reader."""


def _notice(page: PageSigns, as_source: bool) -> str | None:
    if not page.text:
        return None
    length = _length(page.text)
    if length < STUB_CHARS and _STATUS.match(fold(page.title)):
        return "an error page"
    if length < STUB_CHARS and _patterns("paywall")[""].search(fold(page.source)):
        return "a paywall stub"
    if _speaks_of_itself(page, _voice(page.text)):
        folded = fold(f"{page.title} {page.text}")
        counts = {kind: len(found.findall(folded)) for kind, found in _patterns("workings").items()}
        return max(counts, key=counts.__getitem__) if any(counts.values()) else "a site's notice"
    if not as_source and page.teasers >= TEASERS and length < TEASER_CHARS * page.teasers:
        return "a front page or a list of links"
    return None


def _speaks_of_itself(page: PageSigns, voice: _Voice) -> bool:
    # A wall may keep the markup of the article behind it, but says nothing of its headline.
    if page.dated and _is_about(page.headline or page.title, page.text):
        return voice.both > NOTICE_SHARE
    if _length(page.text) >= STUB_CHARS:
        return voice.workings > WORKINGS_SHARE and (voice.site > NOTICE_SHARE or not voice.known)
    if voice.known and not voice.site:
        # News of a site's workings quotes someone, or has a headline that names its subject.
        reports = _QUOTATION.search(page.text) or _is_about(page.headline or page.title, page.text)
        dwells = voice.workings >= NOTICE_SHARE and not (reports or page.dated)
        return dwells or (bool(voice.workings) and not _particulars(page.text))
    if voice.workings or _has_workings(fold(f"{page.title} {page.headline}")):
        return voice.either >= NOTICE_SHARE
    if page.dated:
        return False
    return _particulars(page.text) < (PARTICULARS if voice.site >= NOTICE_SHARE else 1)


def _voice(text: str) -> _Voice:
    language = detect_language(text)
    reader, itself = _patterns("reader").get(language), _patterns("itself")[""]
    told = [fold(found.text) for found in sentences(_QUOTATION.sub("“”", text), language)]
    site = {said for said in told if itself.search(said) or (reader and reader.search(said))}
    workings = set(filter(_has_workings, told))

    def share(chosen: set[str]) -> float:
        return sum(len(said) for said in told if said in chosen) / max(1, sum(map(len, told)))

    either, both = share(site | workings), share(site & workings)
    return _Voice(share(site), share(workings), either, both, known=reader is not None)


def _has_workings(folded: str) -> bool:
    return any(kind.search(folded) for kind in _patterns("workings").values())


def _is_about(headline: str, text: str) -> bool:
    """Whether the text takes up the headline's words, apart from those of a site's workings."""
    told = words(fold(re.split(r" [|–—-] ", headline)[0]))
    stems = {word[:5] for word in told if len(word) > 3 and not _has_workings(word)}
    folded = fold(text)
    return 3 * sum(stem in folded for stem in stems) >= len(stems) > 1


def _particulars(text: str) -> int:
    """How many figures, names and quotations it has. A script with no capitals gets one."""
    count = len(_QUOTATION.findall(text)) + len(re.findall(r"\d[\d.,:]*", text))
    for sentence in sentences(text):
        capitals = (word[0].isupper() for word in words(sentence.text)[1:])
        count += sum(is_name for is_name, _ in groupby(capitals))
    return count + (text.lower() == text.upper())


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
