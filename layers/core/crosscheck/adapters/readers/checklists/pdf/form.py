"""Items from a PDF form: its headings, ruled tables and lines with tick boxes, in page order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from crosscheck.adapters.readers.checklists.boxes import has_box
from crosscheck.adapters.readers.checklists.columns import NoSuchColumnError, quoted
from crosscheck.adapters.readers.checklists.drafts import Draft, Warn
from crosscheck.adapters.readers.checklists.pdf.blocks import Block, body_blocks, lines_of
from crosscheck.adapters.readers.checklists.pdf.layout import Line, RuledRow, page_layout
from crosscheck.adapters.readers.checklists.pdf.lines import NUMBER, line_drafts
from crosscheck.adapters.readers.checklists.pdf.rows import (
    FormRow,
    form_row,
    row_drafts,
    shared_stem,
)
from crosscheck.adapters.readers.checklists.pdf.tables import Table, cell_texts, table_under
from crosscheck.adapters.readers.checklists.pdf.text import unbroken
from crosscheck.adapters.readers.checklists.table import table_drafts
from crosscheck.adapters.readers.pdf import read_pages, scan_error
from crosscheck.adapters.readers.sheets import Sheet
from crosscheck.errors import InputError
from crosscheck.fusion.checklist import Option
from crosscheck.text.words import words

# The longest audit forms have about a hundred pages.
MAX_PAGES = 300
# Instructions and signatures fill part of a form. With less than this share of its words in items,
# the layout was not understood.
MIN_SHARE_READ = 0.4

_Found = list[tuple[Block, Draft]]


def pdf_drafts(name: str, data: bytes, chosen: Sequence[str], warn: Warn) -> list[Draft]:
    pages = read_pages(name, data, page_layout, MAX_PAGES)
    if not any(page.blocks for page in pages):
        raise scan_error(name)
    if scanned := [page.number for page in pages if page.is_scan]:
        warn(f"pages left out as pictures with no text: {scanned}.")
    blocks = list(body_blocks(pages))
    found, rest = _from_tables(name, blocks, chosen, warn)
    if chosen and not found:
        raise NoSuchColumnError(name, chosen, _likely_header(blocks))
    found += _from_rows(rest)
    found += _from_lines(name, blocks, [block for block, _ in found])
    found.sort(key=lambda pair: (pair[0].page, pair[0].index))
    drafts = [_under_headings(draft, block.headings) for block, draft in found]
    _check_understood(name, blocks, drafts)
    _take_ids(drafts)
    _mend_words(blocks, drafts)
    return drafts


def _from_tables(
    name: str, blocks: Sequence[Block], chosen: Sequence[str], warn: Warn
) -> tuple[_Found, list[Block]]:
    """The items of the tables that have a header, and the blocks outside those tables."""
    tables: list[Table] = []
    rest = []
    for block in blocks:
        row, table = block.content, tables[-1] if tables else None
        if isinstance(row, Line) or _has_options_in_text(row):
            rest.append(block)
        elif opened := table_under(row, block.place, chosen):
            if not (table and table.rows[0].cells == opened.rows[0].cells and table.fits(row)):
                tables.append(opened)
        elif table and table.fits(row):
            table.add(row, block.page, block.place)
        else:
            rest.append(block)
    at = {block.place: block for block in blocks}
    sheets = [Sheet("", tuple(table.rows)) for table in tables]
    drafts = (draft for sheet in sheets for draft in table_drafts(name, [sheet], chosen, warn))
    return [(at[draft.place], draft) for draft in drafts], rest


def _has_options_in_text(row: RuledRow) -> bool:
    form = form_row(row)
    return form is not None and len(form.boxes) > 1


def _form_rows(blocks: Sequence[Block]) -> Iterator[tuple[Block, FormRow]]:
    """Rows with something to tick, and the open questions in the same columns."""
    rows = [
        (b, row) for b in blocks if isinstance(b.content, RuledRow) and (row := form_row(b.content))
    ]
    columns = {(row.text.left, row.text.right) for _, row in rows if row.can_be_ticked}
    for block, row in rows:
        is_open = (row.text.left, row.text.right) in columns and not row.text.lines[0].bold
        if row.can_be_ticked or is_open:
            yield block, row


def _from_rows(blocks: Sequence[Block]) -> _Found:
    found: _Found = []
    for block, row in _form_rows(blocks):
        for draft in row_drafts(row, block.place):
            draft.page = block.page
            above = found[-1] if found and found[-1][0].headings == block.headings else None
            if above:  # RN or RNE heads a column: it is printed once, and marks the whole table.
                draft.status = draft.status or above[1].status
            if above and above[0].page < block.page and not draft.question:
                above[1].options += draft.options
                above[1].notes += draft.notes
            else:
                found.append((block, draft))
    return found


def _from_lines(name: str, blocks: Sequence[Block], ruled: Sequence[Block]) -> _Found:
    """In a ruled form, the boxes above its first table and heading are about the client."""
    lines = [(block, block.content) for block in blocks if isinstance(block.content, Line)]
    if ruled:
        start = min((block.page, block.index) for block in ruled)
        lines = [(b, line) for b, line in lines if (b.page, b.index) > start or b.in_section]
    if not any(has_box(line.text) for _, line in lines):
        return []
    right = max(line.right for _, line in lines)
    found: _Found = []
    for _, group in groupby(lines, key=lambda pair: pair[0].headings):
        run = list(group)
        drafts = line_drafts(name, [(block.page, line) for block, line in run], right)
        found += [(run[0][0], draft) for draft in drafts]
    return found


def _under_headings(draft: Draft, headings: tuple[str, ...]) -> Draft:
    """An item with options and no question of its own takes their stem, or else its heading."""
    if not draft.question:
        labels = [option for option in draft.options if len(option.label.split()) > 2]
        stem = shared_stem(labels) if len(labels) > 1 else ""
        longer = labels[0].label if labels and len(headings) < 2 else ""
        draft.question = stem if " " in stem else longer or "".join(headings[-1:])
    if not draft.section:
        draft.section, draft.sous_section = "".join(headings[:1]), "".join(headings[1:])
    return draft


def _check_understood(name: str, blocks: Sequence[Block], drafts: Sequence[Draft]) -> None:
    printed = {word for b in blocks for line in lines_of(b.content) for word in line.text.split()}
    texts = [text for d in drafts for text in (d.question, *d.notes, *(o.label for o in d.options))]
    read = {word for text in texts for word in text.split()}
    if drafts and len(read & printed) >= MIN_SHARE_READ * len(printed):
        return
    if header := _likely_header(blocks):
        raise InputError(
            f"{name}: no column is named as the question. The candidates are {quoted(header)}. "
            "Choose one with --question-column, or save the checklist as XLSX or CSV."
        )
    raise InputError(
        f"{name} does not read as a checklist: most of its text is neither in a ruled table nor "
        "beside tick boxes. Save the checklist as XLSX or CSV."
    )


def _likely_header(blocks: Sequence[Block]) -> list[str]:
    """The first row with the commonest number of cells."""
    rows = [cell_texts(block.content) for block in blocks if isinstance(block.content, RuledRow)]
    widths = Counter(map(len, rows))
    return [text for text in max(rows, key=lambda row: widths[len(row)], default=[]) if text]


def _mend_words(blocks: Sequence[Block], drafts: Sequence[Draft]) -> None:
    known = {
        word for b in blocks for line in lines_of(b.content) for word in words(line.text.lower())
    }
    for draft in drafts:
        draft.question = unbroken(draft.question, known)
        draft.notes = [unbroken(note, known) for note in draft.notes]
        draft.options = [
            Option(label=unbroken(o.label, known), checked=o.checked) for o in draft.options
        ]


def _take_ids(drafts: Sequence[Draft]) -> None:
    """The number printed before a question is its id, unless the numbers start again."""
    numbered = [(d, found) for d in drafts if not d.id and (found := NUMBER.match(d.question))]
    ids = [found[1].rstrip(".)") for _, found in numbered] + [d.id for d in drafts if d.id]
    if len(set(ids)) == len(ids):
        for (draft, found), number in zip(numbered, ids, strict=False):
            draft.id, draft.question = number, draft.question[found.end() :]
