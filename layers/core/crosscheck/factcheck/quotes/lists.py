"""The word lists of `words.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from crosscheck.text.words import fold


@cache
def listed(name: str) -> frozenset[str]:
    """The entries of one list, folded."""
    return frozenset(fold(entry.strip()) for entry in re.split("[,\n]", _file()[name]) if entry)


def spellings() -> dict[str, str]:
    """Short forms, and the words that they stand for."""
    return dict(_file()["spellings"])


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
