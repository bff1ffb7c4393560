"""A phone with Safari's engine: WebKitGTK, driven over WebDriver on a virtual display."""

import json
import re
import subprocess
from contextlib import ExitStack, suppress
from urllib.request import ProxyHandler, Request, build_opener

from tests.browser.phone import SETTLED, UNHURRIED, Phone
from tests.processes import PATIENCE, environment, need, until

_FIRST_VISIBLE = "return [...document.querySelectorAll(arguments[0])].find((one) => one.offsetParent) ?? null"


class WebKitPhone(Phone):
    def __init__(self, address, name, port, home):
        self.name, self.language = name, "en"
        self._url, self._stack = f"http://127.0.0.1:{port}", ExitStack()
        driver, xvfb = need("WebKitWebDriver", "webkit2gtk-driver"), need("Xvfb", "xvfb")
        display = self._start([xvfb, "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE)
        variables = environment(DISPLAY=f":{int(display.stdout.readline())}", HOME=str(home), no_proxy="*")
        self._start([driver, f"--port={port}", "--host=127.0.0.1"], env=variables)
        until(self._is_listening, lambda: "WebKitWebDriver did not start")
        session = self._call("/session", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self._url += f"/session/{session['sessionId']}"
        self._stack.callback(self._call, "", "DELETE")
        self.goes_to(address)

    def close(self):
        self._stack.close()

    def _start(self, command, **options):
        process = self._stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        self._stack.callback(process.terminate)
        return process

    def _is_listening(self):
        with suppress(OSError):
            return self._call("/status", "GET")

    def _call(self, path, method="POST", **body):
        request = Request(
            self._url + path, json.dumps(body).encode() if method == "POST" else None, method=method
        )
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return json.load(answer)["value"]

    def run(self, script, *arguments):
        return self._call("/execute/sync", script=script, args=arguments)

    def _find(self, selector):
        until(lambda: self.run(_FIRST_VISIBLE, selector), lambda: f"no {selector} in {self.text_of('body')}")
        self.run(
            "arguments[0].scrollIntoView({ block: 'center' })", found := self.run(_FIRST_VISIBLE, selector)
        )
        return f"/element/{next(iter(found.values()))}"

    @property
    def address(self):
        return self.run("return location.href")

    def goes_to(self, address):
        self._call("/url", url="about:blank")
        self._call("/url", url=address)
        self.run(UNHURRIED)

    def reloads(self):
        self._call("/refresh")
        self.run(UNHURRIED)

    def loses_cookies(self):
        self.run("sessionStorage.clear()")
        self._call("/cookie", "DELETE")

    def opens_new_tab(self, address):
        """In place of this one."""
        handle = self._call("/window/new", type="tab")["handle"]
        self._call("/window", "DELETE")
        self._call("/window", handle=handle)
        self.goes_to(address)

    def stored(self):
        return self.run("return JSON.stringify(sessionStorage)")

    def text_of(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def reads(self, text, within="#table"):
        wanted = text if isinstance(text, re.Pattern) else re.compile(re.escape(text))
        until(lambda: wanted.search(self.text_of(within)), lambda: f"no {text} in {self.text_of('body')}")

    def settle(self):
        self.run(f"return ({SETTLED})(arguments[0])", PATIENCE)

    def touch(self, selector):
        self.settle()
        self._call(f"{self._find(selector)}/click")
        self.settle()

    def enter(self, text, field=".entry input[name=text]"):
        self.settle()
        self._call(f"{self._find(field)}/value", text=text + "\ue007")
        self.settle()
