"""Someone in plain mode, in the test's own process. They know only what they have been told."""

import re
from dataclasses import replace
from inspect import isawaitable

from decks.library import load_library
from engine.actions import Answer
from engine.room.commands import Command, Verb
from server.sessions.session import Session
from server.store.database import DECKS
from tests.e2e.deck import write_deck
from tests.inprocess import finish
from tui.languages.words import Words
from tui.model import preferences
from tui.pages.root import new_flow
from tui.plain import PLAIN, Plain

t = Words()


def own_decks(folder, *more_characters):
    """The test deck alone, and chosen from the start."""
    decks = load_library(write_deck(folder, *more_characters) / DECKS).decks
    return [replace(deck, builtin=True) for deck in decks if not deck.builtin]


class Spy:
    """A link that notes in `used` each request that the hub accepted: its name, verb, or prompt's kind."""

    def __init__(self, link, used):
        self._link, self._used = link, used

    def __getattr__(self, name):
        if not callable(part := getattr(self._link, name)):
            self._used.add(name)
            return part

        def call(*arguments, **options):
            notes = {name}
            if name == "send":
                notes |= {type(arguments[0]), *self._details(arguments[0])}
            if name == "write_cards":
                notes.add(Verb.WRITE_CARD)
            result = getattr(self._link, name)(*arguments, **options)
            if isawaitable(result):
                return self._once_accepted(result, notes)
            self._used.update(notes)
            return result

        return call

    async def _once_accepted(self, request, notes):
        result = await request
        self._used.update(notes)
        return result

    def _details(self, request):
        if isinstance(request, Answer):
            room = self._link.update().room
            return [asking(room, prompt) for prompt in room.prompts if prompt.id == request.prompt]
        return [request.verb] if isinstance(request, Command) else []


def asking(room, prompt):
    return room.game_name, room.one_table, prompt.kind, "text" if prompt.text_limit else "choice"


class Listener:
    def __init__(self, link, used=None, wipe=lambda: None, **environ):
        self.link = link
        self.lines = []
        finish(link.begin())
        self.flow = new_flow(link if used is None else Spy(link, used), PLAIN, preferences.guess(environ))
        self.plain = Plain(self.flow, lambda text: self.lines.extend(text.splitlines()), wipe)
        self.flow.link.listen(self.flow.stale)
        self.plain.start("plain.full_screen")

    @property
    def room(self):
        return self.link.update().room

    def news(self):
        """What has been said since this was last asked."""
        self.flow.stale()
        self.plain.show()
        lines, self.lines[:] = list(self.lines), []
        return lines

    def type(self, *lines):
        """The reply to the last of them."""
        for line in lines:
            self.news()
            finish(self.plain.hear(line))
        return self.news()

    def offers(self):
        """What `look` says can be typed, with its label. Enter alone is the empty key."""
        default, commands = (
            re.escape(t(key, label="@", commands="@")).replace("@", "(.+)")
            for key in ("plain.default", "plain.commands")
        )
        offers = {}
        for line in self.type("/look"):
            if found := re.fullmatch(default, line):
                offers[""] = found[1]
            elif found := re.fullmatch(commands, line):
                offers |= dict(one.partition(": ")[::2] for one in found[1].split("; "))
            elif found := re.fullmatch(r"(\d+|[a-z])\. (.+)", line):
                offers[found[1]] = found[2]
        return offers

    def choose(self, *labels):
        """By a catalogue key or the start of a label."""
        for label in labels:
            start, offers = t(label) if re.fullmatch(r"[a-z_.]+", label) else label, self.offers()
            start = start.replace(" · ", ", ")
            keys = [key for key, offer in offers.items() if offer.startswith(start) or key == start.lower()]
            assert keys, f"{start!r} is not among {offers}"
            reply = self.type(keys[0])
        return reply


def arrive(parlour, name, code="", key=None, used=None, **environ):
    person = Listener(
        parlour.session(key, code, language=preferences.guess(environ)["language"]), used, **environ
    )
    person.type(name)
    return person


def gather(parlour, *names, used=None):
    host = arrive(parlour, names[0], used=used)
    host.choose("home.new")
    return [host, *(arrive(parlour, name, host.room.code, used=used) for name in names[1:])]


def round_one_terminal(parlour, *names, used=None, wipe=lambda: None):
    table = Listener(Session.local(parlour.hub), used, wipe)
    table.type(names[0], "n", *names[1:], "")
    return table


def start(host, game="profiler"):
    """With the host first, and on the short board."""
    host.choose("lobby.more")
    if game == "caractere":
        host.choose("setting.game.label", "setting.board.label", "setting.board.label")
    host.choose("lobby.seats", "Ana", "players.first")
    host.type("back")
    return host.choose("key.start")
