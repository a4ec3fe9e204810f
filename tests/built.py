"""The built site's pages and PDFs, each read once. No test may change what it gets here."""

from functools import cache

from bs4 import BeautifulSoup
from pypdfium2 import PdfDocument

from tools import built_html, printing

document = cache(built_html.document)


@cache
def whole_book(site):
    """What is printed as the whole book."""
    return BeautifulSoup(printing.whole_book(site), "html.parser")


def sheets(pdf):
    """The text on each page of a PDF, from its path or its bytes."""
    return [page.get_textpage().get_text_bounded() for page in PdfDocument(pdf)]
