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
_ELLIPSIS = re.compile(r"[\[(]?(?:\. ?\. ?\.|…)[\])]?")
_MARKS = " \n\"'‘’“”„«»"


def block(name: Name, text: str) -> str:
    return f"{name}_START\n{_defused(text)}\n{name}_END\n\n"


def rows(name: Name, values: Iterable[object]) -> str:
    """A block of JSON values, one to a line."""
    return block(name, "\n".join(json.dumps(value, ensure_ascii=False) for value in values))


def verbatim(quote: str, text: str) -> str | None:
    """The words of `text` that a model quoted from a block of it, or None if it has no such.

    Added quotation marks and letter case are overlooked. What an ellipsis left out is put back,
    since it may be the word that turns the meaning.
    """
    whole, start, end = _comparable(text), None, 0
    found = locate(_defused(quote), _defused(text)) or locate(_comparable(quote), whole)
    if found:
        return text[found.start : found.end]
    for part in _ELLIPSIS.split(_comparable(quote)):
        if part := part.strip(_MARKS):
            if not (found := locate(part, whole, end)):
                return None
            start, end = found.start if start is None else start, found.end
    return None if start is None else text[start:end]


def _comparable(text: str) -> str:
    """Lower the case, one character for one."""
    return "".join(char.lower()[0] for char in _defused(text))


def _defused(text: str) -> str:
    """One character for one, so that a quote's place is the same in the original."""
    unmarked = _MARKER.sub(r"\1-\2", text)
    return _CONTROL_TOKEN.sub(lambda found: "‹" + found[0][1:], unmarked)
