"""Settings and fixtures that every test shares."""

import os
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

from tools import SITE, BuildError, serve

# Derandomized and without deadlines, so that a run gives the same result on any machine.
settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=1000)
settings.register_profile("glance", settings.get_profile("quick"), max_examples=5)
settings.load_profile("quick")

TESTS = Path(__file__).parent
# The course, the other formats, and the sweeps of every live figure.
APART = [
    "course",
    "site/test_notebooks.py",
    "site/test_pdf.py",
    "live/figures",
    "live/test_layout.py",
]


@pytest.hookimpl(tryfirst=True)  # Before -m chooses by these marks.
def pytest_collection_modifyitems(config, items):
    """Leave to `make test-thorough` what is APART, and what needs a browser or its own build."""
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        costly = fixtures & {"needs_chromium", "in_firefox", "project", "rendered", "worked_site"}
        apart = any(item.path.is_relative_to(TESTS / path) for path in APART)
        if (costly or apart) and not item.get_closest_marker("sample"):
            item.add_marker("thorough")
    if config.getoption("hypothesis_profile") == "glance":  # `make quick`: one case of each test.
        items[:] = {item.nodeid.partition("[")[0]: item for item in items}.values()


def unavailable(reason):
    """Skip the test and say why. In CI nothing may be missing, so fail."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def site():
    """The built site: `_build/html`, or the folder named in LINSEP_SITE, such as a preview."""
    folder = Path(os.environ.get("LINSEP_SITE", SITE)).resolve()
    if not (folder / "index.html").exists():
        unavailable(f"There is no site in {folder}. Run `make book` first.")
    return folder


@contextmanager
def served(site, root):
    """The site's address, ending in a slash. It is under a sub-path, as on GitHub Pages."""
    (root / "book").symlink_to(site)
    with serve.in_background(root) as address:
        yield f"{address}/book/"


@pytest.fixture(scope="session")
def site_url(site, tmp_path_factory):
    with served(site, tmp_path_factory.mktemp("served")) as address:
        yield address


@pytest.fixture(scope="session")
def needs_chromium():
    from tools.browser import find_chromium  # The tests of the library need no Playwright.

    try:
        find_chromium()
    except BuildError as error:
        unavailable(str(error))


# Not for the session: Playwright holds the thread's event loop, which kernels need too.
@pytest.fixture(scope="module")
def browser(needs_chromium):
    from playwright.sync_api import expect

    from tools.browser import chromium

    expect.set_options(timeout=60_000)
    with chromium() as running:
        yield running


class Visits:
    """Opens pages, and notes their script errors and their failed or outside requests."""

    def __init__(self, browser):
        self.browser, self.contexts, self.problems = browser, [], []

    def __call__(self, address, **context_options):
        url = address.resolve().as_uri() if isinstance(address, Path) else address
        context = self.browser.new_context(**context_options)
        self.contexts.append(context)
        context.set_default_timeout(120_000)
        context.route(lambda other: urlsplit(other).netloc != urlsplit(url).netloc, self.refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: self.problems.append(f"script error: {error}"))
        page.on("console", self.note_error)  # Files that fail to load are reported here.
        page.goto(url)
        return page

    def refuse(self, route):
        self.problems.append(f"outside request: {route.request.url}")
        route.abort()

    def note_error(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} ({message.location['url']})")


@pytest.fixture
def visit(browser):
    """`visit(url_or_path, **context_options)` gives a page. Its problems fail the test."""
    visits = Visits(browser)
    yield visits
    for context in visits.contexts:
        context.close()
    assert visits.problems == []
