"""The user's own evidence: HTML, text, Markdown, PDF and JSON Lines."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import AnyStr

from crosscheck.adapters.readers.files import encodable, read_bytes, read_text
from crosscheck.adapters.readers.html import Page, extract_page
from crosscheck.adapters.readers.markdown import markdown_text
from crosscheck.adapters.readers.pdf import read_pages, scan_error
from crosscheck.errors import InputError, LimitError

# An archive of a newsroom's pages, or a long official report, stays well inside these.
MAX_FILES = 200_000
MAX_FILE_BYTES = 100_000_000
MAX_PDF_PAGES = 2_000
# JSON Lines is streamed, so its limits are per line and on the count of lines.
MAX_LINE_BYTES = 20_000_000
MAX_LINES = 2_000_000

HTML = (".html", ".htm", ".xhtml")
MARKDOWN = (".md", ".markdown")
JSON_LINES = (".jsonl", ".ndjson")
SUFFIXES = (*HTML, *MARKDOWN, *JSON_LINES, ".pdf", ".txt")
_KINDS = "Evidence is HTML, text (.txt), Markdown, PDF or JSON Lines (.jsonl)."


@dataclass(frozen=True)
class Document:
    id: str
    url: str
    title: str
    text: str


def evidence_files(path: str | Path) -> list[Path]:
    """One file, or the documents anywhere under a folder, sorted. Hidden files are ignored."""
    path = Path(path)
    if not path.exists():
        raise InputError(f"{path}: no such file or folder.")
    if not path.is_dir():
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(f"{path} is not a document. {_KINDS}")
        return [path]
    found = []
    for file in path.rglob("*"):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if not hidden and file.suffix.lower() in SUFFIXES and file.is_file():
            found.append(file)
        if len(found) > MAX_FILES:
            raise LimitError(f"{path} holds more than {MAX_FILES:,} documents, the limit.")
    if not found:
        raise InputError(f"{path} holds no document. {_KINDS}")
    return sorted(found)


def read_documents(file: Path) -> Iterator[Document]:
    """The documents in a file. One with no text is left out; a scanned PDF is refused."""
    lines = file.suffix.lower() in JSON_LINES
    documents = _json_lines(file) if lines else [_whole_file(file)]
    yield from (document for document in documents if document.text.strip())


def _whole_file(file: Path) -> Document:
    suffix = file.suffix.lower()
    if suffix == ".pdf":
        page = Page("", _pdf_text(str(file), read_bytes(file, MAX_FILE_BYTES)))
    elif suffix in HTML:
        page = _page_of(file, extract_page, read_bytes(file, MAX_FILE_BYTES))
    elif suffix in MARKDOWN:
        page = _page_of(file, markdown_text, read_text(file, MAX_FILE_BYTES))
    else:
        lines = read_text(file, MAX_FILE_BYTES).strip().split("\n")
        page = Page("", "\n".join(map(str.rstrip, lines)))
    uri = file.resolve().as_uri()
    return Document(id=uri, url=uri, title=page.title or encodable(file.stem), text=page.text)


def _page_of(file: Path, extract: Callable[[AnyStr], Page], source: AnyStr) -> Page:
    try:
        return extract(source)
    except LimitError as error:
        raise LimitError(f"{file}: {error}") from error


def _pdf_text(name: str, data: bytes) -> str:
    # Following the order in which the text was drawn keeps two columns apart.
    pages = read_pages(name, data, lambda p: p.extract_text(use_text_flow=True), MAX_PDF_PAGES)
    if not any(page.strip() for page in pages):
        raise scan_error(name)
    return "\n\n".join(" ".join(page.split()) for page in pages)


def _json_lines(file: Path) -> Iterator[Document]:
    uri = file.resolve().as_uri()
    try:
        with file.open("rb") as stream:
            for number, line in enumerate(
                iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), 1
            ):
                place = f"{file}, line {number}"
                if len(line) > MAX_LINE_BYTES:
                    raise LimitError(f"{place}: longer than {MAX_LINE_BYTES:,} bytes, the limit.")
                if number > MAX_LINES:
                    raise LimitError(f"{file} has more than {MAX_LINES:,} lines, the limit.")
                if line.strip():
                    yield _document(_fields(line, place), f"{uri}#line={number}")
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error


def _fields(line: bytes, place: str) -> dict[str, str]:
    try:
        value = json.loads(line.decode("utf-8-sig"), parse_int=str, parse_float=str)
    except UnicodeDecodeError as error:
        raise InputError(f"{place}: not UTF-8. Save JSON Lines as UTF-8.") from error
    except json.JSONDecodeError as error:
        raise InputError(f"{place}, column {error.colno}: not JSON ({error.msg}).") from error
    except RecursionError as error:
        raise LimitError(f"{place}: nested too deeply.") from error
    given = {key.lower(): field for key, field in value.items()} if isinstance(value, dict) else {}
    if given.get("text") is None:
        raise InputError(f'{place}: expected an object with "text", and perhaps id, url and title.')
    fields = {}
    for key in ("id", "url", "title", "text"):
        field = given.get(key)
        if not isinstance(field, str | None):
            raise InputError(f'{place}: "{key}" must be text.')
        fields[key] = encodable(field or "")
    return fields


def _document(fields: dict[str, str], address: str) -> Document:
    """A line with no url of its own is cited by its place in the file."""
    return Document(
        id=fields["id"] or address,
        url=fields["url"].strip() or address,
        title=fields["title"],
        text=fields["text"],
    )
