"""Which reader a file gets. Each is imported only when it is needed."""

import re
from importlib import import_module
from pathlib import PurePosixPath

from crosscheck.adapters.readers.prose.blocks import Reading

_READERS = {
    "pages:read_html": (".html", ".htm", ".xhtml"),
    "markdown:read_markdown": (".md", ".markdown"),
    "markdown:read_plain": (".txt", ".text"),
    "pdf:read_pdf": (".pdf",),
    "word:read_docx": (".docx",),
    "mail:read_eml": (".eml",),
    "spreadsheets:read_xlsx": (".xlsx", ".xlsm"),
    "spreadsheets:read_csv": (".csv", ".tsv"),
    "captions:read_captions": (".vtt", ".srt"),
}
READERS = {suffix: reader for reader, suffixes in _READERS.items() for suffix in suffixes}

_HTML_START = re.compile(rb"(\xef\xbb\xbf)?\s*<(?:!doctype html|html|head|body|\?xml)", re.I)


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def sniffed(data: bytes) -> str | None:
    """The ending that a file's first bytes call for."""
    if data.startswith(b"%PDF-"):
        return ".pdf"
    if data.startswith(b"PK\x03\x04"):
        return ".xlsx" if b"xl/workbook.xml" in data else ".docx"
    return ".html" if _HTML_START.match(data) else None


def read_as(suffix: str, name: str, data: bytes) -> Reading:
    module, _, function = READERS[suffix].partition(":")
    reading: Reading = getattr(import_module(f"{__package__}.{module}"), function)(name, data)
    return reading
