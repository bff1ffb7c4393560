"""What matters is in view, and uncovered, on the smallest screens and at the largest tables."""

import re

import pytest
from playwright.sync_api import expect

from decks.library import load_library
from tests.browser.gallery import assert_faultless, open_page, pages_of, show
from tui.browser.drawing import draw
from tui.languages.words import Words
from tui.model.people import Person
from tui.model.talk import Remark

pytestmark = pytest.mark.slow

# The narrowest phone, two with their bars showing, one on its side, and a window of 1280 by 720 at 200%.
SMALL_SCREENS = [(320, 568), (375, 553), (360, 560), (844, 340), (640, 360)]

_HIDDEN = """() => {
  const found = [];
  const isCovered = (element, x, y) => !element.contains(document.elementFromPoint(x, y));
  const needed = `#lead .prompt, .question, .moment, .rating, .entry input, .spotlight,
    .slots:first-child .tally, .ladder .verdict,
    .answer.true, .cards:not(.described) .card .title, .answers:not(.many) button, .tip,
    .lesson summary, .tabs, #status .status, .mains .big, .waits > .big,
    [data-choice="lift_curtain"]:not([data-sure]), [data-choice="pass_to"],
    [data-choice="give_up"]:not([data-sure])`;
  for (const element of document.querySelectorAll(needed)) {
    const { left, right, top, bottom, height } = element.getBoundingClientRect();
    // Whoever has opened a field to write in has already seen the result.
    if (document.querySelector(".entry") && element.matches(".moment, .spotlight")) continue;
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
    fullest = re.compile("-ten|run-off|split|asking-ego|scored-ego|truth-melo|debrief|over")
    pages = {name: news for name, news in at_the_table("crowded").items() if fullest.search(name)}
    assert_faultless(open_page(chromium, size), pages, _ALL_FAULTS)


@pytest.mark.parametrize("scene", ["usual", "lasting", "crowded"])
@pytest.mark.parametrize("size", SMALL_SCREENS, ids=str)
def test_every_page_keeps_the_prompt_the_main_button_and_the_result_in_view(chromium, size, scene):
    assert_faultless(open_page(chromium, size), at_the_table(scene), _ALL_FAULTS)


def all_in_view(selector):
    return f"""() => {{
      const needed = [...document.querySelectorAll(`{selector}`)];
      const foot = document.getElementById("foot");
      const limit = (one) => (foot.contains(one) ? innerHeight : foot.getBoundingClientRect().top);
      const hidden = needed.filter((one) => one.getBoundingClientRect().bottom > limit(one) + 1);
      return needed.length ? hidden.map((one) => one.textContent) : ["nothing matches"];
    }}"""


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("size", ["narrow", "phone"])
def test_away_from_the_table_the_prompt_and_what_answers_it_are_in_view(chromium, size, language):
    # These are lists to read, whose choices follow them.
    lists = ("daily-open-card", "daily-closed-card")
    pages = pages_of("usual", language) | pages_of("lasting", language)
    pages = {name: one for name, one in pages.items() if one["state"]["view"] == "page" and name not in lists}
    needed = (
        "h1, .prompt, .entry, .choice:first-child, .choice.main, .invitation, .row, .mains, #dock .command"
    )
    assert_faultless(open_page(chromium, size), pages, all_in_view(needed))


@pytest.mark.parametrize(
    ("scene", "names", "needed"),
    [
        ("usual", "^home|^linking$|^history", "#main button, .mains, .command"),
        ("usual", "^daily-(?!off)", "#main button:not(.quiet *), .mains, #dock .command"),
        ("usual", "profiler-dealing-asked", ".prompt, .card"),
        ("usual", "(profiler|caractere)-over$", ".awards li:first-child"),
        ("usual", "lobby-alone", ".tiles, [data-choice=add_bot]"),
        ("lasting", "^home|full-scrapbook|invitation-to-post|way-back-made", "#main button, #dock .command"),
        ("lasting", "curtain-with-two", "#main [data-choice=lift_curtain], [data-choice=pass_to]"),
        ("lasting", "^standings", '[data-choice^="period:"]'),
        ("lasting", "daily-second-week$", ".moment, .prompt, .status, #dock .command"),
        ("lasting", "kept-moments", ".command"),
        ("lasting", "named-lobby", ".write-one"),
        ("lasting", "work-style|lobby-with", ".tiles, .row, .outlook, .at-the-door"),
        ("lasting", "^review(?!.*screen)", "#lead > *"),
    ],
)
@pytest.mark.parametrize("size", ["narrow", "phone"])
def test_what_a_page_is_for_needs_no_scrolling_on_a_small_phone(chromium, size, scene, names, needed):
    pages = {name: news for name, news in pages_of(scene, "de").items() if re.search(names, name)}
    assert_faultless(open_page(chromium, size), pages, all_in_view(needed))


def tops(page, selector):
    return page.locator(selector).evaluate_all("all => all.map((one) => one.getBoundingClientRect().top)")


def test_the_daily_results_keep_one_row_of_buttons_over_the_tabs(chromium):
    page = small_phone(chromium, "daily-second-week", "lasting")
    assert len(set(tops(page, "#dock .command"))) == 1
    assert page.locator("#below [data-choice=daily_settings]").count() == 1


def test_the_shelves_keep_to_one_row_that_stays_put(chromium):
    names = ("questions", "no-cards-of-ours", "cards-found")
    pages = [small_phone(chromium, name, "lasting") for name in names]
    assert len({top for page in pages for top in tops(page, ".row button:visible")}) == 1
    for page in pages:
        assert page.locator(".row > div").evaluate("row => row.scrollWidth <= row.clientWidth")


def test_on_a_shared_screen_the_way_in_stands_beside_todays_card(chromium):
    page = open_page(chromium, "television")
    show(page, pages_of("lasting", "de")["daily-second-week-screen"])
    card, code = (page.locator(selector).bounding_box() for selector in (".question", ".qr"))
    assert card["x"] + card["width"] < code["x"] and card["y"] < code["y"]


def test_every_line_of_the_menus_has_an_icon(chromium):
    pages = pages_of("usual", "de") | pages_of("lasting", "de")
    names = ("menu", "you", "this_room", "borrowed", "guarded-room")
    menus = {name: pages[name] for name in (*names, "another-member", "one-who-left", "posts-on")}
    check = "() => [...document.querySelectorAll('.choice:not(:has(.emoji))')].map((one) => one.textContent)"
    assert_faultless(open_page(chromium, "narrow"), menus, check)


def test_an_empty_list_says_so_in_the_middle_of_the_page(chromium):
    expect(small_phone(chromium, "moments", "usual").locator(".text p")).to_have_css("text-align", "center")


def test_in_high_contrast_a_bar_is_brighter_than_its_track(chromium):
    page, news = open_page(chromium, "phone"), pages_of("lasting", "de")["standings"]
    show(page, {**news, "state": {**news["state"], "theme": "contrast"}})
    expect(page.locator(".bars .meter").first).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_players_are_listed_one_under_another_as_the_prompt_says(chromium):
    page = small_phone(chromium, "players-after-keeping-out", "lasting")
    assert page.locator(".choice").count() == len(set(tops(page, ".choice"))) == 5


def small_phone(chromium, name, scene="crowded"):
    page = open_page(chromium, (360, 560))
    show(page, pages_of(scene, "de")[name])
    return page


def add(page, region, html):
    page.evaluate("news => feed(news)", {"order": {region: ["new"]}, "parts": {region: {"new": html}}})


def test_the_button_that_closes_a_vote_covers_no_card_and_moves_none(chromium):
    page = small_phone(chromium, "profiler-voting-ten-asked")
    foot, last_card = (page.locator(selector).last.bounding_box() for selector in ("#foot", ".cards li"))
    show(page, pages_of("crowded", "de")["split-vote"])
    assert page.locator("[data-choice=call]").bounding_box()["y"] >= foot["y"]
    assert foot["y"] >= last_card["y"] + last_card["height"]


def test_in_a_run_off_the_other_cards_do_not_look_votable(chromium):
    page = small_phone(chromium, "run-off")
    fills = "cards => [...new Set(cards.map((card) => getComputedStyle(card).backgroundColor))]"
    assert page.locator("button.card").count() == 2
    assert page.locator("button.card").evaluate_all(fills) == ["rgb(255, 245, 225)"]
    assert page.locator("div.card:not(.out)").evaluate_all(fills) == ["rgba(0, 0, 0, 0)"]


def test_the_scroll_stays_put_through_a_reveal(chromium):
    page = small_phone(chromium, "caractere-truth-ego")
    scrolled = page.evaluate("() => { scrollTo(0, 20); return scrollY; }")
    show(page, pages_of("crowded", "de")["caractere-scored-ego"])
    assert page.evaluate("scrollY") == scrolled > 0


@pytest.mark.parametrize("size", [(360, 560), (844, 340)], ids=str)
def test_with_twenty_people_the_chat_has_room_and_says_that_a_ballot_waits(chromium, size):
    page = open_page(chromium, size)
    show(page, pages_of("crowded", "de")["caractere-ballot-ego-asked"])
    page.locator(".opener").click()
    assert page.locator("#lines").bounding_box()["height"] > 200
    expect(page.locator("#due")).to_contain_text(page.locator(".prompt").text_content())
    page.locator("#due button").press("Enter")
    expect(page.locator("#side")).to_be_hidden()


def test_a_bots_longest_advice_is_shown_whole_and_covers_no_card(chromium):
    page = small_phone(chromium, "profiler-voting-ten-asked")
    cards = [card for deck in load_library(None).decks for card in deck.cards]
    card, phrase = (
        max((one.text["de"] for one in cards if one.kind == kind), key=len)
        for kind in ("characters", "phrases")
    )
    advice = Words("de")("profiler.bot.close", card=card, phrase=phrase, value="+5")
    add(page, "lines", draw("remark", "de", Remark(999, Person("1", "Lola", "L", 0), "Lola (Bot)", advice)))
    assert page.locator("#preview .remark").evaluate("line => line.scrollHeight <= line.clientHeight")
    clear_of_the_cards = """() => {
      const { top, bottom } = document.querySelector("#preview .remark").getBoundingClientRect();
      const cards = document.querySelector(".cards").getBoundingClientRect();
      return top >= cards.bottom || bottom <= cards.top;
    }"""
    assert page.evaluate(clear_of_the_cards)


def test_right_to_left_names_keep_their_places_in_a_list(chromium):
    page = small_phone(chromium, "lobby")
    words = Words("de", names={"1": "ليلى", "2": "דוד", "3": "Bo"})
    add(page, "lead", draw("status", "de", words.listed(map(words.name, "123"))))
    line = page.locator("#lead .status")
    lefts = line.evaluate("""({ firstChild: text }) => ["ل", "ד", "B"].map((letter) => {
      const range = new Range();
      range.setStart(text, text.data.indexOf(letter));
      range.setEnd(text, text.data.indexOf(letter) + 1);
      return range.getBoundingClientRect().left;
    })""")
    assert lefts == sorted(lefts)
