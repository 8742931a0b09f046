"""The text of a PDF as pieces of lines, each with its position."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from crosscheck.adapters.readers.prose.blocks import raised
from crosscheck.errors import InputError, LimitError

# A long official report stays well inside these.
MAX_PDF_PAGES = 2_000
MAX_PDF_CHARS = 20_000_000
# In heights of a line. A space is a quarter, and twice that in justified text.
CELL_GAP = 0.8
# A superscript is this much smaller than its line, or more.
RAISED_SIZE = 0.8

# PDFium must not be entered by two threads at once.
_pdfium = threading.Lock()
# It marks a hyphen at the end of a line so, and leaves the line break out.
HYPHEN = "\ufffe"
_WORD = re.compile(rf"[^\s{HYPHEN}]+{HYPHEN}?")
_MAY_BE_RAISED = re.compile(r"(\d+)[.,;:)]*$")


@dataclass
class Piece:
    """Words on one line with no wide gap between them. `top` grows down the page."""

    text: str
    left: float
    right: float
    top: float
    height: float


@dataclass(frozen=True)
class PdfPage:
    pieces: list[Piece]
    """In the order in which they were drawn, which keeps two columns apart."""
    links: list[tuple[str, str]]
    has_picture: bool


def pdf_pages(name: str, data: bytes) -> list[PdfPage]:
    import pypdfium2 as pdfium

    if b"%PDF-" not in data[:1024]:
        raise InputError(f"{name} is not a PDF, whatever its name says.")
    try:
        with _pdfium, closing(pdfium.PdfDocument(data)) as document:
            if (count := len(document)) > MAX_PDF_PAGES:
                raise LimitError(f"{name} has {count:,} pages; the limit is {MAX_PDF_PAGES:,}.")
            return list(_pages(name, document))
    except pdfium.PdfiumError as error:
        if "password" in str(error):
            raise InputError(f"{name} needs a password. Save a copy without one.") from error
        raise InputError(f"{name} is a PDF that is damaged or cut short.") from error


def _pages(name: str, document: Any) -> Iterator[PdfPage]:
    from pypdfium2 import raw

    room = MAX_PDF_CHARS
    for page in document:
        with closing(page), closing(page.get_textpage()) as letters:
            if (room := room - letters.count_chars()) < 0:
                raise LimitError(f"{name} is past the limit of {MAX_PDF_CHARS:,} characters.")
            pieces = _pieces(letters)
            pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]) if len(pieces) < 3 else ()
            yield PdfPage(
                pieces, list(_links(document, page, letters)), any(True for _ in pictures)
            )


def _pieces(letters: Any) -> list[Piece]:
    from pypdfium2 import raw

    box, handle, measure = raw.FS_RECTF(), letters.raw, raw.FPDFText_GetLooseCharBox
    text, count = letters.get_text_range(), letters.count_chars()
    if len(text) != count:  # Only then must each letter be asked for, to keep the indexes true.
        codes = (raw.FPDFText_GetUnicode(handle, at) for at in range(count))
        text = "".join(HYPHEN if code == 2 else chr(min(code, 0x10FFFF) or 32) for code in codes)

    def height_at(index: int) -> float:
        measure(handle, index, box)
        return float(box.top - box.bottom)

    pieces: list[Piece] = []
    for found in _WORD.finditer(text):
        word, height = found[0], height_at(found.start())
        left, top = box.left, -box.top
        last_height, right = height_at(found.end() - 1), box.right
        if mark := _MAY_BE_RAISED.search(word[-12:], 1):
            end = found.end() - len(mark[0]) + len(mark[1])
            start = end
            while start > end - len(mark[1]) and height_at(start - 1) < RAISED_SIZE * height:
                start -= 1
            before = text[found.start() : start]
            word = before + raised(before, text[start:end]) + text[end : found.end()]
        piece = pieces[-1] if pieces else None
        if piece is None or not _continues(piece, left, top + height / 2):
            pieces.append(Piece(word, left, right, top, max(height, last_height, 1)))
            continue
        gap = " " * (left - piece.right > piece.height / 10)
        if height < RAISED_SIZE * piece.height and top + height < piece.top + 0.8 * piece.height:
            word, gap = raised(piece.text, word), ""
        piece.text, piece.right = piece.text + gap + word, right
    return pieces


def _continues(piece: Piece, left: float, middle: float) -> bool:
    level = piece.top <= middle <= piece.top + piece.height
    return level and piece.left <= left < piece.right + CELL_GAP * piece.height


def _links(document: Any, page: Any, letters: Any) -> Iterator[tuple[str, str]]:
    import ctypes

    from pypdfium2 import raw

    position, link, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, link):
        address = ctypes.create_string_buffer(8001)
        action = raw.FPDFLink_GetAction(link)
        if action and raw.FPDFAction_GetURIPath(document, action, address, len(address)):
            raw.FPDFLink_GetAnnotRect(link, box)
            linked = letters.get_text_bounded(box.left + 1, box.bottom, box.right - 1, box.top)
            yield " ".join(linked.split()), address.value.decode(errors="replace")
