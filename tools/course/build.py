"""`make course`: the book, and then what only an instructor needs."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tools import BUILD, WORKERS, printing
from tools.browser import find_chromium
from tools.course import exam, homework, quizzes
from tools.rendering import render
from tools.slides import pdfs as slide_pdfs


def build(work: Path = BUILD) -> None:
    """Write `html` and `course` into `work`. A build that fails leaves no site."""
    find_chromium(), homework.chosen_seed()  # Before the long part.
    site = work / "html"
    render(work, parts=["book", "course"])
    try:
        (site / "pdf").mkdir()
        with ProcessPoolExecutor(WORKERS) as pool:  # The longest go first.
            jobs = [
                pool.submit(printing.write_whole_book, site),
                pool.submit(printing.write_readings, site),
                pool.submit(slide_pdfs.write, site),
                pool.submit(homework.publish, site / "homework"),
                pool.submit(exam.write, site, work / "course"),
                pool.submit(quizzes.write, site, work / "course"),
            ]
        for job in jobs:
            job.result()
    except BaseException:
        shutil.rmtree(site)
        raise
    print(f"The book is at {site / 'index.html'}")
