"""The lines of a PDF with their places, and which of its pages are only pictures."""

import re
import threading
from contextlib import closing
from typing import Any

from polispeech.corpus.formats.page_layout import Line, paragraphs, without_margins
from polispeech.corpus.formats.parts import Document
from polispeech.corpus.limits import Allowance
from polispeech.corpus.notes import Note
from polispeech.errors import InputError

_ONE_AT_A_TIME = threading.Lock()  # PDFium crashes when two threads call it
_STAMP = 200  # characters: a scanner's or an archive's stamp on a picture of a page
_OCR = "Run text recognition (OCR) on it, or find a transcript"


def read(name: str, content: bytes, allowance: Allowance) -> Document:
    """The running text. Scanned pages are named, and a wholly scanned file is refused."""
    import pypdfium2 as pdfium

    pages, scans = [], []
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(content)) as document:
            allowance.spend("pages", len(document), name)
            for number in range(len(document)):
                with closing(document[number]) as page:
                    lines = _lines(page)
                    size = sum(len(line.text) for line in lines)
                    allowance.spend("unpacked", size, name)
                    if size < _STAMP and _is_picture(page, bool(lines)):
                        scans.append(f"{name}, page {number + 1}")
                    else:
                        pages.append(lines)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(
                f"{name} is locked with a password. Open it, and save a copy with none."
            ) from error
        raise InputError(f"{name} is not a whole PDF file. Save or download it again.") from error

    pages, margins = without_margins(pages)
    text = "\n\n".join(paragraphs(pages))
    if not text:
        kind = "is a scanned PDF: it holds pictures of pages and" if scans else "has"
        raise InputError(f"{name} {kind} no text. {_OCR}.")
    if sum(map(str.isalpha, text[:20_000])) < 0.3 * len(text[:20_000]):
        raise InputError(f"{name} has few letters: its fonts may hide what they spell. {_OCR}.")
    notes = Note.at("Not read, being scanned pages that need text recognition (OCR)", scans)
    notes += Note.at(
        "Left out: running heads, page numbers and line numbers",
        [f"{name} (such as “{margins[0][:60]}”)"] if margins else [],
    )
    return Document(name, text, notes=notes)


def _lines(page: Any) -> list[Line]:
    from pypdfium2 import raw

    lines = []
    with closing(page.get_textpage()) as characters:
        text = characters.get_text_range(errors="replace")
        # PDFium puts U+FFFE for a hyphen and the line break after it, and counts in UTF-16.
        units = re.sub("[\U00010000-\U0010ffff]", "..", text)
        line = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
        bottom, top = page.get_bbox()[1::2]
        for words, place in zip(line.findall(text), line.finditer(units), strict=True):
            ends = (place.start(), place.start() + len(place[0].rstrip(" \ufffe\x02")) - 1)
            indexes = [raw.FPDFText_GetCharIndexFromTextIndex(characters, end) for end in ends]
            first, last = (characters.get_charbox(max(at, 0), loose=True) for at in indexes)
            words = re.sub("[\ufffe\x02]", "-", words).strip()
            edge = min(top - first[1], first[3] - bottom) / max(top - bottom, 1)
            lines.append(Line(words, first[0], last[2], first[1], first[3] - first[1], edge))
    return lines


def _is_picture(page: Any, has_text: bool) -> bool:
    from pypdfium2 import raw

    boxes = [image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return covered > 0.4 * page.get_width() * page.get_height() if has_text else bool(boxes)
