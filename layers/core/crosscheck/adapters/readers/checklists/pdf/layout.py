"""A PDF page as ruled rows of cells, and the lines of text between the tables."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from pdfplumber.page import Page
from pdfplumber.utils.clustering import cluster_objects

from crosscheck.adapters.readers.checklists.boxes import plain_boxes

# All in points.
RULE_THICKNESS = 2.5
# Word draws a dotted border as thousands of tiny rectangles, no further apart than this.
DOT_GAP = 3
# Longer than an underlined phrase or the side of a tick box, shorter than a table or its row.
MIN_ROW_RULE = 150
MIN_COLUMN_RULE = 10
# Two rules closer than this are one double border.
MIN_CELL_SIZE = 5
# Smaller print is a stray mark that no reader sees.
MIN_FONT_SIZE = 3
# Superscripts and boxes sit a little off the middle of their line.
LINE_TOLERANCE = 3.5
# As a share of the font size: letters further apart than this are two words.
WORD_GAP = 0.2

Shape = dict[str, Any]


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    middle: float
    size: float
    bold: bool
    first_word_width: float


@dataclass(frozen=True)
class Cell:
    left: float
    right: float
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class RuledRow:
    middle: float
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Layout:
    number: int
    height: float
    blocks: tuple[RuledRow | Line, ...]
    """From the top down."""
    is_scan: bool


@dataclass(frozen=True)
class _Rule:
    at: float
    start: float
    end: float


def page_layout(page: Page) -> Layout:
    shapes = list(_strokes(page))
    across = _rules(((s["top"], s["bottom"], s["x0"], s["x1"]) for s in shapes), MIN_CELL_SIZE)
    down = _rules(((s["x0"], s["x1"], s["top"], s["bottom"]) for s in shapes), MIN_COLUMN_RULE)
    tops = _distinct(rule.at for rule in across if _bounds_a_row(rule, down))
    bands: dict[int, list[Shape]] = defaultdict(list)
    for char in page.chars:
        if (
            char["upright"]
            and char["size"] >= MIN_FONT_SIZE
            and char["text"].strip(" \xa0\t\uf020")
        ):
            bands[bisect(tops, _middle(char))].append(char)
    blocks: list[RuledRow | Line] = []
    for band, chars in sorted(bands.items()):
        middle = (tops[band - 1] + tops[band]) / 2 if 0 < band < len(tops) else -1
        sides = _distinct(rule.at for rule in down if rule.start <= middle <= rule.end)
        # A frame round a paragraph or a page is not a table.
        blocks += [_row(middle, sides, chars)] if len(sides) > 2 else _lines(chars)
    covered = sum(image["width"] * image["height"] for image in page.images)
    is_scan = not blocks and covered > page.width * page.height / 2
    return Layout(page.page_number, page.height, tuple(blocks), is_scan)


def _strokes(page: Page) -> Iterator[Shape]:
    """Lines, filled rectangles, and the four sides of each outlined one."""
    yield from page.lines
    for shape in page.rects + page.curves:
        if shape["stroke"] and min(shape["width"], shape["height"]) > 3 * MIN_CELL_SIZE:
            for side, opposite in (("x0", "x1"), ("top", "bottom")):
                yield shape | {side: shape[opposite]}
                yield shape | {opposite: shape[side]}
        else:
            yield shape


def _rules(extents: Iterable[tuple[float, float, float, float]], shortest: float) -> list[_Rule]:
    """Thin pieces that continue one another, joined."""
    pieces = defaultdict(list)
    for near, far, start, end in extents:
        if far - near <= RULE_THICKNESS:
            pieces[round((near + far) / 2)].append((start, end))
    rules: list[_Rule] = []
    for at, spans in pieces.items():
        for start, end in sorted(spans):
            if rules and rules[-1].at == at and start - rules[-1].end <= DOT_GAP:
                rules[-1] = _Rule(at, rules[-1].start, max(end, rules[-1].end))
            else:
                rules.append(_Rule(at, start, end))
    return [rule for rule in rules if rule.end - rule.start >= shortest]


def _bounds_a_row(rule: _Rule, down: Sequence[_Rule]) -> bool:
    """A row's border meets a column's. An underline floats free."""
    return rule.end - rule.start >= MIN_ROW_RULE and any(
        min(abs(side.at - rule.start), abs(side.at - rule.end)) <= DOT_GAP
        and side.start - DOT_GAP <= rule.at <= side.end + DOT_GAP
        for side in down
    )


def _distinct(positions: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] >= MIN_CELL_SIZE:
            kept.append(position)
    return kept


def _row(middle: float, sides: list[float], chars: list[Shape]) -> RuledRow:
    inside = defaultdict(list)
    for char in chars:  # Text that overhangs the table belongs to its outermost cell.
        inside[bisect(sides[1:-1], (char["x0"] + char["x1"]) / 2)].append(char)
    cells = (Cell(a, b, tuple(_lines(inside[at]))) for at, (a, b) in enumerate(pairwise(sides)))
    return RuledRow(middle, tuple(cells))


def _lines(chars: list[Shape]) -> list[Line]:
    return [_line(line) for line in cluster_objects(chars, _middle, LINE_TOLERANCE)]


def _line(chars: list[Shape]) -> Line:
    chars = sorted(chars, key=lambda char: char["x0"])
    words = [[chars[0]]]
    for before, char in pairwise(chars):
        if char["x0"] - before["x1"] > WORD_GAP * min(char["size"], before["size"]):
            words.append([])
        words[-1].append(char)
    text = " ".join("".join(char["text"] for char in word) for word in words)
    letters = [char for char in chars if char["text"].isalnum()] or chars
    return Line(
        text=plain_boxes(text.replace("\uf0b7", "•")),
        left=chars[0]["x0"],
        right=chars[-1]["x1"],
        middle=median(map(_middle, letters)),
        size=round(letters[0]["size"], 1),
        bold=all("bold" in char["fontname"].lower() for char in letters),
        first_word_width=words[0][-1]["x1"] - chars[0]["x0"],
    )


def _middle(char: Shape) -> float:
    return float(char["top"] + char["bottom"]) / 2
