"""The workbook that an auditor works from: the merged checklist, the review and the sources."""

import io
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from openpyxl import Workbook
from openpyxl.worksheet.datavalidation import DataValidation

from crosscheck.adapters.writers.cells import option_lines
from crosscheck.adapters.writers.sheet import HEADER_ROW, SheetWriter, new_workbook
from crosscheck.fusion.checklist import Item
from crosscheck.fusion.item_text import heading
from crosscheck.fusion.report import Entry, FusionReport

FINDINGS, DECISION = "Findings", "Decision"
TO_REVIEW = "To review"
# Rows with a drop-down below the last pair, for pairs that the auditor finds.
SPARE_ROWS = 200

_RELATIONS = {
    "equal": "equal",
    "subset": "subset: doc1 asks less",
    "superset": "superset: doc1 asks more",
    "intersects": "intersects",
}


@dataclass(frozen=True)
class _Pair:
    state: str
    doc1_id: str
    doc2_id: str
    relation: str = ""
    score: float | None = None
    reason: str = ""


def fusion_workbook(report: FusionReport) -> bytes:
    book = new_workbook()
    book.properties.creator = "Crosscheck"
    pairs = list(_pairs(report))
    _checklist(book, report, pairs)
    _review(book, report, pairs)
    _sources(book, report)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _pairs(report: FusionReport) -> Iterator[_Pair]:
    """Open pairs with the best first, fusions and rejections: every decision is among them."""
    for pair in sorted(report.review, key=lambda pair: -pair.match_score):
        ids = pair.doc1_item_id, pair.doc2_item_id
        yield _Pair(TO_REVIEW, *ids, _RELATIONS[pair.relation], pair.match_score, pair.reason)
    results = {result.doc1_item_id: result for result in report.fusion_results}
    for entry in report.checklist:
        if (doc1 := entry.sources.doc1) and (doc2 := entry.sources.doc2):
            result = results[doc1.id]
            reason = f"{result.reason}\nAsked as: {entry.question}"
            state = f"Fused by the {entry.decided_by}"
            yield _Pair(state, doc1.id, doc2.id, "equal", result.match_score, reason)
    for decision in report.decisions:
        if not decision.fuses:
            yield _Pair("Rejected by the auditor", *decision.ids)


def _checklist(book: Workbook, report: FusionReport, pairs: list[_Pair]) -> None:
    summary = report.summary
    remark = (
        f"{len(report.checklist):,} questions from doc1, {report.doc1.name} "
        f"({summary.total_doc1_items:,}), and doc2, {report.doc2.name} "
        f"({summary.total_doc2_items:,}). Fused, in green: {summary.fusable_pairs:,}. "
        f"Pairs to review: {len(report.review):,}."
    )
    widths = {"No.": 5, "Question": 46, "Options": 40, "Status": 7, "Notes": 32, FINDINGS: 32}
    widths |= {"Source": 17, "Decided by": 11}
    sheet = SheetWriter(book, "Checklist", ("Merged checklist", remark), widths)
    open_pairs = defaultdict(list)
    for number, pair in enumerate(pairs, 1):
        if pair.state == TO_REVIEW:
            open_pairs["doc1", pair.doc1_id].append(str(number))
            open_pairs["doc2", pair.doc2_id].append(str(number))
    section = subsection = ""
    for number, entry in enumerate(report.checklist, 1):
        # A fusion's own heading names both sections, and would cut the first of them in two.
        home = entry.sources.doc1 or entry
        if home.section != section or (subsection and not home.sous_section):
            section, subsection = home.section, ""
            sheet.add_band(section or "No section", "section")
        if home.sous_section != subsection:
            subsection = home.sous_section
            sheet.add_band(subsection, "subsection")
        doubts = [n for side, item_id in _origins(entry) for n in open_pairs[side, item_id]]
        source = entry.page.replace(": -", "").replace(": ", ", p. ").replace(", doc2", "\ndoc2")
        source += f"\nReview: pair {', '.join(doubts)}" if doubts else ""
        asked = (number, entry.question, option_lines(entry.options), entry.status, entry.notes)
        styles = {FINDINGS: "input", "Notes": "aside", "Source": "aside", "Decided by": "aside"}
        styles |= {"No.": "fused", "Question": "fused"} if entry.decided_by else {}
        sheet.add_row([*asked, None, source, entry.decided_by], styles)


def _review(book: Workbook, report: FusionReport, pairs: list[_Pair]) -> None:
    remark = (
        "Choose accept, reword (and type the wording) or reject, save, and run crosscheck fuse "
        "again with --decisions and this file. A row left empty stays as it is."
    )
    widths = {"Pair": 6, "State": 11, "Doc1 item": 42, "Doc2 item": 42, "Relation": 11, "Score": 7}
    widths |= {"Reason": 32, DECISION: 11, "Wording": 28, "Doc1 id": 14, "Doc2 id": 14}
    sheet = SheetWriter(book, "Review", ("Review", remark), widths)
    doc1 = {item.id: item for item in report.doc1.items}
    doc2 = {item.id: item for item in report.doc2.items}
    decided = {made.ids: (made.decision, made.question) for made in report.decisions}
    styles = {DECISION: "input", "Wording": "input"}
    styles |= dict.fromkeys(("Reason", "Doc1 id", "Doc2 id"), "aside")
    for number, pair in enumerate(pairs, 1):
        ids = pair.doc1_id, pair.doc2_id
        items = _in_full(doc1[pair.doc1_id]), _in_full(doc2[pair.doc2_id])
        score = None if pair.score is None else round(pair.score)
        judged = (number, pair.state, *items, pair.relation, score, pair.reason)
        fused = {"State": "fused"} if pair.state.startswith("Fused") else {}
        sheet.add_row([*judged, *decided.get(ids, (None, None)), *ids], styles | fused)
    choices = DataValidation(
        type="list", formula1='"accept,reword,reject"', allow_blank=True, showErrorMessage=True
    )
    column = sheet.letter(DECISION)
    choices.add(f"{column}{HEADER_ROW + 1}:{column}{sheet.last_row + SPARE_ROWS}")
    sheet.sheet.add_data_validation(choices)
    sheet.add_filter()


def _sources(book: Workbook, report: FusionReport) -> None:
    engines = ", ".join(engine.modelName for engine in report.engines) or "no engine"
    remark = f"Every item in its own words. Run {report.run_id}, judged by {engines}."
    widths = {"No.": 6, "From": 7, "Item id": 22, "Heading": 28, "Original wording": 50}
    widths |= {"Original options": 40, "Status": 8, "Page": 7, "Merged id": 26}
    sheet = SheetWriter(book, "Sources", ("Sources", remark), widths)
    items = {("doc1", item.id): item for item in report.doc1.items}
    items |= {("doc2", item.id): item for item in report.doc2.items}
    styles = dict.fromkeys(("Item id", "Heading", "Merged id"), "aside")
    for number, entry in enumerate(report.checklist, 1):
        for side, item_id in _origins(entry):
            item = items[side, item_id]
            worded = [heading(item), item.question, option_lines(item.options)]
            sheet.add_row(
                [number, side, item.id, *worded, item.status, item.page, entry.id], styles
            )
    sheet.add_filter()
    for note in report.notes:
        sheet.add_band(note, "remark")


def _origins(entry: Entry) -> list[tuple[str, str]]:
    sides = (("doc1", entry.sources.doc1), ("doc2", entry.sources.doc2))
    return [(side, source.id) for side, source in sides if source]


def _in_full(item: Item) -> str:
    where = f"({heading(item)})" if heading(item) else ""
    return "\n".join(filter(None, (item.question, option_lines(item.options), where)))
