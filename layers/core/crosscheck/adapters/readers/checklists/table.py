"""Items from the rows of a table, whether it came from CSV, a workbook or a PDF."""

import re
from collections.abc import Sequence
from dataclasses import replace

from crosscheck.adapters.readers.checklists.boxes import answered, is_ticked, listed_options
from crosscheck.adapters.readers.checklists.columns import (
    QUESTION_ROLES,
    Columns,
    NoSuchColumnError,
    find_columns,
    header_index,
    is_code,
    is_header,
    quoted,
)
from crosscheck.adapters.readers.checklists.drafts import Draft, Warn, page_number, status_mark
from crosscheck.adapters.readers.checklists.section_rows import under_headings
from crosscheck.adapters.readers.headers import key, role
from crosscheck.adapters.readers.sheets import Row, Sheet
from crosscheck.errors import InputError
from crosscheck.fusion.checklist import Option
from crosscheck.fusion.contract import strictest


def table_drafts(
    name: str, sheets: Sequence[Sheet], chosen: Sequence[str], warn: Warn
) -> list[Draft]:
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        return []
    tables = _checklist_tables(name, sheets, chosen)
    if skipped := [sheet.name for sheet in sheets if sheet.name not in tables]:
        warn(f"sheets left out for want of a question column: {quoted(skipped)}.")
    found = {title: _drafts(name, columns) for title, columns in tables.items()}
    if len(found) > 1:
        _tell_sheets_apart(found)
    return [draft for drafts in found.values() for draft in drafts]


def _checklist_tables(
    name: str, sheets: Sequence[Sheet], chosen: Sequence[str]
) -> dict[str, Columns]:
    """The sheets whose question column has the surest name: a change log has a "Description"."""
    tables = {s.name: found for s in sheets if (found := find_columns(name, s.rows, chosen))}
    if not tables:
        rows = max(sheets, key=lambda sheet: len(sheet.rows)).rows
        header = rows[header_index(rows, ())]
        if chosen:
            raise NoSuchColumnError(f"{name}, {header.place}", chosen, header.filled)
        raise InputError(
            f"{name}, {header.place}: no column is named as the question. The candidates are "
            f"{quoted(header.filled)}. Choose one with --question-column or, if the table has no "
            'header, add a row that says "Question".'
        )
    if not chosen:
        roles = {title: role(table.header.cell(table.question)) for title, table in tables.items()}
        surest = next(kind for kind in QUESTION_ROLES if kind in roles.values())
        tables = {title: table for title, table in tables.items() if roles[title] == surest}
    return tables


def _tell_sheets_apart(found: dict[str, list[Draft]]) -> None:
    """A sheet is a section, and its numbers may start again from 1."""
    ids = [{d.id for d in drafts if re.fullmatch(r"[\d.]+", d.id)} for drafts in found.values()]
    restarts = sum(map(len, ids)) > len(set().union(*ids))
    for title, drafts in found.items():
        for draft in drafts:
            draft.section = draft.section or title
            if restarts and draft.id:
                draft.id = f"{title}.{draft.id}"


def _drafts(name: str, columns: Columns) -> list[Draft]:
    drafts: list[Draft] = []
    section = subsection = ""
    for row, headings in under_headings(columns):
        _refuse_second_header(name, row, columns.question)
        # An empty section cell repeats the one above, as a merged cell does once saved as CSV.
        if columns.section is None or row.cell(columns.section):
            section, subsection = row.cell(columns.section), ""
        subsection = row.cell(columns.subsection) or subsection
        if row.cell(columns.question) and columns.question not in row.merged:
            levels = list(dict.fromkeys(filter(None, (*headings, section, subsection))))
            draft = Draft(
                row.place, row.cell(columns.question), row.cell(columns.id), page=row.page
            )
            draft.section, draft.sous_section = "".join(levels[:1]), " / ".join(levels[1:])
            _fill(draft, row, columns)
            drafts.append(draft)
        else:
            _continue(name, drafts, row, columns)
    return drafts


def _refuse_second_header(name: str, row: Row, question: int) -> None:
    """Under a header with its columns elsewhere, every row would be misread."""
    names = row.filled
    if len(names) > 1 and all(is_header(cell, ()) for cell in names):
        asking = [at for at, cell in enumerate(row.cells) if role(cell) == "question"]
        if asking and question not in asking:
            raise InputError(
                f"{name}, {row.place}: a second header puts the questions in another column. "
                "Give each table the same columns, or a sheet of its own."
            )


def _continue(name: str, drafts: list[Draft], row: Row, columns: Columns) -> None:
    """A row with no question adds its options and notes to the item above."""
    own = replace(row, cells=tuple("" if at in row.merged else c for at, c in enumerate(row.cells)))
    item_id = own.cell(columns.id)
    if drafts and (item_id in ("", drafts[-1].id) or columns.question in row.merged):
        if any(own.cell(at) for at in columns.others):
            _fill(drafts[-1], own, columns)
    elif is_code(item_id) and any(own.cell(at) for at in columns.others):
        raise InputError(f"{name}, {row.place}: the item {item_id!r} has no question.")


def _fill(draft: Draft, row: Row, columns: Columns) -> None:
    answers = []
    for at, kind in columns.others.items():
        label, cell = columns.header.cell(at), row.cell(at)
        if kind == "answer":
            answers.append(Option(label=label, checked=is_ticked(cell) or key(cell) == key(label)))
        elif cell:
            _add(draft, kind, label, cell)
    listed = {option.label for option in draft.options}
    draft.options += [answer for answer in answered(answers) if answer.label not in listed]


def _add(draft: Draft, kind: str, label: str, cell: str) -> None:
    mark = status_mark(label if kind == "mark" and is_ticked(cell) else cell)
    if kind in ("status", "mark") and mark:
        draft.status = strictest(draft.status, mark)
    elif kind == "options":
        draft.options += listed_options(cell)
    elif kind == "page":
        draft.page = page_number(cell)
    else:
        draft.notes.append(cell if kind == "notes" else f"{label}: {cell}")
