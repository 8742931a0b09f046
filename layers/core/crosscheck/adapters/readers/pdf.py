"""The pages of a PDF, with every way that a file can be unreadable turned into an InputError."""

import io
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from crosscheck.errors import CrosscheckError, InputError, LimitError

if TYPE_CHECKING:
    from pdfplumber.page import Page

T = TypeVar("T")

# The parser warns of every quirk of a font or a colour, which no user can mend.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


def read_pages(name: str, data: bytes, read: Callable[["Page"], T], limit: int) -> list[T]:
    """`read` of each page in turn. Only one page is held in memory at a time."""
    import pdfplumber
    from pdfminer.pdfdocument import PDFEncryptionError

    if b"%PDF-" not in data[:1024]:
        raise InputError(f"{name} is not a PDF, whatever its name says.")
    results: list[T] = []
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            if len(pdf.pages) > limit:
                raise LimitError(f"{name} has {len(pdf.pages):,} pages; the limit is {limit:,}.")
            for page in pdf.pages:
                results.append(read(page))
                page.close()
    except CrosscheckError:
        raise
    except Exception as error:  # A damaged file makes the parser raise errors of any type.
        if isinstance(error.__context__, PDFEncryptionError):
            raise InputError(f"{name} needs a password. Save a copy without one.") from error
        raise InputError(
            f"{name} is damaged or cut short: page {len(results) + 1} cannot be read."
        ) from error
    return results


def scan_error(name: str) -> InputError:
    return InputError(f"{name} has no text: it looks like a scan. Run it through OCR first.")
