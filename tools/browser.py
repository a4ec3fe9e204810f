"""The Chromium that prints the PDFs and tests the site."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from tools import BuildError

NAMES = (
    "chromium-headless-shell",  # The same engine, but it has no window to set up for each page.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium() -> str:
    """The browser named in the CHROMIUM setting, or else one found on PATH."""
    named = os.environ.get("CHROMIUM")
    for name in [named] if named else NAMES:
        if path := shutil.which(name):
            return path
    problem = f"CHROMIUM={named} is not a program." if named else "Chromium was not found."
    raise BuildError(
        f"{problem} Install Chromium or Google Chrome (on Debian, `apt install chromium`), "
        "or give its path as CHROMIUM=/path/to/chrome."
    )


@contextmanager
def chromium() -> Iterator[Browser]:
    path = find_chromium()
    with sync_playwright() as playwright:
        # The headless shell would round each letter's place to a pixel, which shows in print.
        yield playwright.chromium.launch(executable_path=path, args=["--font-render-hinting=none"])


def load(page: Page, address: str) -> None:
    """Open a document and wait until it is laid out. Raise BuildError if any part of it fails."""
    errors: list[str] = []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("requestfailed", lambda request: errors.append(f"cannot load {request.url}"))
    page.goto(address)
    page.wait_for_selector("html[data-ready]", state="attached")
    if errors:
        raise BuildError(f"Cannot lay out {page.title()}: {'; '.join(errors)}")
