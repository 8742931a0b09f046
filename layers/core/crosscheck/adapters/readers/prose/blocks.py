"""What every format is read into."""

import re
from dataclasses import dataclass
from typing import Literal

_EXPONENT_BASE = re.compile(r"(?<![\d.,])(10|\d)$")
_LENGTH = re.compile(r"(\b|\d)([kcm]?m|ft|mi|yd)$")
_PRICE = re.compile(r"[$£€] ?\d[\d,]*$")
_NOTE_MARK = re.compile(r"\[.*\]|[\d\s,–()*†‡−-]+")


@dataclass(frozen=True)
class Block:
    """A paragraph, or a row of a table."""

    text: str
    kind: Literal["headline", "prose", "row", "footnote"] = "prose"
    place: str = ""
    """Where a reader finds it: "page 3", "sheet Fares, cells A4:C4" or "at 00:12:05"."""
    caption: str = ""
    """Of a row's table."""
    links: tuple[tuple[str, str], ...] = ()
    """The linked words, and their address."""


@dataclass(frozen=True)
class Reading:
    blocks: tuple[Block, ...]
    title: str = ""
    unread: tuple[str, ...] = ()
    """A sentence for each part that was left out."""
    attachments: tuple[tuple[str, bytes], ...] = ()
    own_report: bool = False
    """Crosscheck wrote the file."""
    as_draft: str = ""
    """The text that the file gives as a draft, where a source has more."""

    @property
    def draft_text(self) -> str:
        return "\n".join(block.text for block in self.blocks if block.kind != "footnote")


def one_line(text: str) -> str:
    return " ".join(text.split())


def raised(before: str, mark: str) -> str:
    """What a superscript is written as after `before`. The mark of a footnote is dropped."""
    before, mark = before[-20:], mark.strip()
    if re.fullmatch(r"\d\d", mark) and _PRICE.search(before):
        return f".{mark}"
    if re.fullmatch(r"[-−–]?\d+", mark) and _EXPONENT_BASE.search(before):
        return "^" + re.sub("[−–]", "-", mark)
    if mark in ("2", "3") and _LENGTH.search(before):
        return "²" if mark == "2" else "³"
    return "" if _NOTE_MARK.fullmatch(mark) else mark


def is_headline(text: str) -> bool:
    """Whether a first paragraph that has no style of its own looks like a headline."""
    return len(text) <= 150 and not text.rstrip("\"'”’").endswith((".", ":", ",", "。"))
