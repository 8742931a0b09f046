"""A checklist from a JSON, CSV, XLSX or PDF file."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from crosscheck.adapters.readers.checklists.columns import NoSuchColumnError, is_header
from crosscheck.adapters.readers.checklists.drafts import Draft, Warn, finish
from crosscheck.adapters.readers.checklists.json_items import json_drafts
from crosscheck.adapters.readers.checklists.table import table_drafts
from crosscheck.adapters.readers.files import encodable, read_bytes
from crosscheck.adapters.readers.formats import FORMATS, MAX_FILE_BYTES, file_format
from crosscheck.adapters.readers.sheets import csv_sheet
from crosscheck.errors import InputError
from crosscheck.fusion.checklist import Checklist, ReadingOptions

__all__ = ["FORMATS", "parse_checklist", "parse_checklists", "read_checklist", "read_checklists"]


ColumnChoice = str | Sequence[str] | None
"""The name of the column that holds the questions, or several names of which a file has one."""


def read_checklist(path: str | Path, *, question_column: ColumnChoice = None) -> Checklist:
    """Read a JSON, CSV, XLSX or PDF checklist. InputError names what is wrong, and where."""
    return read_checklists([path], question_column=question_column)[0]


def read_checklists(
    paths: Iterable[str | Path], *, question_column: ColumnChoice = None
) -> list[Checklist]:
    files = [(str(path), read_bytes(Path(path), MAX_FILE_BYTES)) for path in paths]
    return parse_checklists(files, question_column=question_column)


def parse_checklists(
    files: Sequence[tuple[str, bytes]],
    *,
    question_column: ColumnChoice = None,
    options: Sequence[ReadingOptions] = (),
    shared: ReadingOptions | None = None,
) -> list[Checklist]:
    """Files that share one choice of column. It applies to those that have it, and one must."""
    read: dict[int, Checklist] = {}
    lacking = []
    for at, (name, data) in enumerate(files):
        try:
            read[at] = parse_checklist(name, data, question_column=question_column)
        except NoSuchColumnError as error:
            lacking.append(error)
    if lacking and not read:
        raise InputError(" ".join(map(str, lacking)))
    return [read.get(at) or parse_checklist(*file) for at, file in enumerate(files)]


def parse_checklist(
    name: str,
    data: bytes,
    *,
    question_column: ColumnChoice = None,
    options: ReadingOptions | None = None,
) -> Checklist:
    """The suffix of `name` says which format `data` is in."""
    chosen = [question_column] if isinstance(question_column, str) else question_column or []
    chosen = (
        [*chosen, *(n for n, r in options.columns.items() if r == "question")]
        if options
        else chosen
    )
    left_out: list[str] = []
    items = finish(name, _drafts(name, data, tuple(filter(None, chosen)), left_out.append))
    short = encodable(PurePath(name).name)
    return Checklist(name=short, items=items, warnings=tuple(f"{short}: {w}" for w in left_out))


def _drafts(name: str, data: bytes, chosen: tuple[str, ...], warn: Warn) -> Iterable[Draft]:
    match file_format(name, data, FORMATS):
        case "json":
            return json_drafts(name, data, chosen)
        case "csv":
            sheet = csv_sheet(name, data, lambda cell: is_header(cell, chosen))
            return table_drafts(name, [sheet], chosen, warn)
        case "xlsx":
            from crosscheck.adapters.readers.workbook import workbook_sheets

            return table_drafts(name, workbook_sheets(name, data), chosen, warn)
        case _:
            from crosscheck.adapters.readers.checklists.pdf.form import pdf_drafts

            return pdf_drafts(name, data, chosen, warn)
