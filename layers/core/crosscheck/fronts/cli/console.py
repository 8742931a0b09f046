"""The terminal: results on stdout, progress and errors on stderr."""

import json
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from crosscheck.errors import CrosscheckError, InputError, SettingsError
from crosscheck.record import Record

FAILED = 1
BAD_INPUT = 2
VERDICT_FOUND = 3
WIDEST_LINE = 100

# Markup is off, so brackets in a user's text stay text.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Without the characters that would move the cursor, recolour or reorder the screen."""
    return _CONTROLS.sub("", text)


def say(text: str, indent: int = 0, style: str = "") -> None:
    """White space is flattened, so a user's text cannot pose as a line of ours."""
    margin = " " * indent
    for line in textwrap.wrap(
        " ".join(plain(text).split()),
        min(out.width, WIDEST_LINE),
        initial_indent=margin,
        subsequent_indent=margin,
        break_long_words=False,
        break_on_hyphens=False,
    ):
        out.print(line, style=style, soft_wrap=True)


def say_marked(pieces: Iterable[tuple[str, str]], indent: int = 0) -> None:
    """Like `say`, for pieces of text that each have a style."""
    text = Text.assemble(*((re.sub(r"\s+", " ", plain(words)), style) for words, style in pieces))
    for line in text.wrap(out, max(min(out.width, WIDEST_LINE) - indent, 1)):
        line.rstrip()
        out.print(Text(" " * indent) + line, soft_wrap=True)


def print_json(record: Record) -> None:
    """One line of ASCII, which every terminal and every line splitter leaves alone."""
    sys.stdout.write(json.dumps(record.model_dump(mode="json")) + "\n")
    sys.stdout.flush()


def complain(error: CrosscheckError, about: str = "") -> int:
    """Print the error, and return the exit status that it calls for."""
    message = f"{about}: {error}" if about not in str(error) else str(error)
    err.print(plain(f"Error: {message}"), style="red", soft_wrap=True)
    return BAD_INPUT if isinstance(error, InputError | SettingsError) else FAILED


@contextmanager
def showing_progress() -> Iterator[Callable[[str], None]]:
    """One line that a terminal rewrites. A log gets each step once, without its percentages."""
    logged = set()

    def show(step: str) -> None:
        name = step.partition(":")[0]
        if err.is_terminal:
            err.file.write(f"\r\x1b[K{step} …\r")
            err.file.flush()
        elif name not in logged:
            logged.add(name)
            err.print(f"{name} ...")

    try:
        yield show
    finally:
        if err.is_terminal:
            err.file.write("\r\x1b[K")
            err.file.flush()
