"""Which row of a table is its header, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.adapters.readers.headers import id_rank, is_answer, key, role
from crosscheck.adapters.readers.sheets import HEADER_ROWS, Row, check_overflow
from crosscheck.errors import InputError

QUESTION_ROLES = ("question", "wording", "title")
"""From the surest down."""
# A column of references has a few other things in it, such as the titles of sections.
MIN_CODE_SHARE = 0.6

_CODE = re.compile(r"(?=\S*\d)\S{1,30}|[A-Z]{1,4}[ .]\d\S{0,20}|[A-Z][.)]?")


class NoSuchColumnError(InputError):
    """The file lacks the column that the user chose."""

    def __init__(self, place: str, chosen: Sequence[str], names: Sequence[str]) -> None:
        found = f" It has: {quoted(names)}." if names else ""
        super().__init__(f"{place}: no column {quoted(chosen)} for --question-column.{found}")


@dataclass(frozen=True)
class Columns:
    header: Row
    body: Sequence[Row]
    question: int
    id: int | None
    section: int | None
    subsection: int | None
    others: dict[int, str]
    """The role of each other column that has one."""


def is_header(cell: str, chosen: Sequence[str]) -> bool:
    """A known name, but not one such as "Yes" or "RN" that other rows hold too."""
    known = role(cell) not in (None, "mark") and not is_answer(cell)
    return known or key(cell) in map(key, chosen)


def is_code(cell: str) -> bool:
    """A reference such as 4.2, AC-7 or B."""
    return len(cell) <= 30 and _CODE.fullmatch(cell) is not None


def quoted(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:60]) for name in names[:20]) or "none"


def ambiguous(place: str, names: Sequence[str]) -> InputError:
    advice = "Choose one" if len(set(map(key, names))) > 1 else "Rename one, and choose it"
    return InputError(
        f"{place}: the questions could be in any of {quoted(names)}. "
        f"{advice} with --question-column."
    )


def question_columns(names: Sequence[str], chosen: Sequence[str]) -> list[int]:
    """The first of the user's choices that is there, or else the columns with the surest name."""
    labels = [key(name) if chosen else role(name) for name in names]
    for wanted in [key(name) for name in chosen] or QUESTION_ROLES:
        if found := [at for at, label in enumerate(labels) if label == wanted and names[at]]:
            return found
    return []


def heading_columns(names: Sequence[str]) -> tuple[int | None, int | None]:
    """The columns of the section and of the subsection."""
    roles = [role(name) for name in names]
    wide = [
        at for kind in ("chapter", "section") for at, found in enumerate(roles) if found == kind
    ]
    narrow = [at for at, found in enumerate(roles) if found == "subsection"] + wide[1:]
    return next(iter(wide), None), next(iter(narrow), None)


def header_index(rows: Sequence[Row], chosen: Sequence[str]) -> int:
    """The row near the top with the most known names, or else the first of the widest."""
    top = [row.filled for row in rows[:HEADER_ROWS]]
    widest = max(map(len, top))

    def likelihood(at: int) -> tuple[int, bool, int]:
        cells = top[at]
        known = len({key(cell) for cell in cells if is_header(cell, chosen)})
        asks = question_columns(cells, chosen)
        is_sure = bool(asks and (chosen or role(cells[asks[0]]) == "question"))
        if known == 1 and not is_sure and len(cells) <= 2 < widest:  # "Title | Spring audit".
            return 0, False, len(cells)
        return known + (is_sure and len(cells) > 1), bool(asks), len(cells)

    return max(range(len(top)), key=likelihood)


def find_columns(name: str, rows: Sequence[Row], chosen: Sequence[str]) -> Columns | None:
    """None when no column is named as the question."""
    header, *body = rows[header_index(rows, chosen) :]
    coded = {at for at in range(len(header.cells)) if _holds_codes(body, at)}
    # "Requirement" or "Section" may head numbers, with the words in another column.
    worded = ["" if at in coded else cell for at, cell in enumerate(header.cells)]
    found = question_columns(worded, chosen) or question_columns(header.cells, chosen)
    found = [at for at in found if any(row.cell(at) for row in body)] or found[:1]
    if not found:
        return None
    if len(found) > 1:
        raise ambiguous(f"{name}, {header.place}", [header.cells[at] for at in found])
    check_overflow(name, header, body)
    question = found[0]
    names = ["" if at == question else cell for at, cell in enumerate(header.cells)]
    roles = _roles(names)
    id_column = _id_column(names, roles, body, sorted(at for at in coded if at < question))
    if id_column is not None:
        names[id_column] = ""
    section, subsection = heading_columns(names)
    taken = (id_column, section, subsection)
    others = {at: kind for at, kind in roles.items() if at not in taken}
    return Columns(header, body, question, id_column, section, subsection, others)


def _roles(names: Sequence[str]) -> dict[int, str]:
    roles = {at: kind for at, name in enumerate(names) if (kind := role(name))}
    # "No" is the number of the row, unless it comes after "Yes".
    for at, name in enumerate(names):
        if is_answer(name) and roles.get(at - 1) == "answer":
            roles[at] = "answer"
    return roles


def _id_column(
    names: Sequence[str], roles: dict[int, str], body: Sequence[Row], coded: Sequence[int]
) -> int | None:
    """A column named as the id, or else one of distinct references left of the question."""
    named = [at for at, kind in roles.items() if kind == "id"]
    if named:
        return min(named, key=lambda at: id_rank(names[at]))
    for at in reversed(coded):
        codes = [row.cell(at) for row in body if is_code(row.cell(at))]
        if roles.get(at) in (None, *QUESTION_ROLES) and len(set(codes)) == len(codes):
            return at
    return None


def _holds_codes(body: Sequence[Row], column: int) -> bool:
    cells = [cell for row in body if (cell := row.cell(column))]
    return bool(cells) and sum(map(is_code, cells)) >= MIN_CODE_SHARE * len(cells)
