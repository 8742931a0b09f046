"""Bytes from a file, and text from bytes."""

import io
import math
import sys
from contextlib import nullcontext
from pathlib import Path

import charset_normalizer

from crosscheck.errors import InputError, LimitError

# What editors and spreadsheets save in, likeliest first. A wider choice misreads short text.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(path: Path, limit: int) -> bytes:
    """The path `-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > limit:
        raise LimitError(f"{path} is larger than the limit of {limit / 1e6:,.0f} MB.")
    return data


def read_text(path: Path, limit: int) -> str:
    """Every line ends in a line feed, however it was saved."""
    return io.StringIO(decode(read_bytes(path, limit), str(path)), newline=None).read()


def decode(data: bytes, name: str = "The file") -> str:
    matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda found: ENCODINGS.index(found.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name} is binary, or text in an unknown encoding. Save it as UTF-8.")
    return text
