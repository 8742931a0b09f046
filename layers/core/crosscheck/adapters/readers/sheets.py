"""Rows of text, from a CSV file or from the sheets of a workbook."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from crosscheck.adapters.readers.files import decode
from crosscheck.errors import InputError, LimitError

# Room for the largest checklist with each of its options on a row of its own.
MAX_ROWS = 50_000
MAX_COLUMNS = 200
# A title, a logo and a block of client details fit above the header.
HEADER_ROWS = 40

# A tab comes first so that a single column keeps its commas.
_SEPARATORS = "\t;,|"
# Spreadsheet-safe exports, ours among them, put an apostrophe before what looks like a formula.
_GUARD = re.compile(r"^'(?='*[=+\-@])")


@dataclass(frozen=True)
class Row:
    place: str
    """Where a user finds it: "line 4", or "sheet 'Site', row 4"."""
    cells: tuple[str, ...]
    prominent: bool = False
    """Its first text is bold, or is merged across columns."""
    merged: frozenset[int] = frozenset()
    """The columns whose cell is the lower part of a merged one, and repeats its text."""
    page: int | None = None
    is_csv: bool = False

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: tuple[Row, ...]
    """Empty rows are left out."""


def csv_sheet(name: str, data: bytes, is_header: Callable[[str], bool]) -> Sheet:
    """The separator is the one that shows the most header names in a row near the top."""
    text = decode(data, name)
    if re.match(r'\s*(\{\s*"|\[\s*[\[{"])', text):
        raise InputError(f"{name} is not CSV, as its name says: it is JSON.")

    def best_header(separator: str) -> tuple[int, int]:
        lines = (line for line in io.StringIO(text, newline=None) if line.strip(_SEPARATORS + "\n"))
        rows = [line.split(separator, MAX_COLUMNS) for line in islice(lines, HEADER_ROWS)]
        return max(((sum(map(is_header, row)), len(row)) for row in rows), default=(0, 0))

    return Sheet("", tuple(_csv_rows(name, text, max(_SEPARATORS, key=best_header))))


def _csv_rows(name: str, text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line, count = 1, 0
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[MAX_COLUMNS:]):
                raise LimitError(
                    f"{name}, line {line}: more than {MAX_COLUMNS} columns, the limit."
                )
            texts = tuple(_GUARD.sub("", cell.strip()) for cell in cells[:MAX_COLUMNS])
            if any(texts):
                count += 1
                check_rows(name, count)
                yield Row(f"line {line}", texts, is_csv=True)
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            limit = csv.field_size_limit()
            raise LimitError(
                f"{name}, line {line}: a cell is over {limit:,} characters."
            ) from error
        raise InputError(
            f"{name}, line {line}: a quotation mark is not closed where its cell ends."
        ) from error


def check_overflow(name: str, header: Row, body: Sequence[Row]) -> None:
    """In CSV, a separator typed inside a cell would cut that cell short and shift the rest."""
    for row in body:
        if row.is_csv and any(row.cells[len(header.cells) :]):
            raise InputError(
                f"{name}, {row.place}: {len(row.cells)} cells under a header of "
                f"{len(header.cells)}. Put quotation marks around a cell that holds the separator."
            )


def check_rows(name: str, count: int) -> None:
    if count > MAX_ROWS:
        raise LimitError(f"{name} has more than {MAX_ROWS:,} rows, the limit.")


def column_letter(at: int) -> str:
    """Return a spreadsheet's name for a column: A for 0, AA for 26."""
    return (column_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)
