"""The build: runs the chapters, checks their outputs and writes the site."""

import gc
import os
import sys
from pathlib import Path

# nbformat's validator imports this if JupyterLab has installed it. That takes seconds for every
# page, to compile a grammar for addresses that no notebook's schema uses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

# Parsed pages are millions of objects that live long, and the collector would visit them often.
gc.set_threshold(100_000)

ROOT = Path(__file__).resolve().parents[1]
BOOK = ROOT / "book"
BUILD = ROOT / "_build"
SITE = BUILD / "html"
TOC = ROOT / "_toc.yml"
WHOLE_BOOK = "drawing-the-line.pdf"
ALL_NOTEBOOKS = "drawing-the-line-notebooks.zip"
WORKERS = min(os.cpu_count() or 1, 4)  # How many pages are run, or printed, side by side.


class BuildError(Exception):
    """The build cannot go on, for a reason that the author can mend."""
