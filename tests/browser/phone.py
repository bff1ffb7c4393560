"""Someone with a phone, who can only see and touch what is on its screen."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.e2e.wording import pattern
from tests.processes import PATIENCE, until

expect.set_options(timeout=PATIENCE * 1000)

# A test taps faster than any person means to, which the script would take for double taps.
UNHURRIED = """
const now = performance.now.bind(performance);
let waited = 0;
performance.now = () => now() + waited;
addEventListener("pointerdown", () => { waited += 400; }, true);
"""
# Quicker than Playwright's own waiting, which backs off.
SETTLED = """async (seconds) => {
  const deadline = Date.now() + 1000 * seconds;
  while (!document.documentElement.matches("[data-page]:not([data-busy], [data-offline])")) {
    if (Date.now() > deadline) throw new Error(`No answer came to:\\n${document.body.innerText}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}"""
_SCREEN = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


class Phone:
    def __init__(self, browser, address, name, language="en", **options):
        self.name, self.language, self.faults = name, language, []
        options = {**_SCREEN, "locale": language, "reduced_motion": "reduce", **options}
        self.page = page = browser.new_context(**options).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.add_init_script(UNHURRIED)
        own = urlsplit(address).netloc
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on(
            "console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text)
        )
        page.on("request", lambda asked: own in asked.url or self.faults.append(asked.url))
        page.goto(address)

    @property
    def code(self):
        return self.address.rpartition("/")[2]

    @property
    def address(self):
        return self.page.evaluate("location.href")

    def goes_to(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)

    def reloads(self):
        self.page.reload()

    def loses_cookies(self):
        self.page.evaluate("sessionStorage.clear()")
        self.page.context.clear_cookies()

    def opens_new_tab(self, address):
        """In place of this one."""
        old, self.page = self.page, self.page.context.new_page()
        old.close()
        self.page.goto(address)

    def stored(self):
        return self.page.evaluate("JSON.stringify(sessionStorage)")

    def text_of(self, selector):
        return self.page.locator(selector).first.text_content()

    def reads(self, text, within="#table"):
        expect(self.page.locator(within)).to_contain_text(text)

    def sees(self, key, within="#table", **params):
        self.reads(re.compile(pattern(key, self.language, **params), re.IGNORECASE), within)

    def settle(self):
        """Until the last request has been answered."""
        self.page.evaluate(SETTLED, PATIENCE)

    def touch(self, selector, **where):
        self.settle()
        self.page.locator(selector).locator("visible=true").first.tap(**where)
        self.settle()

    def tap(self, *choice_ids):
        for choice_id in choice_ids:
            self.touch(f'button[data-choice="{choice_id}"]')

    def confirm(self):
        self.touch("[data-sure]")

    def set(self, setting, value):
        choice_id = f"{setting}={value}"
        control = self.page.locator(f'select[data-choice="{setting}"], button[data-choice="{choice_id}"]')
        if control.evaluate("control => control.matches('select')"):
            control.select_option(choice_id)
            self.settle()
        else:
            self.tap(choice_id)

    def enter(self, text, field=".entry input[name=text]"):
        self.settle()
        self.page.locator(field).fill(text)
        self.page.keyboard.press("Enter")
        self.settle()

    def gives_name(self):
        self.enter(self.name)
        return self

    def opens_room(self):
        self.gives_name().tap("new_room")
        until(lambda: re.search("/[A-Z]{6}$", self.address), lambda: self.text_of("body"))
        return self

    def starts_card(self, sort):
        self.tap("cards", "write", f"write:{sort}")

    def rates(self, value):
        width = self.page.locator(".rating .track").bounding_box()["width"]
        self.touch(".rating .track", position={"x": (value + 5.5) / 11 * width, "y": 25})
        self.confirm()

    def answers(self, number):
        self.touch(f".answers li:nth-child({number}) button")
        self.confirm()
