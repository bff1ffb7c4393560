"""Every kind of page in Chromium, fed to the real script through a stand-in for its socket.

To look at them all: python -m tests.browser.gallery FOLDER [--scene crowded] [--language de] [NAME...]
"""

import argparse
import json
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.processes import need
from tests.tui.browser.scenes import SCENES, every_page
from tui.browser import document
from tui.browser.tab import Tab

SIZES = {
    "phone": (375, 667),
    "narrow": (320, 568),
    "sideways": (667, 375),
    "desktop": (1280, 800),
    "television": (1280, 720),
}
# No request leaves the browser: each is answered by `_serve`.
_ORIGIN = "http://localhost"
_SOCKET = """
window.sent = [];
window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  constructor() { window.feed = (news) => this.onmessage({ data: JSON.stringify(news) }); }
  send(text) { text.includes('"ping"') ? setTimeout(feed, 0, { pong: true }) : sent.push(JSON.parse(text)); }
  close() {}
};
"""


@contextmanager
def open_chromium():
    path = need("chromium", "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


def first_news(visitor):
    visitor.flow.stale()
    visitor.flow.message = ""
    return {"clock": {"left": None}, **Tab(visitor.flow).news(0)}


def without_event_loop(function):
    """Playwright keeps an event loop running in this thread, and the hub in this process needs none."""

    def in_a_thread(*arguments):
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(function, *arguments).result()

    return in_a_thread


@cache
@without_event_loop
def pages_of(scene="usual", language="en"):
    """By each page's name, the message that shows it whole."""
    with tempfile.TemporaryDirectory() as folder:
        return {name: first_news(visitor) for name, visitor in every_page(Path(folder), scene, language)}


def _serve(route):
    name = route.request.url.rpartition("/")[2]
    kind, body = document.assets().get(name, ("text/html", document.document("en")))
    route.fulfill(content_type=f"{kind}; charset=utf-8", body=body)


def open_page(browser, size, **options):
    """A page to `show` things on."""
    width, height = SIZES.get(size, size)
    options = {"color_scheme": "dark", "reduced_motion": "reduce", **options}
    page = browser.new_page(viewport={"width": width, "height": height}, **options)
    page.route("**/*", _serve)
    page.add_init_script(_SOCKET)
    page.goto(_ORIGIN)
    # Or the script would give up on its socket while the pages are being collected.
    page.evaluate("feed({ pong: true })")
    return page


def show(page, news):
    # The address bar is left alone, since browsers ration its changes.
    state = {**news["state"], "path": "/", "back": False} if "state" in news else {}
    page.evaluate(
        "news => { feed(news); document.getElementById('preview').replaceChildren(); }",
        {**news, "state": state} if state else news,
    )


def assert_faultless(page, pages, check):
    """`check` is a script that lists the faults of the page that is showing."""
    assert pages
    found = []
    for name, news in pages.items():
        show(page, news)
        if faults := page.evaluate(check):
            found.append(f"{name}: {'; '.join(faults)}")
    assert not found, "\n".join([str(page.viewport_size), *found])


def for_players(pages):
    return {name: news for name, news in pages.items() if news["state"]["view"] != "screen"}


def unlike(pages):
    """Those that have some class of element that no earlier page has."""
    seen, kept = set(), {}
    for name, news in pages.items():
        classes = {(news["state"]["view"] == "screen", *found) for found in _classes(json.dumps(news))}
        if classes - seen:
            kept[name] = news
        seen |= classes
    return kept


def _classes(markup):
    return re.findall(r'<(\w+) class=\\"((?!face|remark|cards)[a-z -]+)', markup)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=[""], help="patterns of the pages to take")
    parser.add_argument("--scene", choices=SCENES, default="usual")
    parser.add_argument("--language", default="en")
    parser.add_argument("--sizes", default="phone,desktop,television")
    parser.add_argument("--themes", default="dark,light")
    arguments = parser.parse_intermixed_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    pages = pages_of(arguments.scene, arguments.language)
    with open_chromium() as browser:
        for size in arguments.sizes.split(","):
            for theme in arguments.themes.split(","):
                page = open_page(browser, size, color_scheme=theme)
                for at, (name, news) in enumerate(pages.items()):
                    suits = (news["state"]["view"] == "screen") == (size == "television")
                    if suits and any(re.search(pattern, name) for pattern in arguments.names):
                        show(page, news)
                        page.screenshot(path=arguments.folder / f"{size}-{theme}-{at:03}-{name}.png")
                page.close()


if __name__ == "__main__":
    main()
