"""Items from a PDF form: its headings, ruled tables and lines with tick boxes, in page order."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from crosscheck.errors import InputError
from crosscheck.readers.checklists.boxes import BOXES, has_box
from crosscheck.readers.checklists.columns import NoSuchColumnError, quoted
from crosscheck.readers.checklists.drafts import Draft
from crosscheck.readers.checklists.pdf_layout import Layout, Line, RuledRow, page_layout
from crosscheck.readers.checklists.pdf_lines import NUMBER, line_drafts
from crosscheck.readers.checklists.pdf_rows import form_row, row_drafts, shared_stem
from crosscheck.readers.checklists.pdf_tables import Table, cell_texts, table_under
from crosscheck.readers.checklists.pdf_text import joined
from crosscheck.readers.checklists.section_rows import is_labelled, is_lettered, with_heading
from crosscheck.readers.checklists.table import table_drafts
from crosscheck.readers.pdf import read_pages, scan_error
from crosscheck.readers.sheets import Sheet

# The longest audit forms have about a hundred pages.
MAX_PAGES = 300
# The share of a page's height, at the top and at the bottom, where running heads stand.
MARGIN = 0.1
# In points: a heading that is not bold is at least this much larger than the body.
HEADING_STEP = 0.9
MAX_HEADING_WORDS = 15
# Instructions and signatures fill part of a form. With less than this share of its words in items,
# the layout was not understood.
MIN_SHARE_READ = 0.4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Block:
    index: int
    page: int
    headings: tuple[str, ...]
    content: RuledRow | Line

    @property
    def place(self) -> str:
        return f"page {self.page}, row {self.index}"

    @property
    def in_section(self) -> bool:
        """Under a heading with a letter or a number, which a title lacks."""
        return any(map(is_labelled, self.headings))


_Found = list[tuple[_Block, Draft]]


def pdf_drafts(name: str, data: bytes, chosen: Sequence[str]) -> list[Draft]:
    pages = read_pages(name, data, page_layout, MAX_PAGES)
    if not any(page.blocks for page in pages):
        raise scan_error(name)
    if scanned := [page.number for page in pages if page.is_scan]:
        log.warning("%s: pages left out as pictures with no text: %s.", name, scanned)
    blocks = list(_blocks(pages))
    found, rest = _from_tables(name, blocks, chosen)
    if chosen and not found:
        raise NoSuchColumnError(name, chosen, _likely_header(blocks))
    found += _from_rows(rest)
    found += _from_lines(name, blocks, [block for block, _ in found])
    found.sort(key=lambda pair: (pair[0].page, pair[0].index))
    drafts = [_under_headings(draft, block.headings) for block, draft in found]
    _check_understood(name, blocks, drafts)
    _take_ids(drafts)
    return drafts


def _blocks(pages: Sequence[Layout]) -> Iterator[_Block]:
    """Everything but the headings and the running heads."""
    repeated = Counter(head for p in pages for head in {_running_head(b, p) for b in p.blocks})
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for block in page.blocks for line in _lines(block)):
        sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    headings: tuple[str, ...] = ()
    for page in pages:
        for index, block in enumerate(page.blocks, 1):
            head = _running_head(block, page)
            if head is not None and repeated[head] > max(1, len(pages) / 2):
                continue
            if isinstance(block, Line) and _is_heading(block, body_size):
                headings = with_heading(headings, joined([block.text]).rstrip("…: "))
            else:
                yield _Block(index, page.number, headings, block)


def _lines(block: RuledRow | Line) -> list[Line]:
    return [block] if isinstance(block, Line) else [x for cell in block.cells for x in cell.lines]


def _running_head(block: RuledRow | Line, page: Layout) -> tuple[str, int] | None:
    """What a line in the margin would share with its copies on other pages."""
    if isinstance(block, RuledRow) or MARGIN < block.middle / page.height < 1 - MARGIN:
        return None
    if block.text[0] in BOXES or "?" in block.text:
        return None
    return re.sub(r"\d+", "0", block.text), round(block.middle)


def _is_heading(line: Line, body_size: float) -> bool:
    text = joined([line.text])
    if has_box(text) or text[-1] in ".?" or len(text.split()) > MAX_HEADING_WORDS:
        return False
    stands_out = line.size >= body_size + HEADING_STEP or (line.bold and line.size >= body_size)
    return is_lettered(text) or (stands_out and not text[0].islower())


def _from_tables(
    name: str, blocks: Sequence[_Block], chosen: Sequence[str]
) -> tuple[_Found, list[_Block]]:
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
    return [(at[d.place], d) for sheet in sheets for d in table_drafts(name, [sheet], chosen)], rest


def _has_options_in_text(row: RuledRow) -> bool:
    form = form_row(row)
    return form is not None and len(form.boxes) > 1


def _from_rows(blocks: Sequence[_Block]) -> _Found:
    found: _Found = []
    for block in blocks:
        row = form_row(block.content) if isinstance(block.content, RuledRow) else None
        for draft in row_drafts(row, block.place) if row else ():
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


def _from_lines(name: str, blocks: Sequence[_Block], ruled: Sequence[_Block]) -> _Found:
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


def _check_understood(name: str, blocks: Sequence[_Block], drafts: Sequence[Draft]) -> None:
    printed = {word for b in blocks for line in _lines(b.content) for word in line.text.split()}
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


def _likely_header(blocks: Sequence[_Block]) -> list[str]:
    """The first row with the commonest number of cells."""
    rows = [cell_texts(block.content) for block in blocks if isinstance(block.content, RuledRow)]
    widths = Counter(map(len, rows))
    return [text for text in max(rows, key=lambda row: widths[len(row)], default=[]) if text]


def _take_ids(drafts: Sequence[Draft]) -> None:
    """The number printed before a question is its id, unless the numbers start again."""
    numbered = [(d, found) for d in drafts if not d.id and (found := NUMBER.match(d.question))]
    ids = [found[1].rstrip(".)") for _, found in numbered] + [d.id for d in drafts if d.id]
    if len(set(ids)) == len(ids):
        for (draft, found), number in zip(numbered, ids, strict=False):
            draft.id, draft.question = number, draft.question[found.end() :]
