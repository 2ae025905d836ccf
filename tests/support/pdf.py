"""Reads a PDF back."""

import io
from dataclasses import dataclass

from pypdf import PdfReader


@dataclass
class PdfPage:
    size: tuple[int, int]
    #: On one line.
    text: str
    smallest_font_size: float


def read_page(page):
    font_sizes = []

    def note_font_size(text, page_matrix, text_matrix, _font, font_size):
        if text.strip():
            font_sizes.append(abs(font_size * text_matrix[0] * page_matrix[0]))

    text = page.extract_text(visitor_text=note_font_size)
    size = (round(page.mediabox.width), round(page.mediabox.height))
    return PdfPage(size, " ".join(text.split()), round(min(font_sizes), 2))


def pdf_pages(data):
    return [read_page(page) for page in PdfReader(io.BytesIO(data)).pages]
