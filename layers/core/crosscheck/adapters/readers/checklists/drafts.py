"""Items as a reader finds them, and the checks and ids that make them a checklist."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from crosscheck.adapters.readers.headers import key
from crosscheck.errors import InputError, LimitError
from crosscheck.fusion.checklist import MAX_ITEMS, Item, ItemStatus, Option
from crosscheck.text.words import fold

# The longest requirements in published standards, guidance included, run to a few pages.
MAX_TEXT_LENGTH = 30_000
MAX_ID_LENGTH = 200
# A list of every country fits.
MAX_OPTIONS = 300

Warn = Callable[[str], None]

_STATUSES: dict[str, ItemStatus] = {"rn": "RN", "rne": "RNE"}
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_FIXED_SPACES = str.maketrans("\xa0\u202f", "  ")
_SECTION_LABEL = re.compile(r"([a-z]|\d{1,3})(?:[.)]|$)")


@dataclass
class Draft:
    place: str
    question: str
    id: str = ""
    section: str = ""
    sous_section: str = ""
    status: ItemStatus | None = None
    options: list[Option] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    page: int | str | None = None


def status_mark(text: str) -> ItemStatus | None:
    return _STATUSES.get(key(text))


def page_number(text: str) -> int | str | None:
    whole = re.fullmatch(r"(\d{1,6})(?:\.0+)?", text)
    return int(whole[1]) if whole else clean(text)[:MAX_ID_LENGTH] or None


def finish(name: str, drafts: Iterable[Draft]) -> tuple[Item, ...]:
    items: list[Item] = []
    places: dict[str, str] = {}
    for draft in drafts:
        if len(items) == MAX_ITEMS:
            raise LimitError(f"{name} has more than {MAX_ITEMS:,} items, the limit.")
        item = _item(f"{name}, {draft.place}", draft)
        if item.id in places:
            raise InputError(
                f"{name}, {draft.place}: duplicate id {item.id!r}, first used at {places[item.id]}."
            )
        if item.id:
            places[item.id] = draft.place
        items.append(item)
    if not items:
        raise InputError(f"{name} has no items: the checklist is empty.")
    return _with_ids(items, taken=set(places))


def _item(place: str, draft: Draft) -> Item:
    notes = "\n".join(draft.notes)
    labels = " ".join(option.label for option in draft.options)
    texts = (draft.question, draft.section, draft.sous_section, notes, labels)
    if max(map(len, texts)) > MAX_TEXT_LENGTH:
        raise LimitError(f"{place}: a text is over {MAX_TEXT_LENGTH:,} characters, the limit.")
    if len(draft.id) > MAX_ID_LENGTH:
        raise LimitError(f"{place}: the id is over {MAX_ID_LENGTH} characters, the limit.")
    if len(draft.options) > MAX_OPTIONS:
        raise LimitError(f"{place}: more than {MAX_OPTIONS} options, the limit.")
    if not (question := clean(draft.question)):
        raise InputError(f"{place}: the item has no question.")
    options = [Option(label=clean(each.label), checked=each.checked) for each in draft.options]
    return Item(
        id=" ".join(clean(draft.id).split()),
        section=clean(draft.section),
        sous_section=clean(draft.sous_section),
        question=question,
        status=draft.status,
        options=tuple(option for option in options if option.label),
        notes=clean(notes) or None,
        page=draft.page,
    )


def clean(text: str) -> str:
    lines = _COLOURS.sub("", "\n".join(text.splitlines())).translate(_FIXED_SPACES)
    return unicodedata.normalize("NFC", _CONTROLS.sub("", lines)).strip()


def _with_ids(items: list[Item], taken: set[str]) -> tuple[Item, ...]:
    """A made id depends on the item's words alone, so it outlives a row added above it."""
    copies: Counter[str] = Counter()
    named = []
    for item in items:
        stem = item_id = item.id or _made_id(item)
        while not item.id and item_id in taken:
            copies[stem] += 1
            item_id = f"{stem}-{copies[stem] + 1}"
        taken.add(item_id)
        named.append(item.model_copy(update={"id": item_id}))
    return tuple(named)


def _made_id(item: Item) -> str:
    parts = [item.section, item.sous_section, item.question, *(o.label for o in item.options)]
    digest = hashlib.sha256(" ".join(" ".join(parts).split()).encode()).hexdigest()[:6]
    slug = "-".join(re.findall(r"[a-z0-9]{3,}", fold(item.question))[:3])[:24].rstrip("-")
    label = _SECTION_LABEL.match(fold(item.section))
    return f"{label[1] + '.' if label else ''}{slug or 'item'}-{digest}"
