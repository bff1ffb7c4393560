"""Sessions driven through their links, with a deck just large enough for both games."""

from contextlib import closing, contextmanager

import pytest

from engine.actions import Answer, Refusal
from engine.cards import Deck
from engine.room.commands import Command, Verb
from server.access.visitor import Visitor
from server.sessions.session import Session
from server.store.database import SERVER_DATABASE, read_only
from server.store.snapshot import Snapshot, load
from tests.engine.packs import adjective, cards, ego
from tests.inprocess import Blocking

NAMES = ("Ana", "Bo", "Cy", "Di")
DECK = Deck(
    "tiny",
    {"en": "Tiny"},
    (
        *(*cards("characters", 30), *cards("phrases", 10), *cards("melo", 5), *cards("duo", 2)),
        *(ego(f"ego{n}") for n in range(1, 6)),
        *(adjective(f"adjective{n}") for n in range(1, 4)),
    ),
    builtin=True,
)
SETTINGS = {"decks": (DECK,), "max_requests_per_minute": 10**6}


def visit(parlour, name=None, code="", key=None, address="192.0.2.1", keeping="mine", **visitor):
    link = Blocking(parlour.session(key, code, address, **visitor))
    link.begin()
    if name:
        link.give_name(name)
    if keeping and stage(link) == "linking":
        link.accept_link(keeping)
    return link


def admit(parlour, **visitor):
    """As a door does it, within the limits."""
    link = Blocking(Session.admit(parlour.hub, Visitor("192.0.2.1", **visitor)))
    link.begin()
    return link


def local_table(parlour):
    link = Blocking(Session.local(parlour.hub))
    link.begin()
    return link


def gather(parlour, count=3, *, keyed=False):
    """In a lobby. Ana hosts, and a key is "key-" and the name."""
    links = []
    for name in NAMES[:count]:
        links.append(visit(parlour, name, code(links[0]) if links else "", f"key-{name}" if keyed else None))
        if len(links) == 1:
            links[0].new_room("en")
    return links


def start(links, game="profiler", bots=0, **settings):
    """The host goes first."""
    host = links[0]
    board = {"board": "short"} if game == "caractere" else {}
    for name, value in {"game": game, **board, **settings}.items():
        do(host, Verb.SET, name=name, value=value)
    for _ in range(bots):
        do(host, Verb.ADD_BOT)
    do(host, Verb.FIRST, seat(host))
    do(host, Verb.START)
    return links


def to_the_secret(links):
    """A game of Profiler in which the host has just been given the target."""
    for link in start(links):
        answer(link, "ready")
    assert room(links[0]).game.round.target
    return links


def do(link, verb, seat="", name="", value=""):
    link.send(Command(verb, seat, name, value))


def answer(link, kind, *values):
    prompt = next(one for one in room(link).prompts if one.kind == kind)
    link.send(Answer(prompt.id, values or (prompt.choices[0],) * len(prompt.parts)))


def room(link):
    return link.update().room


def stage(link):
    return link.update().stage


def seat(link):
    return room(link).you


def code(link):
    return room(link).code


def rejoin_code(link):
    return link.update().held[0].rejoin_code


def notice(link):
    return link.update().notice and link.update().notice.code


def told(link):
    return [line.said.code for line in link.update().chat if line.seat is None]


@contextmanager
def refused(why):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == why


def like_minded(prompt):
    """People who always say the same finish a game in few moves."""
    if prompt.text_limit:
        return Answer(prompt.id, ("kind",))
    at = -1 if prompt.kind in ("challenge", "challenger", "decliner") else 0
    return Answer(prompt.id, (prompt.choices[at],) * len(prompt.parts))


def step(parlour, links, choose=like_minded):
    """One move that play is waiting for, or else the next timer or bot."""
    for link in links:
        update = link.update()
        if update.curtain:
            return link.lift_curtain()
        if Verb.RETURN in update.room.may:
            return do(link, Verb.RETURN)
        if prompt := next(
            (one for one in update.room.prompts if one.needed or one.kind == "challenge"), None
        ):
            return link.send(choose(prompt))
    return parlour.clock.next()


def play(parlour, links, until=lambda view: view.stage == "over", choose=like_minded):
    for _ in range(3000):
        if until(room(links[0])):
            return
        step(parlour, links, choose)
    raise AssertionError("the game never got there")


@contextmanager
def failing_disk(parlour):
    parlour.store._db.execute("PRAGMA query_only = ON")
    yield
    parlour.store._db.execute("PRAGMA query_only = OFF")


def on_disk(folder):
    # The log's index holds no data, and changes even with a read.
    files = (path for path in sorted(folder.iterdir()) if path.is_file() and not path.name.endswith("-shm"))
    return b"".join(path.read_bytes() for path in files)


def saved(parlour, room_code):
    """As another process would read it."""
    query = (
        "SELECT room, game, memory, pack FROM rooms JOIN memories USING (code) LEFT JOIN packs USING (code)"
    )
    with closing(read_only(parlour.folder / SERVER_DATABASE)) as db:
        return load(Snapshot(*db.execute(f"{query} WHERE code = ?", (room_code,)).fetchone()))
