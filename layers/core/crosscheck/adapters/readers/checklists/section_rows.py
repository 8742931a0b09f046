"""Rows of a table that name a section instead of asking something.

A requirement taken for a heading is lost to the audit, while a heading taken for a requirement is
only noise. A doubtful row therefore stays an item.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from crosscheck.adapters.readers.checklists.columns import Columns, is_code
from crosscheck.adapters.readers.headers import key
from crosscheck.adapters.readers.sheets import Row

# Headings run to a line; a requirement is a sentence.
MAX_HEADING_WORDS = 10
# With nothing but its missing id to go by, a heading must be too short to be a sentence.
MAX_BARE_HEADING_WORDS = 2

_LETTERED = re.compile(r"([A-Z]|[IVX]{1,4})[.)] ")
_NUMBERED = re.compile(r"\d{1,2}(\.\d{1,2})*[.)]? ")
_SECOND_LEVEL = re.compile(r"\w{1,3}\.\d")


def under_headings(columns: Columns) -> Iterator[tuple[Row, tuple[str, ...]]]:
    """Each row that is neither a heading nor a repeated header, with the headings above it."""
    body = columns.body
    titles = _titles_among_questions(columns)
    repeats = [row for row in body if _repeats_header(row, columns)]
    # Some tables repeat the header for each section, with the section's name in place of "Id".
    renamed = any(row.cell(columns.id) != columns.header.cell(columns.id) for row in repeats)
    headings: tuple[str, ...] = (columns.header.cell(columns.id),) if renamed else ()
    stacked = False
    for at, row in enumerate(body):
        if _repeats_header(row, columns):
            headings = (row.cell(columns.id),) if renamed else headings
        elif at in titles or _is_title_beside_questions(row, columns):
            title = " ".join(row.filled)
            headings = (*headings[:1], title) if stacked else with_heading(headings, title)
            stacked = True
        else:
            stacked = False
            yield row, headings


def _repeats_header(row: Row, columns: Columns) -> bool:
    return key(row.cell(columns.question)) == key(columns.header.cell(columns.question))


def with_heading(headings: Sequence[str], title: str) -> tuple[str, ...]:
    """A title such as "2.1 Doors", or a bare one after "B. Site", opens a subsection."""
    under_label = bool(headings) and is_labelled(headings[0]) and not is_labelled(title)
    return (*headings[:1], title) if under_label or _SECOND_LEVEL.match(title) else (title,)


def is_lettered(title: str) -> bool:
    return _LETTERED.match(title) is not None


def is_labelled(title: str) -> bool:
    return bool(_LETTERED.match(title) or _NUMBERED.match(title))


def _is_title_beside_questions(row: Row, columns: Columns) -> bool:
    """Words to the left of an empty question cell, in no column that has another use."""
    filled = [at for at, cell in enumerate(row.cells) if cell]
    used = {columns.section, columns.subsection, *columns.others}
    return (
        max(filled) < columns.question
        and not used.intersection(filled)
        and not all(map(is_code, row.filled))
    )


def _titles_among_questions(columns: Columns) -> set[int]:
    body = columns.body
    asked = [at for at, row in enumerate(body) if row.cell(columns.question)]
    pairs = pairwise(asked)
    titles = {at for at, following in pairs if _is_title(body[at], body[following], columns)}
    # Where most rows are bold, numbered or in capitals, that is how the items are written.
    return titles if 2 * len(titles) <= len(asked) else set()


def _is_title(row: Row, following: Row, columns: Columns) -> bool:
    text, item_id = row.cell(columns.question), row.cell(columns.id)
    length = len(text.split())
    if len(row.filled) > 1 + bool(item_id) or length > MAX_HEADING_WORDS or text[-1] in ".?!":
        return False
    if item_id:
        return following.cell(columns.id).startswith(item_id.rstrip(".") + ".")
    lacks_id = bool(following.cell(columns.id))
    if lacks_id and (_NUMBERED.match(text) or length <= MAX_BARE_HEADING_WORDS):
        return True
    stands_out = row.prominent and (not following.prominent or len(following.filled) == 1)
    capitals = text.isupper() and not following.cell(columns.question).isupper()
    lettered = _LETTERED.match(text) and not _LETTERED.match(following.cell(columns.question))
    return bool(stands_out or capitals or lettered)
