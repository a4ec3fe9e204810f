"""Reads a printed book as its reader does: by the words on its pages."""

import re

from bs4 import BeautifulSoup

from tests.built import whole_book
from tests.text import squeezed


def wrong_contents(site, sheets):
    """The entries of the contents whose heading is not on the page that they give."""
    entries = whole_book(site).select(".listed a")
    assert entries
    # Each line ends in its page number. One entry may take two lines.
    lines = iter(line for sheet in sheets[1:] for line in sheet.splitlines())
    wrong = []
    for entry in entries:
        # A formula's glyphs are not its TeX, so a heading is known by the words before any.
        start = squeezed(BeautifulSoup(str(entry).partition("<tex-math")[0], "html.parser").text)
        read = ""
        while start not in squeezed(read) or not (page := re.search(r"\s(\d+)\s*$", read)):
            read += " " + next(lines)
        if start not in squeezed(sheets[int(page[1]) - 1]):
            wrong.append(f"{entry.text} {page[1]}")
    return wrong
