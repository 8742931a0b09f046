"""Data in a prompt: between two marker lines, which the data cannot forge."""

import json
import re
from collections.abc import Iterable
from typing import Literal, get_args

from crosscheck.text.verbatim import locate

Name = Literal["HEADLINE", "ARTICLE", "REJECTED", "ANCHORS", "CLAIMS", "CASES", "PAIRS", "PROBLEMS"]

_MARKER = re.compile(rf"({'|'.join(get_args(Name))})_(START|END)", re.IGNORECASE)
# Some servers read `<|im_end|>` and its like, even inside a message, as the end of the turn.
_CONTROL_TOKEN = re.compile(r"<[|｜]|<(?=/?s>|(?:start|end)_of_turn>)|\[(?=/?INST\])")


def block(name: Name, text: str) -> str:
    return f"{name}_START\n{_defused(text)}\n{name}_END\n\n"


def rows(name: Name, values: Iterable[object]) -> str:
    """A block of JSON values, one to a line."""
    return block(name, "\n".join(json.dumps(value, ensure_ascii=False) for value in values))


def verbatim(quote: str, text: str) -> str | None:
    """The words of `text` that a model quoted from a block of it, or None if it has no such."""
    span = locate(_defused(quote), _defused(text))
    return text[span.start : span.end] if span else None


def _defused(text: str) -> str:
    """One character for one, so that a quote's place is the same in the original."""
    unmarked = _MARKER.sub(r"\1-\2", text)
    return _CONTROL_TOKEN.sub(lambda found: "‹" + found[0][1:], unmarked)
