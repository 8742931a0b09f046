"""An article's sentences: which are prose, which are furniture, and what is in quotation marks."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from crosscheck.article.model import Article
from crosscheck.engines.local.reading.phrases import lexicon
from crosscheck.text.sentences import Span, sentences

Furniture = Literal["navigation", "boilerplate"]
Kind = Literal["prose", "caption", "fragment"] | Furniture
FURNITURE: tuple[Furniture, ...] = ("navigation", "boilerplate")

# Longer than nearly any real sentence. Text with no full stops is cut into pieces of this size.
LONGEST_SENTENCE = 800
# A line this long is prose even with no full stop: headlines and table rows are shorter.
LONGEST_FRAGMENT = 140
# What stands for each quoted character in `Sentence.narration`.
MASK = "¤"

_PIECE = re.compile(rf"\S(?:.{{0,{LONGEST_SENTENCE - 2}}}\S(?!\S)|\S{{0,{LONGEST_SENTENCE - 1}}})")
_ENDED = re.compile(r"""[.!?…。！？।؟]\s?["”’'»«“)\]」]{0,3}$""")
# A quotation that is never closed runs to the end of its paragraph.
_QUOTATION = re.compile(
    r"""„[^“”"]*[“”"]?|«[^»]*»?|「[^」]*」?|(?:“|(?<!\w)")[^”"]*[”"]?"""
    r"""|(?<![\w.,!?])[‘'](?=[^\W\d])(?:[^‘’'“"]|(?<=\w)['’](?=\w)){1,600}['’](?!\w)"""
)
_DATELINE = re.compile(
    r"[A-ZÀ-Þ][A-ZÀ-Þ.'’ -]{2,30}(?:, ?[\w. ]{2,20}){0,2}(?: ?\([\w./ ]{2,25}\))? ?(?:[—–]|--| - ) ?"
    r"|(?:[A-Z][\w., ]{2,30})?\((?:AP|AFP|Reuters|CNN|UPI|dpa|EFE)\) ?(?:[—–:]|--?)? ?"
)
_BULLET = re.compile(r"(?:[-*•·▪–>]|#{1,6}|\d{1,2}[.)])\s+")
_CLOCK = re.compile(r"\b[ap]\.m\.$")
_AFTER_CLOCK = re.compile(r"[A-Z][a-z]+day\b|[A-Z]{1,2}[MS]?T\b|Eastern|Central|Pacific")


@dataclass(frozen=True)
class Sentence(Span):
    """Without its dateline or bullet."""

    line: int
    kind: Kind
    narration: str
    """The text with every quotation masked, so that offsets hold."""

    @cached_property
    def quoted_share(self) -> float:
        return self.narration.count(MASK) / len(self.text)

    @property
    def ended(self) -> bool:
        return bool(_ENDED.search(self.text[-8:]))


def read_sentences(article: Article) -> list[Sentence]:
    found = []
    for number, line in enumerate(re.finditer(r"[^\n]+", article.text)):
        label = _BULLET.match(line[0]) or _DATELINE.match(line[0])
        skipped = label.end() if label else 0
        body, offset = line[0][skipped:], line.start() + skipped
        narration = mask_quotations(body)
        line_kind = _line_kind(line[0].strip())
        for start, end in _boundaries(body, article.language):
            text, told = body[start:end], narration[start:end]
            kind = _furniture("sentence", told) or line_kind
            found.append(Sentence(offset + start, offset + end, text, number, kind, told))
    return found


def mask_quotations(text: str) -> str:
    return _QUOTATION.sub(lambda quotation: MASK * len(quotation[0]), text)


def _boundaries(line: str, language: str) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for span in sentences(line, language):
        before = line[slice(*joined[-1])][-8:] if joined else ""
        if before and (span.text[0].islower() or _follows_clock(before, span.text)):
            joined[-1] = (joined[-1][0], span.end)
        else:
            joined.append((span.start, span.end))
    return [piece.span() for start, end in joined for piece in _PIECE.finditer(line, start, end)]


def _follows_clock(before: str, text: str) -> bool:
    """The splitter takes "5 p.m. Tuesday" for two sentences."""
    return bool(_CLOCK.search(before) and _AFTER_CLOCK.match(text))


def _line_kind(line: str) -> Kind:
    if len(line) <= LONGEST_SENTENCE:
        if kind := _furniture("line", line):
            return kind
        if _patterns("line", "caption").search(line):
            return "caption"
    whole = _ENDED.search(line[-8:]) or len(line) > LONGEST_FRAGMENT
    return "prose" if whole and line.count("|") < 2 else "fragment"


def _furniture(unit: str, text: str) -> Furniture | None:
    return next((kind for kind in FURNITURE if _patterns(unit, kind).search(text)), None)


@cache
def _patterns(unit: str, kind: str) -> re.Pattern[str]:
    return re.compile("|".join(lexicon("furniture")[unit][kind]), re.IGNORECASE)
