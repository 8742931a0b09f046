"""A fusion, laid out for a terminal."""

from pathlib import Path

from crosscheck.fronts.cli.console import out, say
from crosscheck.fusion.checklist import Item
from crosscheck.fusion.report import FusionReport

# Enough to see how it went. The workbook has them all.
MAX_SHOWN = 10
MAX_LINE_LENGTH = 150


def show_fusion(report: FusionReport) -> None:
    doc1 = {item.id: item for item in report.doc1.items}
    doc2 = {item.id: item for item in report.doc2.items}
    summary = report.summary
    say(
        f"{report.doc1.name} ({len(doc1):,} items) and {report.doc2.name} ({len(doc2):,} items) "
        f"make one checklist of {len(report.checklist):,}.",
        style="bold",
    )
    say(
        f"Fused: {summary.fusable_pairs:,}. Only in the first: {summary.unmatched_doc1_items:,}. "
        f"Only in the second: {summary.unmatched_doc2_items:,}. "
        f"Pairs to review: {len(report.review):,}."
    )
    fused = [entry for entry in report.checklist if entry.decided_by]
    _heading("Fused", len(fused))
    for entry in fused[:MAX_SHOWN]:
        sources = (entry.sources.doc1, entry.sources.doc2)
        ids = " + ".join(source.id for source in sources if source)
        by = " (by the auditor)" if entry.decided_by == "auditor" else ""
        say(f"{ids}{by}", 2, "green")
        say(_short(entry.question), 4)
    _heading("To review", len(report.review))
    for pair in sorted(report.review, key=lambda pair: -pair.match_score)[:MAX_SHOWN]:
        say(f"{pair.doc1_item_id} and {pair.doc2_item_id}: {pair.relation}", 2, "yellow")
        say(f"1: {_in_brief(doc1[pair.doc1_item_id])}", 4)
        say(f"2: {_in_brief(doc2[pair.doc2_item_id])}", 4)
        say(pair.reason, 4, "dim")
    for note in report.notes:
        out.print()
        say(f"Note: {note}", style="yellow")


def show_next_step(report: FusionReport, output: Path | None) -> None:
    out.print()
    if output:
        say(f"Wrote {output}.")
    if output is None:
        say("Next: add -o merged.xlsx for a workbook with the merged checklist and every pair.")
    elif report.review and output.suffix.lower() == ".xlsx":
        say(f"Next: fill in its Review sheet, and run this again with --decisions {output}.")
    elif report.review:
        say("Next: write a workbook with -o merged.xlsx, and decide in its Review sheet.")


def _in_brief(item: Item) -> str:
    """A question may be only a stem that its options complete."""
    if item.question.endswith((".", "?")) or not item.options:
        return _short(item.question)
    return _short(f"{item.question} [{' / '.join(option.label for option in item.options)}]")


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= MAX_LINE_LENGTH else line[:MAX_LINE_LENGTH] + "…"


def _heading(title: str, count: int) -> None:
    if count:
        out.print()
        part = f": {MAX_SHOWN} of {count:,}" if count > MAX_SHOWN else ""
        say(title + part, style="bold underline")
