"""A task with its data: what to send, how to read the reply, and how to split it in two."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from crosscheck.adapters.providers.tasks import Task
from crosscheck.errors import EngineError
from crosscheck.record import Record

A = TypeVar("A")
T = TypeVar("T", covariant=True)

# Below a few sentences, splitting cannot be what a model needs.
SHORTEST_SPLIT_CHARS = 400
# A paragraph's end, else a sentence's, else a word's, else anywhere.
_BREAKS = tuple(map(re.compile, (r"\n", r"[.!?]\s|[。！？]", r"\s", r".")))


@dataclass(frozen=True)
class ParsedReply(Generic[T]):
    value: T
    problems: Sequence[str] = ()
    """What was wrong with the parts of the reply that `value` leaves out."""


class Job(Protocol[T]):
    @property
    def task(self) -> Task: ...

    @property
    def reply(self) -> type[Record]: ...

    def data(self) -> str: ...

    def expected_tokens(self) -> int:
        """The likely length of a full reply."""

    def read(self, reply: str) -> ParsedReply[T]:
        """Raises `EngineError` if none of the reply can be used."""

    def halves(self) -> Sequence["Job[T]"]:
        """Smaller jobs that do the same work. Empty if there are none."""


def numbered(letter: str, items: Sequence[A]) -> dict[str, A]:
    """By the short ids that a model sees. Real ones are long, and some are a user's text."""
    return {f"{letter}{number}": item for number, item in enumerate(items, 1)}


def read_each(
    entries: object, noun: str, asked: Mapping[str, A], read: Callable[[A, object], T]
) -> ParsedReply[list[T | None]]:
    """A value for each item asked, or None where its entry is unsound. One at least is sound."""
    values: list[T | None] = []
    problems = []
    for name, item in asked.items():
        try:
            values.append(read(item, entry_for(entries, f"{noun}_id", name)))
        except EngineError as error:
            values.append(None)
            problems.append(f"{noun.capitalize()} {name}: {error}")
    if len(problems) == len(asked):
        raise EngineError(" ".join(problems), "schema")
    return ParsedReply(values, problems)


def entry_for(entries: object, field: str, name: str) -> dict[str, object]:
    """The one entry of a reply's list that has this id. Entries with invented ids go unread."""
    listed = entries if isinstance(entries, list) else []
    found = [entry for entry in listed if isinstance(entry, dict) and entry.get(field) == name]
    if len(found) != 1:
        raise EngineError(f"There must be exactly one entry for {name}.", "schema")
    return found[0]


def tokens(text: str) -> int:
    """On the high side: English has about four bytes to a token, and Chinese about three."""
    return len(text.encode()) // 3 + 1


def middle(text: str, whole: Sequence[tuple[int, int]] = ()) -> int | None:
    """The best place to cut `text` in two, outside the spans that should stay `whole`."""
    if len(text) < SHORTEST_SPLIT_CHARS:
        return None
    half, quarter = len(text) // 2, len(text) // 4
    for pattern in _BREAKS:
        places = (found.end() for found in pattern.finditer(text, quarter, half + quarter))
        for place in sorted(places, key=lambda place: abs(place - half)):
            if not any(start < place < end for start, end in whole):
                return place
    return half
