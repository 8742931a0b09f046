from pathlib import Path

import click

from crosscheck.fronts.cli import options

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
    from crosscheck.adapters.readers.checklists import read_checklists
    from crosscheck.adapters.readers.decisions import read_decisions
    from crosscheck.adapters.writers.fusion import export_fusion, format_of
    from crosscheck.fronts.cli.console import print_json, showing_progress
    from crosscheck.fronts.cli.fusion_display import show_fusion, show_next_step
    from crosscheck.fronts.cli.fusion_output import check_output, replace_file
    from crosscheck.fronts.python.fuse import fuse

    decided = read_decisions(decisions) if decisions else ()
    if output:
        check_output(output, [doc1, doc2], decisions, decided)
    first, second = read_checklists([doc1, doc2], question_column=question_column)
    with showing_progress() as show:
        show(f"Matching {len(first.items):,} items with {len(second.items):,}")
        report = fuse(first, second, decisions=decided, engine=engine)
    if output:
        replace_file(output, export_fusion(report, format_of(output)))
    if as_json:
        print_json(report)
    else:
        show_fusion(report)
        show_next_step(report, output)
