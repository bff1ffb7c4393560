"""What the script does by itself, given pages by a stand-in for the server."""

import re
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from tests.browser.gallery import open_page, pages_of, show
from tui.browser.transfers import download_pieces

pytestmark = pytest.mark.slow

_COUNT_NOTES = """
window.notes = 0;
window.AudioContext = class extends OfflineAudioContext {
  constructor() { super(1, 1, 8000); }
  get state() { return "running"; }
};
OscillatorNode.prototype.start = () => { notes += 1; };
OscillatorNode.prototype.stop = () => {};
navigator.vibrate = () => { window.buzzed = true; };
"""


def news(name, **state):
    whole = pages_of("usual", "en")[name]
    return {**whole, "state": {**whole["state"], **state}}


@pytest.fixture
def showing(chromium):
    def start(name, **options):
        page = open_page(chromium, "phone", **options)
        # Time stands still, so that how quick a tap is doesn't depend on the machine.
        page.evaluate("() => { window.time = 5000; performance.now = () => time; }")
        show(page, news(name))
        return page

    return start


def sent(page):
    return [message.get("id") or message.get("text") for message in page.evaluate("sent")]


def tap(page, selector, after_ms=1000):
    page.evaluate("ms => { time += ms; }", after_ms)
    page.locator(selector).locator("visible=true").first.click()


def test_an_answer_is_sent_only_once_it_is_confirmed(showing):
    page = showing("caractere-asking-ego-asked")
    tap(page, ".answers li:nth-child(1) button")
    tap(page, ".answers li:nth-child(2) button")
    assert sent(page) == []
    chosen = page.locator(".answer[data-selected]").get_attribute("data-choice")
    tap(page, "[data-sure]")
    assert sent(page) == [chosen]


def test_a_double_tap_makes_one_move_however_quickly_the_server_answers(showing):
    page = showing("lobby-asked")
    tap(page, "[data-choice=add_bot]")
    page.evaluate("feed({ done: true })")
    tap(page, "[data-choice=add_bot]", after_ms=150)
    assert sent(page) == ["add_bot"]
    tap(page, "[data-choice=add_bot]")
    assert sent(page) == ["add_bot", "add_bot"]


def test_a_tap_meant_for_the_page_that_has_just_gone_does_nothing(showing):
    page = showing("profiler-cleared")
    show(page, news("profiler-voting-asked"))
    tap(page, "button.card", after_ms=100)
    assert sent(page) == []
    tap(page, "button.card")
    assert sent(page) == ["vote:1"]


def test_nothing_moves_under_a_finger(showing):
    page = showing("profiler-voting-asked")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.locator("button.card").first.hover()
    page.mouse.down()
    show(page, news("profiler-debrief-good"))
    assert page.locator("button.card").count() == 6
    page.mouse.up()
    page.clock.run_for(100)
    assert page.locator("button.card").count() == 0


def test_the_scale_follows_a_drag(showing):
    page = showing("profiler-rating-asked")
    track = page.locator(".rating .track").bounding_box()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"] + 20)
    page.mouse.down()
    page.mouse.move(0, track["y"] + 90, steps=3)
    page.mouse.up()
    expect(page.locator(".rating .knob")).to_have_text("−5")
    tap(page, "[data-sure]")
    assert sent(page) == ["rate:-5"]


def test_news_leaves_the_text_the_cursor_and_the_scroll_alone(showing):
    page = showing("lobby-asked")
    page.evaluate("scrollTo(0, 200)")
    tap(page, ".opener")
    page.locator(".composer input").press_sequentially("helo")
    page.keyboard.press("ArrowLeft")
    show(page, news("lobby-knock", **news("lobby-asked")["state"]))
    page.keyboard.type("l")
    expect(page.locator(".composer input")).to_have_value("hello")
    assert page.evaluate("scrollY") > 100


def test_the_enter_that_ends_a_composition_sends_nothing(showing):
    page = showing("name-entry")
    page.keyboard.type("sakura")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.dispatchKeyEvent",
        {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229},
    )
    assert sent(page) == []
    page.keyboard.press("Enter")
    assert sent(page) == ["sakura"]


def test_a_refused_line_stays_in_its_field_and_an_accepted_one_goes(showing):
    page = showing("name-entry")
    page.keyboard.type("Ana")
    for happened, left in (("false", "Ana"), ("true", "")):
        page.keyboard.press("Enter")
        page.evaluate(f"feed({{ done: {happened} }})")
        expect(page.locator(".entry input")).to_have_value(left)


def test_a_long_paste_goes_whole_in_pieces_and_one_past_the_limit_is_refused_at_once(showing):
    page = showing("pasting")
    page.evaluate("""() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "A heron\\n".repeat(130000));
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    expect(page.locator("#toast")).to_contain_text("over 1 MB")

    pasted = "Un héron\n" * 5000
    page.keyboard.insert_text(pasted)
    page.evaluate("feed({ done: true })")
    page.wait_for_function("sent.at(-1).last")
    assert b"".join(b64decode(piece["data"]) for piece in page.evaluate("sent")).decode() == pasted


def test_a_big_download_is_put_together_from_its_pieces(showing):
    page, text = showing("home"), "Zoë 😂\n" * 30_000
    pieces = list(download_pieces("scrapbook.html", text))
    assert len(pieces) > 2
    with page.expect_download() as download:
        for piece in pieces:
            show(page, {"download": piece})
    assert download.value.path().read_text("utf-8") == text


def test_a_copy_is_asked_for_during_the_tap(showing):
    page = showing("share")
    page.evaluate(
        "() => { navigator.clipboard.writeText = async (text) => { asked = [event?.type, text]; }; }"
    )
    tap(page, "[data-choice=copy]")
    during, text = page.evaluate("asked")
    assert during == "click"
    assert page.locator(".subject, .text p").first.text_content() in text
    assert not re.search("[A-Z]{6}", text + page.title())


def test_with_no_clipboard_the_text_is_left_selected(showing):
    page = showing("lobby-alone")
    page.evaluate("() => { delete Navigator.prototype.clipboard; document.execCommand = () => false; }")
    tap(page, "[data-copy]")
    expect(page.locator("dialog")).to_be_visible()
    assert page.evaluate("String(getSelection())").startswith("https://play.example.org/")


def test_the_clock_runs_by_itself_from_the_time_left(showing):
    page = showing("profiler-voting-asked")
    page.evaluate("() => { feed({ clock: { left: 65, running: true } }); time += 6000; }")
    expect(page.locator("#clock")).to_have_text("0:59")
    page.evaluate("() => { feed({ clock: { left: 42, running: false } }); time += 6000; feed({}); }")
    expect(page.locator("#clock")).to_have_text("0:42")


def test_a_screen_reader_hears_what_has_changed_and_not_the_rest(showing):
    page = showing("caractere-showing-ego")
    page.evaluate("announcements.replaceChildren()")
    show(page, news("caractere-truth-ego"))
    heard = page.locator("#announcements").text_content()
    assert page.locator(".moment h2").text_content() in heard
    assert page.locator(".answer.true bdi").first.text_content() in heard
    assert page.locator(".asks").text_content() not in heard


@pytest.mark.parametrize(
    ("device", "chosen", "moves"),
    [("no-preference", "", True), ("reduce", "", False), ("no-preference", "less", False)],
)
def test_reduced_motion_turns_every_effect_off(showing, device, chosen, moves):
    page = showing("caractere-asking-ego-asked", reduced_motion=device)
    for name in ("caractere-last_failed", "profiler-debrief-good", "profiler-over"):
        count = "news => { feed(news); return document.getAnimations().length; }"
        assert bool(page.evaluate(count, news(name, motion=chosen, path="/"))) == moves, name
        assert name != "profiler-debrief-good" or bool(page.locator("#confetti i").count()) == moves


def test_sounds_can_be_muted_and_the_turns_alert_is_apart_from_them(showing):
    page = showing("profiler-verdict")
    page.evaluate(f"() => {{ {_COUNT_NOTES} }}")
    page.keyboard.press("Shift")

    def notes_on(name, **state):
        show(page, news(name, **state))
        return page.evaluate("() => { const played = notes; notes = 0; return played; }")

    assert notes_on("profiler-cleared")
    assert not notes_on("profiler-debrief-good", sound=False)
    assert not notes_on("profiler-verdict", sound=False, bell=True)
    assert not page.evaluate("window.buzzed")
    assert notes_on("profiler-voting-asked", sound=False, bell=True)
    assert page.evaluate("window.buzzed")


def test_the_screen_is_kept_awake_in_a_room_and_only_there(showing):
    page = showing("home")
    page.evaluate("""() => { navigator.wakeLock.request = async () => (window.lock = {
      released: false, release() { this.released = true; } }); }""")
    show(page, news("lobby-screen"))
    assert page.evaluate("lock.released") is False
    show(page, news("home"))
    assert page.evaluate("lock.released") is True


def test_a_wake_lock_is_asked_for_during_a_tap_as_safari_demands(showing):
    page = showing("home")
    page.evaluate("""() => { navigator.wakeLock.request = async () => {
      if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
      return (window.lock = { released: false, release() { this.released = true; } });
    }; }""")
    show(page, news("profiler-verdict"))
    assert page.evaluate("window.lock") is None
    page.locator(".moment").click()
    assert page.evaluate("lock.released") is False


def test_the_unread_count_stays_in_its_room(showing):
    page = showing("lobby")
    line = '<p class="remark" data-news="99">Hello</p>'
    page.evaluate("news => feed(news)", {"order": {"lines": ["99"]}, "parts": {"lines": {"99": line}}})
    expect(page.locator("#opener")).to_have_attribute("data-unread", "1")
    show(page, news("caractere-asking-ego-asked"))
    assert page.locator("#lines .remark").count()
    assert page.locator("#opener").get_attribute("data-unread") is None


def test_lines_that_have_gone_are_no_longer_counted_as_unread(showing):
    page = showing("lobby")
    lines = dict.fromkeys(("98", "99"), '<p class="remark">Hello</p>')
    page.evaluate("news => feed(news)", {"order": {"lines": list(lines)}, "parts": {"lines": lines}})
    for left, count in ((["98", "99"], "2"), (["99"], "1"), ([], None)):
        page.evaluate("news => feed(news)", {"state": {}, "order": {"lines": left}})
        assert page.locator("#opener").get_attribute("data-unread") == count


def test_a_page_that_is_told_it_is_old_reloads_itself(showing):
    page = showing("home")
    with page.expect_event("load"):
        page.evaluate("feed({ reload: true })")
