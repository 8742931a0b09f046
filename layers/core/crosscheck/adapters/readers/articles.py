"""An article from a web address, a file or standard input."""

import os
import re
from pathlib import Path

from crosscheck.adapters.readers.files import decode, decode_markup, read_bytes
from crosscheck.adapters.readers.html import Page, extract_page
from crosscheck.errors import InputError
from crosscheck.factcheck.article.blocked_pages import refuse_blocked_page
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.article.text import article_from_text

# Browsers embed images in a page that they save.
MAX_FILE_BYTES = 20_000_000

Source = str | os.PathLike[str]

_URL = re.compile(r"\s*(?:[a-z][a-z0-9+.-]+://|www\.|[a-z0-9-]+(\.[a-z0-9-]+)+/)", re.IGNORECASE)
_HTML_START = re.compile(r"\s*<(?:!doctype html|html|head|body|\?xml|!--)", re.IGNORECASE)
_HTML_TYPES = ("text/html", "application/xhtml+xml", "")
_OTHER_FORMATS = {b"%PDF-": "a PDF", b"PK\x03\x04": "an office file or archive", b"{\\rtf": "RTF"}


def is_url(source: Source) -> bool:
    """A file of that name wins over an address that was typed without its scheme."""
    return isinstance(source, str) and bool(_URL.match(source)) and not os.path.exists(source)  # noqa: PTH110


def read_article(source: Source) -> Article:
    """Read a URL, an HTML, text or Markdown file, or `-` for standard input."""
    if is_url(source):
        return fetch_article(str(source))
    return _parse(read_bytes(Path(source), MAX_FILE_BYTES), Path(source).suffix.lower())


def fetch_article(url: str) -> Article:
    from crosscheck.adapters.readers.fetch import Fetcher

    download = Fetcher().download(url)
    if download.media_type in _HTML_TYPES:
        page = extract_page(download.body)
    elif download.media_type in ("text/plain", "text/markdown"):
        page = Page("", decode(download.body, "The page"))
    else:
        raise InputError(f"The address holds {download.media_type[:80]!r}, not a web page.")
    refuse_blocked_page(page.title, page.text, download.body.decode(errors="replace"))
    return article_from_text(page.text, page.title, fetched_from=url)


def _parse(data: bytes, suffix: str) -> Article:
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"The file is {name}. Give the article as HTML, text or Markdown.")
    text = decode_markup(data)
    if not text.strip():
        page = Page("", "")
    elif suffix in (".md", ".markdown"):
        from crosscheck.adapters.readers.markdown import markdown_text

        page = markdown_text(text)
    elif suffix in (".html", ".htm", ".xhtml") or _HTML_START.match(text):
        page = extract_page(text)
        refuse_blocked_page(page.title, page.text, text)
    else:
        page = Page("", text)
    return article_from_text(page.text, page.title)
