"""An article's sentences: which are prose, which are furniture, and what is in quotation marks."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.local.reading.phrases import lexicon
from crosscheck.text.quotations import MASK, mask_quotations
from crosscheck.text.sentences import Span, sentences
from crosscheck.text.words import stopwords

Furniture = Literal["navigation", "boilerplate"]
Kind = Literal["prose", "caption", "fragment"] | Furniture
FURNITURE: tuple[Furniture, ...] = ("navigation", "boilerplate")

# Longer than nearly any real sentence. Text with no full stops is cut into pieces of this size.
LONGEST_SENTENCE = 800
# A line this long is prose even with no full stop: headlines and table rows are shorter.
LONGEST_FRAGMENT = 140

_PIECE = re.compile(rf"\S(?:.{{0,{LONGEST_SENTENCE - 2}}}\S(?!\S)|\S{{0,{LONGEST_SENTENCE - 1}}})")
_ENDED = re.compile(r"""[.!?…。！？।؟]\s?["”’'»«“)\]」]{0,3}$""")
_DATELINE = re.compile(
    r"(?:[A-ZÀ-Þ][A-ZÀ-Þ.'’ -]{2,30}(?:, [A-Z][A-Za-z. ]{1,20}(?:\d\d?)?){0,2}"
    r"(?: ?\([\w./ ]{2,25}\))? ?(?:[—–]|--| - )"
    r"|(?:[A-Z][\w., ]{2,30})?\((?:AP|AFP|Reuters|CNN|UPI|dpa|EFE)\) ?(?:[—–:]|--?)?)"
    r" ?(?=[A-ZÀ-Þ“\"])"
)
# Only a bracket marks a numbered item: "3. Oktober" is a date.
_BULLET = re.compile(r"(?:[-*•·▪–>]|#{1,6}|\d{1,2}\))\s+")
_FIGURES = re.compile(r" \d[\d.]{0,9}%? -?\d[\d.]{0,9}% ")
_CLOCK = re.compile(r"\b[ap]\.m\.$")
_AFTER_CLOCK = re.compile(r"[A-Z][a-z]+day\b|[A-Z]{1,2}[MS]?T\b|Eastern|Central|Pacific")
_ASKED = re.compile(r"(?:[\w.-]+ ){1,3}(?:asked|said|shouted)(?:\.| (?:before|after|on|in|at) )")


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
    masked = mask_quotations(article.text)
    found = []
    for number, line in enumerate(re.finditer(r"\S[^\n]*", article.text)):
        label = _BULLET.match(line[0]) or _DATELINE.match(line[0])
        skipped = label.end() if label else 0
        body, offset = line[0][skipped:].rstrip(), line.start() + skipped
        line_kind = _line_kind(body, article.language)
        whole = [(0, len(body))] if line_kind == "fragment" else _boundaries(body, article.language)
        for piece in (piece for bounds in whole for piece in _PIECE.finditer(body, *bounds)):
            start, end = offset + piece.start(), offset + piece.end()
            kind = _furniture("sentence", masked[start:end]) or line_kind
            found.append(Sentence(start, end, piece[0], number, kind, masked[start:end]))
    return found


def _boundaries(line: str, language: str) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for span in sentences(line, language):
        if joined and _runs_on(line[max(joined[-1][1] - 8, 0) : joined[-1][1]], span.text):
            joined[-1] = (joined[-1][0], span.end)
        else:
            joined.append((span.start, span.end))
    return joined


def _runs_on(before: str, text: str) -> bool:
    """The splitter takes `5 p.m. Tuesday` and `“Why?” Vell asked` for two sentences."""
    if _CLOCK.search(before):
        return bool(_AFTER_CLOCK.match(text))
    if before.endswith(("?”", '?"', "!”", '!"')) and _ASKED.match(text):
        return True
    return text.split()[0].islower()


def _line_kind(line: str, language: str) -> Kind:
    if len(line) <= LONGEST_SENTENCE:
        if kind := _furniture("line", line):
            return kind
        if _patterns("line", "caption").search(line):
            return "caption"
    whole = _ENDED.search(line[-8:]) or len(line) > LONGEST_FRAGMENT
    return "prose" if whole and not _is_row(line, language) else "fragment"


def _is_row(line: str, language: str) -> bool:
    """Cells between bars, or figures side by side with hardly a word of grammar."""
    if line.count("|") >= 2:
        return True
    grammar = sum(word in stopwords(language) for word in line.split())
    return grammar < 2 and bool(_FIGURES.search(line))


def _furniture(unit: str, text: str) -> Furniture | None:
    return next((kind for kind in FURNITURE if _patterns(unit, kind).search(text)), None)


@cache
def _patterns(unit: str, kind: str) -> re.Pattern[str]:
    return re.compile("|".join(lexicon("furniture")[unit][kind]), re.IGNORECASE)
