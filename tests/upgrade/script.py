"""An evening in plain mode, in the very lines that the first release took. Never change those of FIRST.

Wording may change between releases, so whose move it is comes from the database instead.
"""

import json
import re
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass, field

from tests.browser.phone import Phone
from tests.deploy.tools import run
from tests.processes import Terminal, need, until

PASSWORD = "open sesame"
KEYED = ("Ana", "Cy", "Pest", "Dee", "Gus")
OWN_CARDS = ("Our caretaker", "Best soup?")
_SECONDS_TO_TAKE_A_MOVE = 10
_REJOIN_CODE = re.compile(r"\b[A-Z]{6}(-[A-Z0-9]+)+")


@dataclass(frozen=True)
class Lines:
    """The ways in that differ between releases. The changelog gives each step."""

    settings: tuple = ()
    rejoin_code: tuple = ("m", "i", "back", "back")
    write: tuple = ("c",)
    back_from_writing: tuple = ("back",)
    after_keeping_out: tuple = ()

    def start(self, *settings, decks):
        """From the lobby: change these settings, keep only the last deck, put the host first, and start."""
        back = ("back",) * len(self.settings)
        own_deck, host_first = (decks, "1", "2", "3", "back"), ("m", "w", "1", "f", "back", "back")
        return *self.settings, *settings, *own_deck, *back, *host_first, "s"


FIRST = Lines()
TODAY = Lines(("3",), ("m", "i", "i", "back", "back", "back"), ("c", "w"), ("back", "back"), ("n",))


class Saved:
    """The rooms in a database, as JSON."""

    def __init__(self, path):
        self.path = path

    def rooms(self):
        with closing(sqlite3.connect(f"file:{self.path}?mode=ro", uri=True, timeout=30)) as db:
            rows = db.execute(
                "SELECT room, game, memory FROM rooms LEFT JOIN memories USING (code)"
            ).fetchall()
        return [
            {**json.loads(room), "game": json.loads(game or "{}"), "memory": json.loads(memory or "{}")}
            for room, game, memory in rows
        ]

    def room_of(self, host, game=None):
        rooms = (room for room in self.rooms() if room["members"][0]["name"] == host)
        return next((room for room in rooms if not game or (room["match"] or {}).get("name") == game), None)


def wait(condition, *terminals):
    return until(condition, lambda: "\n----\n".join(map(shown, terminals)), Terminal.pump)


def shown(device):
    return device.page.inner_text("body") if isinstance(device, Phone) else device.text


def enter(device, *lines):
    """On a phone, a number stands for a tap on that answer."""
    if not isinstance(device, Phone):
        device.type("".join(f"{line}\r" for line in lines))
        return
    for line in lines:
        if line.isdigit():
            device.answers(line)
        else:
            device.enter(line, ".entry input:visible")


def said(terminal):
    return terminal.raw.decode(errors="replace")


def _move(room, seat):
    game, phase = room["game"], room["game"]["phase"]
    curtain = ["y"] * room["local"]
    match phase["tag"]:
        case "dealing" | "debrief" | "scored" | "last_declines":
            return [""]
        case "rating":
            return [*curtain, "3", "-2"]
        case "voting":
            # One safe strike in the last round, for a score of 1.
            round = phase["round"]
            spare = len(game["played"]) == 4 and not round["strikes"]
            return [str(round["target"] % 6 + 1 if spare else round["target"])]
        case "asking":
            return [
                *curtain * (seat == game["questioned"]),
                "calm" if game["question"]["card"] in room["words"] else "1",
            ]
        case "last_answers":
            return ["1"]
        case "last_guesses":
            return [*curtain, "1", "1", "1"]
    raise AssertionError(f"the script has no move for {phase['tag']}")


def play(saved, code, terminals, stop=lambda game: False):
    """`terminals` are by name. Gives the room once the game is over, or `stop` holds."""

    def current():
        (room,) = (room for room in saved.rooms() if room["code"] == code)
        return room

    def next_move():
        room = current()
        return room if room["match"] and (room["match"]["over"] or room["match"]["awaited"]) else None

    repeats = 0
    while not (room := wait(next_move, *terminals.values()))["match"]["over"] and not stop(room["game"]):
        seat = room["match"]["awaited"][0]
        terminal = next(terminals[member["name"]] for member in room["members"] if member["id"] == seat)
        room["words"] = _adjective_cards(saved, code)
        enter(terminal, *_move(room, seat))
        deadline = time.monotonic() + _SECONDS_TO_TAKE_A_MOVE
        while (unchanged := current()["game"] == room["game"]) and time.monotonic() < deadline:
            Terminal.pump(0.01)
        # A move reaches the disk a moment before the next player is asked, so a line may rarely be early.
        repeats += unchanged
        assert repeats <= 1, f"{_move(room, seat)} was not taken\n{shown(terminal)}"
    return room


def _adjective_cards(saved, code):
    with closing(sqlite3.connect(f"file:{saved.path}?mode=ro", uri=True, timeout=30)) as db:
        ((pack,),) = db.execute("SELECT pack FROM packs WHERE code = ?", (code,))
    return [card_id for card_id, card in json.loads(pack)["cards"].items() if card.get("adjective")]


def mid_vote(game):
    return len(game["played"]) == 4 and game["phase"]["tag"] == "voting" and game["phase"]["votes"]


def mid_question(game):
    return game["questions"] > 1 and game["phase"]["tag"] == "asking" and game["question"]["answers"]


@dataclass
class Friends:
    """What they take home: their keys, codes and cookies."""

    folder: object
    lines: Lines = FIRST
    codes: dict = field(default_factory=dict)
    rejoin_codes: dict = field(default_factory=dict)
    on_phones: tuple = ()
    browser: object = None
    cookies: dict = field(default_factory=dict)

    def connect(self, server, name, *command):
        key = self.folder / name if name in KEYED else None
        if key and not key.exists():
            run(need("ssh-keygen", "openssh-client"), "-q", "-t", "ed25519", "-N", "", "-f", key)
        # The first host key that they meet is the only one that they will accept.
        known = (
            "StrictHostKeyChecking=accept-new",
            "HostKeyAlias=parlour",
            f"UserKnownHostsFile={self.folder}/known",
        )
        ssh, *rest = server.ssh_command("game", "-T", key=key)
        return Terminal([ssh, *(f"-o{option}" for option in known), *rest, *command], (200, 50))

    def _phone(self, server, name, path):
        return Phone(self.browser, f"{server.url}/{path}", name, storage_state=self.cookies.get(name))

    def phones_back(self, server, host):
        """With nothing but their cookies: the first at the room's link, and the other at the bare address."""
        paths = zip(self.on_phones, (self.codes[host], ""), strict=False)
        phones = {name: self._phone(server, name, path) for name, path in paths}
        for phone in phones.values():
            phone.reads(host, "body")
        return phones

    def _gather(self, server, saved, host, *guests):
        terminals = {}
        for count, name in enumerate((host, *guests), 1):
            if name in self.on_phones:
                terminal = self._phone(server, name, self.codes[host])
            else:
                terminal = self.connect(server, name, *[self.codes.get(host)] * (name != host))
                wait(lambda terminal=terminal: "password" in said(terminal), terminal)
            terminals[name] = terminal
            enter(terminal, PASSWORD, name, *["n"] * (name == host))
            wait(lambda count=count: len((saved.room_of(host) or {}).get("members", ())) == count, terminal)
            self.codes[host] = saved.room_of(host)["code"]
            if name in self.on_phones:
                self.cookies[name] = terminal.page.context.storage_state()
            elif name not in KEYED:
                enter(terminal, *self.lines.rejoin_code)
                found = wait(lambda terminal=terminal: _REJOIN_CODE.search(said(terminal)), terminal)
                self.rejoin_codes[name] = found[0]
        return terminals

    def begin(self, server, saved):
        """Ana's room finishes a Profiler and is left mid-vote in another. Dee's is left mid-question."""
        terminals = self._gather(server, saved, "Ana", "Ben", "Cy", "Pest")
        ana, code = terminals["Ana"], self.codes["Ana"]
        enter(ana, "m", "w", "4", "k", "y", *self.lines.after_keeping_out)
        cards = ("1", OWN_CARDS[0], "3", OWN_CARDS[1], "Leek", "Pea", "Miso", "")
        enter(ana, *self.lines.write, *cards, *self.lines.back_from_writing)
        enter(ana, *self.lines.start("3", decks="7"))
        play(saved, code, terminals)
        enter(ana, "r")
        wait(lambda: not saved.room_of("Ana")["match"]["over"], ana)
        play(saved, code, terminals, mid_vote)

        terminals = self._gather(server, saved, "Dee", "Eli", "Flo", "Gus")
        enter(terminals["Dee"], *self.lines.start("1", "2", "2", decks="7"))
        play(saved, self.codes["Dee"], terminals, mid_question)

    def carry_on(self, server, saved, host, phones=None):
        """A key or a cookie is enough. The others give the password and a rejoin code."""
        names = [member["name"] for member in saved.room_of(host)["members"] if not member["gone"]]
        if phones is None:
            phones = self.phones_back(server, host) if set(self.on_phones) & set(names) else {}
        terminals = {name: self.connect(server, name) for name in names if name not in phones}
        for name, terminal in terminals.items():
            if name not in KEYED:
                wait(lambda terminal=terminal: "password" in said(terminal), terminal)
                enter(terminal, PASSWORD, self.rejoin_codes[name])
            wait(lambda terminal=terminal: all(name in said(terminal) for name in names), terminal)
        room = play(saved, self.codes[host], terminals | phones)
        assert not any(phone.faults for phone in phones.values())
        return room


LOCAL_PLAYERS = ("Ana", "Ben", "Cy", "Dee")


def begin_locally(terminal, saved, lines=FIRST):
    """One table is left mid-vote in Profiler, and another mid-question in Caractère."""
    everyone = dict.fromkeys(LOCAL_PLAYERS, terminal)
    enter(terminal, "Ana", "n", *LOCAL_PLAYERS[1:], "", *lines.start("3", decks="6"))
    room = wait(
        lambda: saved.path.exists() and "1. " in said(terminal) and saved.room_of("Ana", "profiler"), terminal
    )
    play(
        saved,
        room["code"],
        everyone,
        lambda game: len(game["played"]) == 4 and game["phase"]["tag"] == "voting",
    )
    enter(terminal, "m", "g", "n", *LOCAL_PLAYERS[1:], "", *lines.start("1", "2", "2", decks="6"))
    room = wait(lambda: saved.room_of("Ana", "caractere"), terminal)
    play(saved, room["code"], everyone, mid_question)
    enter(terminal, "/quit")
    assert terminal.exit_status() == 0


def carry_on_locally(terminal, saved):
    """Home lists first the latest table whose game is unfinished."""
    everyone, rooms = dict.fromkeys(LOCAL_PLAYERS, terminal), []
    for game in ("caractere", "profiler"):
        enter(terminal, "1")
        code = saved.room_of("Ana", game)["code"]
        rooms.append(play(saved, code, everyone))
        enter(terminal, "m", "g")
    return rooms
