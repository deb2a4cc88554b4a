"""What a PDF holds, page by page."""

from pypdfium2 import PdfDocument, raw


def texts(source):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in PdfDocument(source)]


def picture_counts(source):
    """Of pictures made of pixels. A vector drawing is none."""
    return [len([*page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]) for page in PdfDocument(source)]
