"""A fusion as a file: JSON, CSV, a workbook or a page."""

import csv
import io
import re
from pathlib import PurePath
from typing import Literal, get_args

from crosscheck.adapters.writers.cells import option_lines, printable
from crosscheck.errors import InputError
from crosscheck.fusion.report import Entry, FusionReport

Format = Literal["json", "csv", "xlsx", "html"]
FORMATS: tuple[Format, ...] = get_args(Format)

_CSV_HEADER = (
    "id,section,sous_section,question,status,options,notes,page,"
    "doc1_item_id,doc2_item_id,decided_by"
)
# A text that already starts with an apostrophe gets a second, so that reading it back is exact.
_FORMULA = re.compile(r"^(?=[\s']*[=+\-@])")


def format_of(path: PurePath) -> Format:
    for known in FORMATS:
        if path.suffix.lower() == f".{known}":
            return known
    endings = ", ".join(f".{known}" for known in FORMATS)
    raise InputError(f"{path}: the name of the output must end in one of {endings}.")


def export_fusion(report: FusionReport, format: Format) -> bytes:
    match format:
        case "json":
            return report.model_dump_json(indent=2).encode() + b"\n"
        case "csv":
            return _csv(report)
        case "xlsx":
            from crosscheck.adapters.writers.workbook import fusion_workbook

            return fusion_workbook(report)
        case "html":
            from crosscheck.adapters.writers.html.fusion import render_fusion

            return render_fusion(report).encode()
    raise InputError(f"A fusion is exported as {', '.join(FORMATS)}, not as {format!r}.")


def _csv(report: FusionReport) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(_CSV_HEADER.split(","))
    for entry in report.checklist:
        writer.writerow(_FORMULA.sub("'", printable(cell or "")) for cell in _csv_row(entry))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def _csv_row(entry: Entry) -> tuple[str | None, ...]:
    doc1, doc2 = entry.sources.doc1, entry.sources.doc2
    return (
        entry.id,
        entry.section,
        entry.sous_section,
        entry.question,
        entry.status,
        option_lines(entry.options),
        entry.notes,
        entry.page,
        doc1.id if doc1 else None,
        doc2.id if doc2 else None,
        entry.decided_by,
    )
