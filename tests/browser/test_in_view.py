"""What matters is in view, and uncovered, on the smallest screens and at the largest tables."""

import re

import pytest

from tests.browser.gallery import assert_faultless, open_page, pages_of

# Two phones with the browser's bars showing, one on its side, and a window of 1280 by 720 at 200%.
SMALL_SCREENS = [(375, 553), (360, 560), (844, 340), (640, 360)]

_HIDDEN = """() => {
  const found = [];
  const isCovered = (element, x, y) => !element.contains(document.elementFromPoint(x, y));
  const needed = `#lead .prompt, .question, .moment, .rating, .entry input, .spotlight,
    .slots:first-child .tally, .ladder .verdict,
    .answer.true, .cards:not(.described) .card .title, .answers:not(.many) button, .tip,
    .lesson summary, .mains .big, .waits > .big`;
  for (const element of document.querySelectorAll(needed)) {
    const { left, right, top, bottom, height } = element.getBoundingClientRect();
    const box = element.closest(".cards li") ?? element;
    const hidden = !height || [top + 2, bottom - 2].some((y) => isCovered(box, (left + right) / 2, y));
    if (hidden) found.push(`${element.className}, down to ${Math.round(bottom)}`);
  }
  return found;
}"""
_BROKEN_WORDS = """() => {
  const found = [];
  const texts = "#main :is(.title, .name, .said bdi, .names .label, h2 bdi)";
  for (const element of document.querySelectorAll(texts)) {
    const text = element.firstChild;
    for (const word of text.data.matchAll(/[\\p{Script=Latin}]+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const tops = [...range.getClientRects()].map((piece) => piece.top);
      if (Math.max(...tops) - Math.min(...tops) > 5) found.push(`${word[0]} is broken`);
    }
  }
  return found;
}"""
_PAWNS_OVERLAP = """() => {
  const boxes = [...document.querySelectorAll(".pawn")].map((pawn) => pawn.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.some((a, at) => boxes.slice(0, at).some((b) => meet(a, b))) ? ["pawns overlap"] : [];
}"""
_ALL_FAULTS = f"() => [{_HIDDEN}, {_BROKEN_WORDS}, {_PAWNS_OVERLAP}].flatMap((check) => check())"


def at_the_table(scene):
    return {name: news for name, news in pages_of(scene, "de").items() if news["state"]["view"] == "table"}


@pytest.mark.parametrize("size", [(360, 560), (844, 340)], ids=str)
def test_the_fullest_pages_keep_the_prompt_the_main_button_and_the_result_in_view(chromium, size):
    fullest = re.compile("-ten|asking-ego|scored-ego|truth-melo|debrief|over")
    pages = {name: news for name, news in at_the_table("crowded").items() if fullest.search(name)}
    assert_faultless(open_page(chromium, size), pages, _ALL_FAULTS)


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["usual", "crowded"])
@pytest.mark.parametrize("size", SMALL_SCREENS, ids=str)
def test_every_page_keeps_the_prompt_the_main_button_and_the_result_in_view(chromium, size, scene):
    assert_faultless(open_page(chromium, size), at_the_table(scene), _ALL_FAULTS)
