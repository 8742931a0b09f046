"""The visible sheets of an XLSX workbook, as rows of text."""

import datetime
import html
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple

from crosscheck.adapters.readers.sheets import MAX_COLUMNS, Row, Sheet, check_rows
from crosscheck.errors import CrosscheckError, InputError, LimitError

# Room for the export of two checklists of the largest size, which is read back for its decisions.
MAX_UNPACKED_BYTES = 100_000_000
_LAST_EXCEL_ROW = 1_048_576

# openpyxl's streaming mode, which keeps memory flat, reports neither of these.
_MERGE = re.compile(rb'[<:]mergeCell ref="([A-Z]{1,3}\d{1,7}):([A-Z]{1,3}\d{1,7})"')
_UNCOMPUTED = re.compile(rb'<c r="([A-Z]{1,3}\d{1,7})"(?: s="\d+")?><f>([^<]*)</f><v(?: ?/|></v)>')
_LINK = re.compile(r'=HYPERLINK\("[^"]*", ?"((?:[^"]|"")*)"\)')


def workbook_sheets(name: str, data: bytes) -> list[Sheet]:
    if not data.startswith(b"PK"):
        raise InputError(f"{name} is not an XLSX workbook, as its name says.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.filterwarnings(
                "ignore", module="openpyxl"
            )  # Of styles that it would not save.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 10**6
                raise LimitError(f"{name} unpacks to more than {limit} MB, the limit.")
            return list(_sheets(name, data, archive))
    except CrosscheckError:
        raise
    except Exception as error:  # A damaged file makes the parsers raise errors of any type.
        raise InputError(f"{name} is damaged, cut short or not an XLSX workbook.") from error


def _sheets(name: str, data: bytes, archive: zipfile.ZipFile) -> Iterator[Sheet]:
    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        xml = archive.read(sheet._worksheet_path)
        rows = {}
        for number, row in _rows(name, sheet, xml):
            rows[number] = row
            check_rows(name, len(rows))
        _spread_merged_cells(name, rows, xml)
        yield Sheet(sheet.title, tuple(rows.values()))


def _rows(name: str, sheet: Any, xml: bytes) -> Iterator[tuple[int, Row]]:
    formulas = _uncomputed_formulas(xml)
    sheet.reset_dimensions()  # Some programs declare a size that would hide rows.
    for number, cells in enumerate(sheet.iter_rows(), 1):
        place = f"sheet {sheet.title!r}, row {number}"
        if number > _LAST_EXCEL_ROW or any(cell.value for cell in cells[MAX_COLUMNS:]):
            raise LimitError(f"{name}, {place}: past the last row, or past {MAX_COLUMNS} columns.")
        typed = formulas.get(number, {})
        texts = tuple(
            _text(cell) or typed.get(at, "") for at, cell in enumerate(cells[:MAX_COLUMNS])
        )
        if any(texts):
            first = next(cell for cell, text in zip(cells, texts, strict=False) if text)
            yield number, Row(place, texts, prominent=bool(first.font and first.font.b))


def _uncomputed_formulas(xml: bytes) -> dict[int, dict[int, str]]:
    """By row and column. With no value to read, a link gives its label and the rest their text."""
    formulas: dict[int, dict[int, str]] = {}
    for reference, source in _UNCOMPUTED.findall(xml):
        number, column = coordinate_to_tuple(reference.decode())
        formula = "=" + html.unescape(source.decode())
        link = _LINK.fullmatch(formula)
        formulas.setdefault(number, {})[column - 1] = (
            link[1].replace('""', '"') if link else formula
        )
    return formulas


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, int | float) and re.fullmatch(r"0\.0{1,9}", cell.number_format):
        return f"{value:.{len(cell.number_format) - 2}f}"  # The id 1.10 is stored as 1.1.
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).replace("_x000D_", "").strip()  # Excel's spelling of a carriage return.


def _spread_merged_cells(name: str, rows: dict[int, Row], xml: bytes) -> None:
    covered = 0
    for first, last in _MERGE.findall(xml):
        top, left = coordinate_to_tuple(first.decode())
        bottom, right = coordinate_to_tuple(last.decode())
        if top not in rows or not (text := rows[top].cell(left - 1)):
            continue
        covered += max(bottom - top, 0)
        if covered > _LAST_EXCEL_ROW:
            raise LimitError(f"{name}: merged cells cover more than {_LAST_EXCEL_ROW:,} rows.")
        if right > left and len(rows[top].filled) == 1:
            rows[top] = replace(rows[top], prominent=True)
        for number in filter(rows.__contains__, range(top + 1, bottom + 1)):
            row = rows[number]
            cells = (*map(row.cell, range(left - 1)), text, *row.cells[left:])
            rows[number] = replace(row, cells=cells, merged=row.merged | {left - 1})
