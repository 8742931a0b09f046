"""A checklist as read from a file."""

from typing import Literal

from crosscheck.record import Record

ItemStatus = Literal["RN", "RNE"]

# The largest public standards have about 1,200 requirements.
MAX_ITEMS = 10_000


class Option(Record):
    label: str
    checked: bool | None = None


class Item(Record):
    id: str
    """Unique within its checklist."""
    section: str = ""
    sous_section: str = ""
    question: str
    status: ItemStatus | None = None
    options: tuple[Option, ...] = ()
    notes: str | None = None
    page: int | str | None = None


class Checklist(Record):
    name: str
    """The name of its file, without the folder."""
    items: tuple[Item, ...]
    warnings: tuple[str, ...] = ()
    """The sheets or pages of the file that were not read."""
