"""The lecture decks: their sources, what they pull from a chapter, and how they look in a room."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.built import document
from tests.conftest import unavailable
from tests.course.lectures import TAUGHT
from tools import BuildError, reference_outputs, slides
from tools.browser import load
from tools.extension.deeper import DEEPER
from tools.rendering import render
from tools.slides import outline
from tools.slides.pdfs import fix_cuts, opened

every_deck = pytest.mark.parametrize("chapter", TAUGHT, ids=lambda page: page.stem)

FAULTS = Path(__file__).with_name("slide_faults.js").read_text("utf-8")
# The least size in pixels of a slide's text, a plot's legend, and a live figure's labels.
FLOORS = {
    (1920, 1080): {"text": 35.9, "plot": 26, "live": 22},
    (1024, 768): {"text": 19.1, "plot": 17, "live": 14},
}
STEPS = "Reveal.getSlides().map(s => [...s.querySelectorAll('.piece, .fragment')].length)"
FIRST_LIVE = "Reveal.getSlides().findIndex(s => s.querySelector('.is-live'))"
PLOT_POINTS = 11.5  # A legend's size in linsep.plots.


def planned(chapter):
    return outline.read(slides.source(chapter.stem).read_text("utf-8"))


@every_deck
def test_a_deck_is_a_lecture(chapter):
    deck = planned(chapter)
    kinds = [re.split("[- ]", label)[0] for slide in deck for label in slide.labels]
    assert kinds.count("q") >= 2
    assert {"live", "proof", "fig"} <= set(kinds)
    assert all(slide.notes for slide in deck)
    assert sum("Confusion:" in slide.notes for slide in deck) >= 2


@every_deck
def test_a_deck_teaches_the_main_line_in_fifty_minutes_and_the_rest_is_spare(chapter):
    lecture = [slide for slide in planned(chapter) if not slide.spare]
    assert 35 <= sum(slide.minutes for slide in lecture) <= 50
    assert lecture[-1].title == "Summary"
    assert planned(chapter)[-1].spare
    labels = [label.removeprefix("proof ") for slide in lecture for label in slide.labels]
    assert any(label.startswith("box-") for label in labels)
    deeper = chapter.read_text("utf-8").partition(f"## {DEEPER}")[2]
    assert set(labels).isdisjoint(re.findall(r"(?:label: |name: |\$\$ \(|\} )([\w-]+)", deeper))


@every_deck
def test_a_decks_own_numbers_are_its_chapters(chapter):
    def numbers(text):
        return set(re.findall(r"\d+\.\d+|\d{2,}", re.sub(r"(?<=\d)(,|\{,\})(?=\d{3})", "", text)))

    known = chapter.read_text("utf-8") + reference_outputs.reference_file(chapter).read_text(
        "utf-8"
    )
    said = " ".join(f"{slide.title} {slide.body} {slide.notes}" for slide in planned(chapter))
    assert numbers(said) - numbers(known) == set()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("> 1 min.\n## Untimed\n> Say hello.", "The notes of 'Untimed'"),
        ("> 1 min.\n## Inline\nSee {{ thm-a }}.\n> 1 min.", "a line of its own"),
        ("> 1 min.\n## Spare: A\n> 1 min.\n## B\n> 1 min.", "'B' follows a spare slide"),
    ],
)
def test_a_slip_in_a_source_is_named(text, cause):
    with pytest.raises(BuildError, match=cause):
        outline.read(text)


CHAPTER = """# Small

:::{prf:theorem} Unproved
:label: thm-unproved

It is so.
:::

:::{prf:theorem} Squares
:label: thm-squares

No square is negative.
:::

:::{prf:proof}
Let $x = 0.5$. By {prf:ref}`thm-unproved`,

$$
x^2 \\ge 0 .
$$

*The rest.* It is alike. MORE
:::
""".replace("MORE", "So on. " * 30)
SOURCES = {
    "01-good": "{{ thm-squares }}\n> 2 min.\n## Why\n{{ proof thm-squares }}",
    "02-renamed": "{{ thm-gone }}",
    "03-unproved": "{{ proof thm-unproved-3 }}",
    "04-still": "{{ live-squeeze }}",
}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A site of small chapters, and the build's warnings. Only the first deck is sound."""
    work, book, decks = (tmp_path_factory.mktemp(name) for name in ("work", "book", "decks"))
    (book / "index.md").write_text("# Book")
    for name, pulls in SOURCES.items():
        own = CHAPTER if name == "01-good" else re.sub(r"thm-\w+", rf"\g<0>-{name[1]}", CHAPTER)
        (book / f"{name}.md").write_text(own)
        (decks / f"{name}.md").write_text(f"> 1 min.\n## What <i>\n{pulls}\n> 3 min.")
    entries = "".join(f"  - file: {name}\n" for name in SOURCES)
    (work / "toc.yml").write_text(f"root: index\noptions: {{numbered: 2}}\nentries:\n{entries}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(slides, "SOURCES", decks)
        warnings = render(work, work / "toc.yml", source=book, parts=["course"], cells="skip")
    return work / "html" / "slides", "\n".join(warnings)


def test_a_label_that_is_not_there_is_a_warning_which_stops_the_build(small):
    folder, warnings = small
    assert "02-renamed.md: The chapter has no label thm-gone." in warnings
    assert "03-unproved.md: No proof follows thm-unproved-3." in warnings
    assert "04-still.md: The chapter has no label live-squeeze." in warnings
    assert [deck.stem for deck in folder.iterdir()] == ["01-good"]


def test_a_deck_has_the_chapters_words_and_numbers_and_a_proof_in_steps(small):
    deck = document(small[0], "01-good")
    words = [" ".join(part.text.split()) for part in deck.select("h2, .stated p, .step")]
    assert words[:7] == [
        "What <i>",
        "Theorem 1.2 Squares",
        "No square is negative.",
        "Why",
        "Let x = 0.5.",
        r"By Theorem 1.1, x^2 \ge 0 .",
        "The rest. It is alike.",
    ]
    assert "3 min, from minute 3." in deck.select("aside.notes")[-1].text


def faults(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("Reveal.layout()")
    return page.evaluate(FAULTS, FLOORS[size] | {"plotPoints": PLOT_POINTS})


def test_a_long_proof_goes_on_to_more_slides_and_is_revealed_by_steps(small, browser):
    with opened(browser, small[0] / "01-good.html", "#/2") as page:
        shown = page.locator(".present .step").filter(visible=True)
        assert shown.count() == 1
        page.keyboard.press("Space")
        shown.nth(1).wait_for()
        assert shown.count() == 2
        assert page.locator(".step").count() == 33
        assert page.locator(".is-continued").count() >= 2
        assert faults(page, (1024, 768)) == []


def test_once_its_cuts_are_fixed_a_deck_is_not_measured_again(small, browser, tmp_path):
    deck = shutil.copytree(small[0].parent, tmp_path / "site") / "slides" / "01-good.html"
    with opened(browser, deck) as page:
        fix_cuts(deck, page)
        steps = page.evaluate(STEPS)
    with (tmp_path / "site" / "_static" / "deck.css").open("a") as styles:
        styles.write(".step { font-size: 4rem }")  # As if another browser set the type wider.
    with opened(browser, deck) as page:
        assert page.evaluate(STEPS) == steps


def test_the_overview_shows_the_slides(small, browser):
    with opened(browser, small[0] / "01-good.html") as page:
        page.keyboard.press("Escape")
        expect(page.locator(".overview .sheet").nth(1)).to_be_visible()
        expect(page.locator(".overview .step").nth(1)).to_be_visible()


def test_the_check_of_a_slide_sees_overflow_and_small_type(small, browser):
    with opened(browser, small[0] / "01-good.html") as page:
        page.add_style_tag(content=".stated p { height: 99rem } .step { font-size: 2rem }")
        found = " ".join(faults(page, (1920, 1080)))
    assert "p overflows" in found
    assert "text at 30.0px" in found


def built_deck(site, chapter):
    if not (site / "slides").exists():
        unavailable("The site has no slides. Run `make course` first.")
    return site / "slides" / f"{chapter.stem}.html"


@every_deck
def test_the_slides_fit_are_legible_and_are_the_same_at_any_size(site, browser, chapter):
    deck = built_deck(site, chapter)
    with opened(browser, deck) as page:
        assert [(size, fault) for size in FLOORS for fault in faults(page, size)] == []
        assert page.locator(".linsep-live:not([data-ready])").count() == 0
        steps = page.evaluate(STEPS)
    with browser.new_page(viewport={"width": 700, "height": 520}) as page:  # As the speaker's.
        load(page, deck.as_uri())
        assert page.evaluate(STEPS) == steps
    if (site / "pdf").exists():
        assert len(PdfReader(deck.with_suffix(".pdf")).pages) == len(steps)
        assert "<html data-cuts=" in deck.read_text("utf-8")
        assert document(site, chapter.stem).select(f".routes [href='slides/{deck.name}']")


def test_a_live_figure_can_be_dragged_and_then_the_keys_turn_the_slides(site, browser):
    with opened(browser, built_deck(site, TAUGHT[0])) as page:
        index = page.evaluate(FIRST_LIVE)
        page.evaluate(f"Reveal.slide({index})")
        figure = page.locator(".present .linsep-live")
        before = figure.get_attribute("data-state")
        figure.locator(".ll-handle").first.drag_to(figure.locator(".ll-panel").last, force=True)
        assert figure.get_attribute("data-state") != before
        page.wait_for_function("document.activeElement === document.body")
        page.keyboard.press("ArrowRight")
        assert page.evaluate("Reveal.getIndices().h") == index + 1


def test_the_speakers_window_shows_the_notes(site, browser):
    with opened(browser, built_deck(site, TAUGHT[0])) as page:
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        notes = popup.value.locator(".speaker-controls-notes .value")
        notes.get_by_text("from minute 0").wait_for(timeout=120_000)
        assert planned(TAUGHT[0])[0].notes[:12] in notes.inner_text()


def test_the_speakers_window_opens_at_the_present_step(site, browser):
    with opened(browser, built_deck(site, TAUGHT[0])) as page:
        index = page.evaluate("Reveal.getSlides().findIndex((s) => s.querySelector('.fragment'))")
        page.evaluate(f"Reveal.slide({index}, 0, 0)")
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        preview = popup.value.frame_locator("#current-slide iframe")
        expect(preview.locator(".present .fragment.visible")).to_have_count(1, timeout=120_000)
        assert page.evaluate("Reveal.getIndices().f") == 0
        popup.value.keyboard.press("ArrowRight")
        page.wait_for_function("Reveal.getIndices().f === 1")


def test_a_live_figure_is_the_same_in_the_room_and_in_the_speakers_window(site, browser):
    with opened(browser, built_deck(site, TAUGHT[0])) as page:
        page.evaluate(f"Reveal.slide({FIRST_LIVE})")
        room = page.locator(".present .linsep-live")
        states = [room.get_attribute("data-state")]

        with page.expect_popup() as popup:
            room.locator(".ll-handle").first.press("ArrowRight")  # Before the window is there.
            page.keyboard.press("s")
        own = popup.value.frame_locator("#current-slide iframe").locator(".present .linsep-live")
        states.append(room.get_attribute("data-state"))
        expect(own).to_have_attribute("data-state", states[-1], timeout=120_000)
        for moved, following in [(own, room), (room, own)]:
            moved.locator(".ll-handle").first.press("ArrowRight")
            states.append(moved.get_attribute("data-state"))
            expect(following).to_have_attribute("data-state", states[-1], timeout=120_000)
        assert len(set(states)) == 4
