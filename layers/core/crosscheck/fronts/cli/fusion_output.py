"""The file that a fusion is written to. It never takes the place of someone's work."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from crosscheck.adapters.readers.decisions import read_decisions
from crosscheck.adapters.readers.files import read_bytes
from crosscheck.adapters.readers.formats import MAX_FILE_BYTES
from crosscheck.adapters.readers.sheets import HEADER_ROWS, Sheet
from crosscheck.adapters.readers.workbook import workbook_sheets
from crosscheck.adapters.writers.fusion import format_of
from crosscheck.adapters.writers.workbook import DECISION, FINDINGS
from crosscheck.errors import InputError
from crosscheck.fronts.cli.options import refuse_clashes
from crosscheck.fusion.pairs import Decision


def check_output(
    output: Path, checklists: list[Path], decisions: Path | None, decided: Sequence[Decision]
) -> None:
    is_workbook = format_of(output) == "xlsx"
    # A new workbook carries the decisions that were given, but no findings.
    refuse_clashes([output], [*checklists, None if is_workbook else decisions])
    if not os.access(output.parent, os.W_OK):
        raise InputError(f"{output} cannot be written: its folder is read-only.")
    if not output.exists():
        return
    if any(path.exists() and path.samefile(output) for path in checklists):
        raise InputError(f"{output} is one of the checklists. Choose another name.")
    if is_workbook:
        _refuse_lost_work(output, decided)


def _refuse_lost_work(output: Path, decided: Sequence[Decision]) -> None:
    try:
        sheets = workbook_sheets(str(output), read_bytes(output, MAX_FILE_BYTES))
    except InputError:
        return
    if _is_filled_in(sheets, FINDINGS):
        raise InputError(f"{output} has findings, which would be lost. Choose another name.")
    earlier = read_decisions(output) if _is_filled_in(sheets, DECISION) else ()
    if {decision.ids for decision in earlier} - {decision.ids for decision in decided}:
        raise InputError(
            f"{output} has decisions, which would be lost. Give it with --decisions, "
            "or choose another name."
        )


def _is_filled_in(sheets: Sequence[Sheet], column: str) -> bool:
    return any(
        row.cell(header.cells.index(column))
        for sheet in sheets
        for at, header in enumerate(sheet.rows[:HEADER_ROWS])
        if column in header.cells
        for row in sheet.rows[at + 1 :]
    )


def replace_file(path: Path, data: bytes) -> None:
    """A failed write leaves the earlier file as it was."""
    target = path.resolve()
    draft = target.with_name(f".crosscheck-{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
