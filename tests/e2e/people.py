"""People at real terminals. One script can play either kind, since they differ only in how they type."""

import re
from contextlib import contextmanager

from engine.room.settings import GAME
from tests.e2e.wording import pattern, wrapped
from tests.processes import Terminal, until
from tui.languages.words import Words


class AtScreen:
    """At the full screen."""

    def __init__(self, terminal, name="Ana", language="en"):
        self.terminal, self.name, self.language = terminal, name, language
        self.t = Words(language)

    @property
    def text(self):
        return self.terminal.text

    def shows(self, key, **params):
        return re.search(pattern(key, self.language, **params), self.text)

    def finds(self, regex, what=""):
        return until(
            lambda: re.search(regex, self.text),
            lambda: f"{self.name} never saw {what or regex}\n{self.text}",
            Terminal.pump,
        )

    def reads(self, text):
        return self.finds(wrapped(text), text)

    def sees(self, key, **params):
        return self.finds(pattern(key, self.language, **params), f"{key} {params}")

    def stops_seeing(self, key, **params):
        self.terminal.until(lambda: not self.shows(key, **params))

    def press(self, *keys):
        """Keys that act at once."""
        self.terminal.type("".join(keys))

    def enter(self, text=""):
        """A text, a move that needs confirming, or Enter alone."""
        self.terminal.type(f"{text}\r")

    def back(self):
        # Backspace, since two Escs in a row can be read as one.
        self.terminal.type("\x7f")

    def say(self, text):
        self.terminal.type(f"t{text}\r\x1b")
        self.reads(text)
        self.sees("key.menu")

    def pick(self, key, **params):
        """A numbered choice, by its label."""
        self.press(self.finds(rf"(\d)\.? +{pattern(key, self.language, **params)}")[1])

    def asks_for_time(self):
        self.sees("key.challenge")
        self.press("x")

    def gives_name(self):
        self.sees("door.name")
        self.enter(self.name)
        return self

    def answers(self, typed, key, /, **params):
        self.sees(key, **params)
        self.enter(typed)


class InPlain(AtScreen):
    """In plain mode, where all that counts is what has been said since they last typed."""

    _since = 0

    @property
    def text(self):
        return self.terminal.raw[self._since :].decode(errors="replace").replace("\r", "")

    def enter(self, text=""):
        Terminal.pump()
        self._since = len(self.terminal.raw)
        self.terminal.type(f"{text}\r")

    def press(self, *keys):
        for key in keys:
            self.enter(key)

    def pick(self, key, **params):
        # Only news is read out, and this choice may be old.
        self.enter("/look")
        super().pick(key, **params)

    def asks_for_time(self):
        """Plain mode does so by itself."""

    def back(self):
        self.enter("/back")

    def say(self, text):
        self.enter(f"/say {text}")
        self.sees("plain.says", name=self.name, text=text)


def connect(server, name, code="game", language="en"):
    terminal = server.ssh(code, LANG={"en": "en_GB.UTF-8", "fr": "fr_FR.UTF-8"}[language])
    return AtScreen(terminal, name, language).gives_name()


def open_room(host):
    """The new room's code."""
    host.sees("home.hello", name=host.name)
    host.press("n")
    return host.finds(r"\b([A-Z]{6})@127")[1]


def join(server, code, *names, to_see="lobby.title", **options):
    """One after another, so that they sit in this order."""
    people = []
    for name in names:
        people.append(connect(server, name, code, **options))
        people[-1].sees(to_see)
    return people


def gather(server, *names):
    host = connect(server, names[0])
    host.code = open_room(host)
    return [host, *join(server, host.code, *names[1:])]


@contextmanager
def more_settings(host):
    host.pick("lobby.more")
    host.sees("lobby.seats")
    yield
    host.back()
    host.sees("setting.style.label")


def use_only_the_test_deck(host):
    with more_settings(host):
        count = int(host.sees("lobby.decks", all=re.compile(r"(\d+)"))[1])
        host.pick("lobby.decks")
        host.sees("cards.decks_prompt")
        host.press(*map(str, range(1, count + 1)))
        host.back()
        host.sees("lobby.decks", chosen=1)


def change(host, setting, *values):
    """Steps a setting of the lobby through these values."""
    label = host.t(f"setting.{setting}.label")
    for value in values:
        host.pick(f"setting.{setting}.label")
        host.finds(rf"{label}(: |([^\n]*\n +|[^\n]*)\[){re.escape(host.t(f'setting.{setting}.{value}'))}")


def choose_short_caractere(host):
    change(host, GAME.name, "caractere")
    with more_settings(host):
        change(host, "board", "long", "short")


def start_with_first_turn(host):
    host.press("m", "w", "1", "f")
    host.back()
    host.back()
    host.press("s")
