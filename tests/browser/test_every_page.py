"""Every kind of page, as Chromium lays it out."""

import os
import re
from itertools import product

import pytest

from tests.browser.gallery import assert_faultless, for_players, open_page, pages_of, show, unlike
from tests.processes import ROOT
from tui.browser.tab import parting
from tui.languages.words import LANGUAGES

_MISFITS = """() => {
  const found = [];
  const name = (element) => element.outerHTML.slice(0, 100);
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) found.push("the page scrolls sideways");
  for (const control of document.querySelectorAll("button, a, input, select, summary")) {
    const { width, height } = control.getBoundingClientRect();
    if (width && Math.min(width, height) < 43.9) found.push(`${width}x${height} ${name(control)}`);
  }
  const boxes = `.card .wording, .answer, .slot, .choice, .command, .big, .setting, .question,
    .seats .seat, h1, h2`;
  for (const box of document.querySelectorAll(`:is(${boxes}):not(.unseen)`)) {
    if (box.clientWidth && box.scrollWidth > box.clientWidth + 1) found.push(`overflows: ${name(box)}`);
  }
  return found;
}"""
_OUT_OF_VIEW = """() => {
  const foot = document.getElementById("foot").getBoundingClientRect().top;
  const needed = document.querySelectorAll(".prompt, .question, button:is(.answer, .card), .entry, .rating");
  return [...needed].filter((one) => one.getBoundingClientRect().bottom > foot).map((one) => one.textContent);
}"""
_AXE = """async () => {
  // axe can't judge contrast against a gradient, so the page takes the colour of its brightest part.
  document.body.style.background = "color-mix(in srgb, var(--glow) 85%, var(--night))";
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 120)}`));
}"""


# The second is a window of 1280 by 800 at 200%.
@pytest.mark.slow
@pytest.mark.parametrize("size", ["narrow", (640, 400)], ids=str)
def test_nothing_overflows_and_every_target_is_44_px(chromium, size):
    assert_faultless(open_page(chromium, size), unlike(for_players(pages_of("usual", "en"))), _MISFITS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scene", "language"), [*product(("usual", "lasting"), LANGUAGES), ("crowded", "de")]
)
def test_every_page_fits_in_every_language_and_at_a_crowded_table(chromium, scene, language):
    for size in ("narrow", "sideways", "desktop") if language == "de" else ("narrow",):
        assert_faultless(open_page(chromium, size), for_players(pages_of(scene, language)), _MISFITS)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_usual_vote_or_question_needs_no_scrolling_on_a_small_phone(chromium, language):
    asking = re.compile(r"(voting|rating|asking|last_answers|last_guesses).*-(asked|entry)")
    pages = {name: news for name, news in pages_of("usual", language).items() if asking.search(name)}
    assert len(pages) > 8
    assert_faultless(open_page(chromium, "phone"), pages, _OUT_OF_VIEW)


@pytest.mark.slow
@pytest.mark.parametrize(("scene", "language"), [("usual", "en"), ("lasting", "de"), ("crowded", "de")])
def test_the_shared_screen_shows_everything_at_once_in_type_that_can_be_read_from_a_sofa(
    chromium, scene, language
):
    pages = {name: news for name, news in pages_of(scene, language).items() if name.endswith("screen")}
    check = """() => [
      document.getElementById("app").offsetHeight > innerHeight + 1 && "too tall",
      parseFloat(getComputedStyle(document.documentElement).fontSize) < 20 && "too small",
    ].filter(Boolean)"""
    assert_faultless(open_page(chromium, (1920, 1080)), pages if scene == "crowded" else unlike(pages), check)


def test_your_own_pawn_is_picked_out(chromium):
    pages = {name: news for name, news in pages_of("usual", "en").items() if "caractere-truth" in name}
    check = """() => {
      const faces = [...document.querySelectorAll(".pawn .face")];
      const shapes = faces.map((face) => getComputedStyle(face).borderRadius);
      const at = [...document.querySelectorAll(".pawn")].findIndex(
        (pawn) => pawn.dataset.key === document.querySelector(".seat.you").dataset.key);
      return shapes.filter((shape) => shape === shapes[at]).length === 1 ? [] : ["looks like another"];
    }"""
    assert_faultless(open_page(chromium, "phone"), for_players(pages), check)


def with_axe(page):
    path = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed (run npm ci)")
    page.evaluate(path.read_text("utf-8"))
    return page


@pytest.mark.slow
def test_axe_finds_nothing_on_a_phone(chromium):
    page = with_axe(open_page(chromium, "phone"))
    pages = unlike(for_players(pages_of("usual", "en") | pages_of("lasting", "en")))
    assert_faultless(page, pages, _AXE)

    show(page, pages_of("usual", "en")["lobby"])
    page.locator(".opener").click()
    assert not page.evaluate(_AXE)
    show(page, parting("en", "Goodbye.", "/"))
    assert not page.evaluate(_AXE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "theme"), [("phone", "light"), ("desktop", "dark"), ("desktop", "contrast")]
)
def test_axe_finds_nothing_on_any_page_in_any_theme(chromium, size, theme):
    pages = {
        name: {**news, "state": {**news["state"], "theme": theme}}
        for name, news in (pages_of("usual", "en") | unlike(pages_of("lasting", "en"))).items()
        if size == "desktop" or news["state"]["view"] != "screen"
    }
    assert_faultless(
        with_axe(open_page(chromium, size)), unlike(pages) if theme == "contrast" else pages, _AXE
    )
