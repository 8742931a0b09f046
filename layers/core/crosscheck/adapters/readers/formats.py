"""The format of a checklist or decisions file: its name says it, and its bytes must agree."""

from collections.abc import Sequence
from pathlib import PurePath

from crosscheck.errors import InputError, LimitError

# Ten thousand long items in JSON fit; forms are large only through their pictures.
MAX_FILE_BYTES = 50_000_000

_SIGNATURES = {
    b"%PDF-": ("pdf", "a PDF"),
    b"PK\x03\x04": ("xlsx", "a workbook or another zip archive"),
    b"\xd0\xcf\x11\xe0": ("xls", "an old Office file, or one with a password"),
    b"<!doctype html": ("html", "a web page"),
    b"<html": ("html", "a web page"),
    b"<?xml": ("xml", "XML"),
    b"\x89PNG": ("png", "a picture"),
    b"\xff\xd8\xff": ("jpeg", "a picture"),
    b"\x1f\x8b": ("gzip", "a compressed file"),
}
_SAME_FORMAT = {"tsv": "csv", "xlsm": "xlsx"}


def file_format(name: str, data: bytes, accepted: Sequence[str]) -> str:
    suffix = PurePath(name).suffix.lower().lstrip(".")
    named = _SAME_FORMAT.get(suffix, suffix)
    if named not in accepted:
        endings = ", ".join(f".{ending}" for ending in accepted)
        raise InputError(
            f"{name} is not in a format that can be read. Save it as one of {endings}."
        )
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{name} is larger than {MAX_FILE_BYTES // 10**6} MB, the limit.")
    if not data.strip():
        raise InputError(f"{name} is empty.")
    start = data[:256].lstrip().lower()
    for signature, (found, described) in _SIGNATURES.items():
        if start.startswith(signature.lower()) and found != named:
            raise InputError(f"{name} is not {named.upper()}, as its name says: it is {described}.")
    return named
