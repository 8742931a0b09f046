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

_CURES = {
    "It is a picture. Run it through OCR first.": "png jpg jpeg gif webp tif tiff bmp heic svg",
    "This format is not read. Save it as DOCX.": "doc odt rtf pages",
    "This format is not read. Save it as XLSX.": "xls xlsb ods numbers",
    "This format is not read. Save it as PDF.": "ppt pptx odp",
    "This format is not read. Save the message as EML.": "msg",
    "It is a recording. Give its transcript, as VTT, SRT or text.": "mp3 m4a wav ogg mp4 mov webm",
    "It is an archive. Unpack it first.": "zip 7z rar tar tgz",
}

_HTML_START = re.compile(rb"(\xef\xbb\xbf)?\s*<(?:!doctype html|html|head|body|\?xml)", re.I)


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def cure_for(suffix: str) -> str | None:
    """What to do with a file of a well-known format that is not read."""
    return next((cure for cure, endings in _CURES.items() if suffix[1:] in endings.split()), None)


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
