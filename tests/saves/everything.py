"""A server that has been lived in: six rooms, and a row in every table."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from engine.cards import Deck
from engine.daily.playing import Move, answers_open_to
from engine.daily.schedule import Schedule
from engine.room.commands import Verb, WriteCard
from engine.room.webhook import Webhook
from server.rooms import posts
from server.store import bans, outbox, reports
from server.store.database import SERVER_DATABASE
from tests.engine.packs import card, cards
from tests.inprocess import Blocking, finish
from tests.server.daily.days import daily, do_task, seat, seen, wake_at
from tests.server.scrapbook.book import at_random, book, to_a_reveal
from tests.server.sessions.evening import DECK, answer, code, do, play, rejoin_code, room, stage, start, visit

PASSWORD, CHAT, DAY = "open sesame", "http://127.0.0.1:9", 86_400
_FULL_CARDS = (
    *(
        replace(one, icon="🎩", about={"en": "Wears a hat."}, tags=("royal",))
        for one in cards("characters", 30)
    ),
    card("phrases", "bows", baseline=1, overrides={"royal": -5}, ratings={"character1": 4}),
    *(one for one in DECK.cards if one.kind != "characters"),
)
SETTINGS = {
    "decks": (Deck("hats", {"en": "Hats"}, _FULL_CARDS, builtin=True), Deck("spare", {}, (), builtin=True)),
    "password": PASSWORD,
    "webhook_hosts": (CHAT,),
    "max_requests_per_minute": 10**6,
    "max_chat_per_minute": 10**6,
}


def arrive(parlour, name=None, wants="", key=None, keeping="mine", **visitor):
    link = visit(parlour, code=wants, key=key, keeping=None, **visitor)
    if stage(link) == "password":
        link.give_password(PASSWORD)
    if name:
        link.give_name(name)
    if stage(link) == "linking":
        link.accept_link(keeping)
    return link


def _gather(parlour, room_name, *names):
    host = arrive(parlour, names[0], key=f"key-{names[0]}")
    host.new_room("en")
    do(host, Verb.NAME_ROOM, name=room_name)
    return [host, *(arrive(parlour, name, code(host), f"key-{name}") for name in names[1:])]


def begin_with_an_old_room(folder):
    """Only a room from format 1 has tallies with no dates."""
    with closing(sqlite3.connect(folder / SERVER_DATABASE)) as db:
        db.executescript((Path(__file__).parent / "format-1/lobby.sql").read_text("utf-8"))


def _keep_every_turn(link):
    for moment, _ in book(link).turns():
        book(link).keep(moment.source)


def _games_with_moments(parlour, links):
    ivy, jan, *_ = links
    for number in range(12):
        jan.send(
            WriteCard("ego", f"Seat {number} is between {{left}} and {{right}}. You", ("sit", "stand", "go"))
        )
    jan.send(WriteCard("melo", "Who finishes the book first?"))
    for number in range(18):
        jan.send(WriteCard("characters", f"The hero of chapter {number}"))
    start(links, "caractere")
    for turn in range(4):
        to_a_reveal(parlour, links, at_random(turn))
        jan.react("laugh")
    play(parlour, links, choose=at_random(2))
    _keep_every_turn(jan)
    do(ivy, Verb.CLOSE)
    to_a_reveal(parlour, start(links, "profiler", rounds="3"))
    answer(ivy, "explain", "It's the hat")
    play(parlour, links)
    _keep_every_turn(jan)
    do(ivy, Verb.CLOSE)


def _only_answer(link):
    today = link.client.live.room.memory.daily.today
    values = answers_open_to(today, seat(link))[:1] * (2 if today.deal.game == "profiler" else 1)
    daily(link).play(seat(link), Move("answer", today.number, values))


def _a_week_of_cards(parlour, links):
    ivy, jan, kim, lou = links
    daily(ivy).switch_on(Schedule(tuple(range(7)), 18 * 60 + 30, "Europe/Lisbon", "both"))
    webhook = Webhook(f"{CHAT}/book-club", "ntfy", "fr")
    finish(parlour.hub.rooms.change(code(ivy), lambda room, _: posts.with_webhook(room, webhook)))
    Blocking(ivy.posts).include_answers(included=True)
    for day in range(9):
        if day:
            wake_at(parlour, parlour.clock.date() + DAY)
        # Lou only answers, and Kim is slow to start guessing, so both have guesses carried over.
        for link in (lou, kim)[day == 8 : 1 + (day < 4)]:
            _only_answer(link)
        for link in (ivy, jan, kim)[: 2 + (day >= 4)] * (2 if day == 8 else 1):
            while (move := do_task(link)) and move.kind == "answer" and link is ivy:
                daily(ivy).play(seat(ivy), Move("explain", move.number, (f"Day {day} says so",)))
            while day < 8 and do_task(link):
                pass
    daily(lou).play(seat(lou), Move("pass", seen(lou).turned))
    while do_task(jan):
        pass
    book(jan).keep(f"daily:6:{seat(ivy)}")
    sheet = seen(jan).sheets[-1]
    book(jan).keep(f"daily:{sheet.card.number}:{sheet.guesses[0].subject}")


def book_club(parlour):
    """Ivy hosts. Its scrapbook is full, its daily card is on, and its posts wait."""
    ivy, jan, kim, _ = links = _gather(parlour, "Book club", "Ivy", "Jan", "Kim", "Lou")
    _games_with_moments(parlour, links)
    jan.send(WriteCard("ego", "The last page is missing. You", ("guess", "ask", "give up")))
    _a_week_of_cards(parlour, links)
    book(ivy).remove_moment(book(ivy).moments(0, 99, source="game:1:")[0].number)
    book(ivy).set_open_to_newcomers(opened=True)
    kim.leave_out(seat(kim), "ego1")
    kim.keep_drafts(
        seat(kim), {f"{seat(kim)}:card:ego": ["A book is lent to you. You", "read it"]}, of_game=False
    )
    Blocking(ivy.posts).post(["Come and play"], invites=True)
    Blocking(ivy.posts).post(["Jan won"], way_in=False)
    with parlour.store.writing() as db:
        outbox.put_off(
            db, code(ivy), outbox.next_due(parlour.store, code(ivy), 2e9)[0], parlour.clock.date() + 60
        )
        outbox.note_failure(db, code(ivy), "ntfy", "unreachable", parlour.clock.date())
    finish(posts.report(parlour.hub.rooms, code(ivy), f"{CHAT}/book-club", "unreachable"))
    jan.make_link(seat(jan))
    arrive(parlour, wants=jan.update().link_code, key="cookie:Jan", tab="1")
    kim.make_link(seat(kim))
    arrive(parlour, wants=kim.update().link_code, key="cookie:library", keeping="borrowed", tab="2")
    book(ivy).show_review((2027, 1))
    return {"way back": ivy.new_way_back(), "book club": code(ivy)}


def office(parlour):
    """Max hosts. Someone has spoilt it, and people knock."""
    max_, ned, oli, pat, rex, sal = _gather(parlour, "Office", "Max", "Ned", "Oli", "Pat", "Rex", "Sal")
    first_code, moderating = code(max_), Blocking(ned.moderation)
    rex.send(WriteCard("melo", "Who is the worst?"))
    rex.say("You are all dull")
    moderating.mute(seat(rex), muted=True)
    for what in max_.moderation.reportable(seat(rex)):
        Blocking(max_.moderation).report(what)
    date, rex_id, rex_seat, sal_seat = parlour.clock.date(), rex.client.identity.id, seat(rex), seat(sal)
    reports.close(parlour.store, [1], date)
    bans.add(
        parlour.store,
        [
            bans.Ban("person", rex_id, date, date + 30 * DAY, "Rude"),
            bans.Ban("address", "203.0.113.0/24", date, date + DAY),
        ],
    )
    do(max_, Verb.KEEP_OUT, rex_seat)
    do(max_, Verb.KEEP_OUT, sal_seat)
    do(max_, Verb.LET_IN, sal_seat)
    Blocking(max_.moderation).replace_code()
    do(ned, Verb.WATCH)
    book(ned).set_never_kept(seat(ned), never=True)
    do(max_, Verb.FIRST, seat(oli))
    do(max_, Verb.TOGGLE_DECK, name="spare")
    for link, name in ((oli, "Oli"), (pat, "Pat")):
        link.close()
        (knocker := arrive(parlour, name, code(max_), f"key-new-{name}")).knock()
        max_.answer_knock(max_.update().knocks[0].number, let_in=True)
    knocker.go_home()
    knocker.erase_profile()
    arrive(parlour, "Tam", code(max_)).knock()
    do(max_, Verb.LOCK)
    codes = {"office": code(max_), "office's first code": first_code}
    max_.close()
    return codes


def two_games(parlour):
    """Uma's Profiler is in mid-vote, and Xan's Caractère in mid-question with a player who has no key."""
    uma, *_ = links = _gather(parlour, "Profiler night", "Uma", "Val", "Wes")
    uma.send(WriteCard("characters", "Our caretaker"))
    play(parlour, start(links), lambda view: view.game.phase == "voting" and view.game.number == 2)
    answer(uma, "vote")
    xan, *_ = links = _gather(parlour, "Caractère night", "Xan", "Yul", "Zed")
    links.append(keyless := arrive(parlour, "Abe", code(xan)))
    play(parlour, start(links, "caractere"), lambda view: view.game.phase == "scored")
    xan.react("laugh")
    play(parlour, links, lambda view: view.game.phase == "asking" and view.game.question.locked)
    return {"profiler": code(uma), "caractere": code(xan), "rejoin code": rejoin_code(keyless)}


def set_aside(parlour):
    (link,) = start(_gather(parlour, "Unlucky", "Bea"), bots=2)
    link.leave_out(seat(link), "ego2")
    lost = room(link).code
    parlour.store.set_aside(lost)
    return {"set aside": lost}


def live_in(parlour):
    """Gives the codes that its people have been shown."""
    # Nobody answers in the old room, so its daily card comes to rest.
    daily(arrive(parlour, key="key-Ana")).switch_on(Schedule(tuple(range(7)), zone="Asia/Tokyo"))
    return book_club(parlour) | two_games(parlour) | set_aside(parlour) | office(parlour)
