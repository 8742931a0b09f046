import os
from pathlib import Path

import click

from crosscheck.cli import options
from crosscheck.errors import InputError

FILE = click.Path(path_type=Path)


@click.command("fuse")
@click.argument("doc1", type=FILE)
@click.argument("doc2", type=FILE)
@options.as_json
@click.option(
    "-o", "--output", type=options.OUTPUT, help="Write the result: .xlsx, .csv, .json or .html."
)
@click.option(
    "--decisions", type=FILE, help="The auditor's decisions: the reviewed workbook, CSV or JSON."
)
@click.option(
    "--question-column",
    metavar="NAME",
    multiple=True,
    help="The column that holds the questions. Give it twice if the two files need different ones.",
)
@options.engine
def command(
    doc1: Path,
    doc2: Path,
    as_json: bool,
    output: Path | None,
    decisions: Path | None,
    question_column: tuple[str, ...],
    engine: str | None,
) -> None:
    """Fuse two audit checklists into one that asks each question once.

    DOC1 and DOC2 are JSON, CSV, XLSX or PDF files. Doubtful pairs stay apart until you decide on
    them in the Review sheet of the workbook and give it back with --decisions.
    """
    from crosscheck.cli.console import print_json, showing_progress
    from crosscheck.cli.fusion_display import show_fusion, show_next_step
    from crosscheck.exports.fusion import export_fusion, format_of
    from crosscheck.inprocess.fuse import fuse
    from crosscheck.readers.checklists import read_checklists
    from crosscheck.readers.decisions import read_decisions

    if output:
        _check_output(output, [doc1, doc2], decisions)
    first, second = read_checklists([doc1, doc2], question_column=question_column)
    decided = read_decisions(decisions) if decisions else ()
    with showing_progress() as show:
        show(f"Matching {len(first.items):,} items with {len(second.items):,}")
        report = fuse(first, second, decisions=decided, engine=engine)
    if output:
        _replace(output, export_fusion(report, format_of(output)))
    if as_json:
        print_json(report)
    else:
        show_fusion(report)
        show_next_step(report, output)


def _check_output(output: Path, checklists: list[Path], decisions: Path | None) -> None:
    from crosscheck.exports.fusion import format_of

    is_workbook = format_of(output) == "xlsx"
    # A new workbook carries the decisions of the one that it replaces, but not its findings.
    options.refuse_clashes([output], [*checklists, None if is_workbook else decisions])
    if not os.access(output.parent, os.W_OK):
        raise InputError(f"{output} cannot be written: its folder is read-only.")
    if not output.exists():
        return
    if any(path.exists() and path.samefile(output) for path in checklists):
        raise InputError(f"{output} is one of the checklists. Choose another name.")
    if is_workbook and _holds_findings(output):
        raise InputError(f"{output} has findings, which would be lost. Choose another name.")


def _holds_findings(path: Path) -> bool:
    from crosscheck.exports.workbook import FINDINGS
    from crosscheck.readers.files import read_bytes
    from crosscheck.readers.formats import MAX_FILE_BYTES
    from crosscheck.readers.sheets import HEADER_ROWS
    from crosscheck.readers.workbook import workbook_sheets

    try:
        sheets = workbook_sheets(str(path), read_bytes(path, MAX_FILE_BYTES))
    except InputError:
        return False
    return any(
        row.cell(header.cells.index(FINDINGS))
        for sheet in sheets
        for at, header in enumerate(sheet.rows[:HEADER_ROWS])
        if FINDINGS in header.cells
        for row in sheet.rows[at + 1 :]
    )


def _replace(path: Path, data: bytes) -> None:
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
