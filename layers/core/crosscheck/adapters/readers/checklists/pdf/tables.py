"""Ruled rows under a header row, gathered across pages into tables."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from crosscheck.adapters.readers.checklists.columns import question_columns
from crosscheck.adapters.readers.checklists.pdf.layout import MIN_CELL_SIZE, RuledRow
from crosscheck.adapters.readers.checklists.pdf.text import joined, paragraphs
from crosscheck.adapters.readers.sheets import Row


@dataclass
class Table:
    sides: list[float]
    question: int
    rows: list[Row] = field(default_factory=list)
    """The header comes first."""

    def fits(self, row: RuledRow) -> bool:
        """Its borders are among the header's. It has fewer where cells are merged."""
        return all(any(abs(a - b) < MIN_CELL_SIZE for b in self.sides) for a in _sides(row))

    def add(self, row: RuledRow, page: int, place: str) -> None:
        cells = [""] * (len(self.sides) - 1)
        for cell in row.cells:
            at = min(bisect(self.sides, cell.left + MIN_CELL_SIZE), len(cells)) - 1
            cells[at] = "\n".join(paragraphs(cell.lines, cell.right))
        cells[self.question] = joined([cells[self.question]])
        bold = all(line.bold for cell in row.cells for line in cell.lines)
        last = self.rows[-1]
        if len(self.rows) > 1 and last.page != page and self._is_rest_of(last, cells):
            whole = (joined(halves) for halves in zip(last.cells, cells, strict=True))
            self.rows[-1] = replace(last, cells=tuple(whole))
        elif any(cells):
            self.rows.append(Row(place, tuple(cells), prominent=bold, page=page))

    def _is_rest_of(self, last: Row, cells: Sequence[str]) -> bool:
        """A page break has cut a row in two."""
        lacks_id = self.question > 0 and last.cells[0] and not cells[0]
        unfinished = not last.cells[self.question].endswith((".", "?"))
        runs_on = cells[self.question][:1].islower() and last.cells[self.question][:1].isupper()
        return bool(runs_on or (lacks_id and unfinished))


def table_under(row: RuledRow, place: str, chosen: Sequence[str]) -> Table | None:
    """A new table, if this row is a header that names a question column."""
    names = cell_texts(row)
    found = question_columns(names, chosen)
    return Table(_sides(row), found[0], [Row(place, tuple(names))]) if found else None


def cell_texts(row: RuledRow) -> list[str]:
    return [joined(line.text for line in cell.lines) for cell in row.cells]


def _sides(row: RuledRow) -> list[float]:
    return [cell.left for cell in row.cells] + [row.cells[-1].right]
