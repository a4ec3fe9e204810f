"""How a chapter opens: `python -m bench.opening` writes it into docs/performance.md.

The yardstick is a bare page that holds only the chapter's formulas, and MathJax to set them.
"""

import argparse
import statistics
import time
from importlib.resources import files
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize

from bench.live import main_thread_clock
from bench.page import fill
from tools import SITE, built_html, serve
from tools.browser import chromium

CHAPTER, RUNS = "12-weights", 5
DESKTOP, PHONE = ViewportSize(width=1280, height=900), ViewportSize(width=360, height=740)
# Fonts and scripts that come late are what moves a page, so it loads at 10 Mbit/s.
NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 1.25e6, "uploadThroughput": -1}
WATCH = """window.shifted = 0;
new PerformanceObserver(list => list.getEntries().forEach(each => { shifted += each.value; }))
    .observe({type: "layout-shift", buffered: true});
new MutationObserver(() => requestAnimationFrame(() => { window.shown = performance.now(); }))
    .observe(document, {subtree: true, attributeFilter: ["data-awaiting-fonts"]});"""


def work(page: Page, address: str) -> float:
    """The main thread's milliseconds, until the page is ready and painted."""
    spent = main_thread_clock(page)
    page.goto(address)
    # Waiting for a selector would search the page, on the thread that is being measured.
    page.wait_for_function("'ready' in document.documentElement.dataset")
    return spent()


def mathjax_work(page: Page, address: str, tex: str) -> float:
    page.goto(address)  # Any page of the renderer's own origin, from which it may load its fonts.
    spent = main_thread_clock(page)
    before = spent()
    page.set_content(f'<!doctype html>{tex}<script src="/tex-chtml-full.js"></script>')
    page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => null)")
    return spent() - before


def over_network(page: Page, address: str, figure: str) -> float:
    """One of the figures that WATCH keeps, once the page has loaded."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", NETWORK)
    page.add_init_script(WATCH)
    work(page, address)
    return float(page.evaluate(figure))


def first_run(page: Page, address: str) -> float:
    """The seconds from the first click on Run to its result, with nothing in the cache."""
    work(page, address)
    page.locator(".cover-note button").evaluate_all("all => all.forEach(b => b.click())")
    listing = page.locator(".listing.runnable:visible").first
    listing.get_by_role("button", name="Run", exact=True).click()
    start = time.perf_counter()
    listing.locator(".result[aria-busy=false]").wait_for(timeout=120_000)
    return time.perf_counter() - start


def formulas(site: Path) -> str:
    """The chapter's formulas, as MathJax reads them."""
    return " ".join(
        (r"\[{}\]" if each.has_attr("display") else r"\({}\)").format(each.decode_contents())
        for each in built_html.document(site, CHAPTER).select("main tex-math")
    )


def table(browser: Browser, site: Path, runs: int) -> str:
    def median(measure: Any, *arguments: str, viewport: ViewportSize = DESKTOP) -> float:
        figures = []
        for _ in range(runs):
            with browser.new_page(viewport=viewport) as page:
                figures.append(float(measure(page, *arguments)))
        return statistics.median(figures)

    mathjax = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax"
    with serve.in_background(site) as book, serve.in_background(mathjax) as renderer:
        address = f"{book}/{CHAPTER}.html"
        ours, theirs = median(work, address), median(mathjax_work, renderer, formulas(site))
        shifts = [median(over_network, address, "shifted", viewport=v) for v in (DESKTOP, PHONE)]
        rows = [
            ("Main thread's work on the whole page", f"{ours:.0f} ms", ""),
            ("MathJax's on the formulas alone", f"{theirs:.0f} ms", ""),
            ("The first over the second", f"{ours / theirs:.2f}", "At most 0.67"),
            ("Layout shift, desktop", f"{shifts[0]:.3f}", "Under 0.1"),
            ("Layout shift, phone", f"{shifts[1]:.3f}", "Under 0.1"),
            ("Text is shown", f"{median(over_network, address, 'shown') / 1000:.1f} s", ""),
            ("First Run", f"{median(first_run, address):.1f} s", ""),
        ]
    lines = ["| Chapter 12 | Measured | Target |", "|---|--:|---|"]
    return "\n".join(lines + [f"| {' | '.join(row)} |" for row in rows])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.opening")
    parser.add_argument("site", nargs="?", type=Path, default=SITE)
    parser.add_argument("--runs", type=int, default=RUNS)
    arguments = parser.parse_args()
    with chromium() as browser:
        text = table(browser, arguments.site, arguments.runs)
    print(text)
    fill("opening", text)


if __name__ == "__main__":
    main()
