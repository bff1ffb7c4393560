"""Stories about the daily card, vetoes and the scrapbook. Any step that is not on offer is skipped."""

from engine.scrapbook.entries import Moment
from tests.chaos.finishing import play_until
from tests.chaos.gathering import ask, back_to_the_table, come_back, go_home, let_in, start_a_game, write

_WEEK = 7 * 86_400


async def _go(evening, person, *steps):
    """From the table, with a close look at each page on the way."""
    await back_to_the_table(evening, person)
    await _go_on(evening, person, *steps)


async def _go_on(evening, person, *steps):
    for step in steps:
        if await ask(evening, person, step) and person.connection:
            evening.look(person)


async def _in_the_scrapbook(evening, person, *steps):
    await back_to_the_table(evening, person)
    await ask(evening, person, "menu", "this_room", "scrapbook")
    await _go_on(evening, person, *steps)


async def _in_todays_card(evening, person, *steps):
    await back_to_the_table(evening, person)
    await ask(evening, person, "menu", "this_room", "today")
    await _go_on(evening, person, *steps)


def _holder_of(evening, seats):
    inside = evening.inside(evening.code)
    return [person for person in inside if not set(person.connection.link.client.seats).isdisjoint(seats)][:1]


def _host(evening):
    live = evening.hub.rooms.get(evening.code)
    return _holder_of(evening, [live.room.host]) if live else []


def _someone_kept(evening, otherwise):
    """Whom one of the moments is about, or who wrote its card."""
    live = evening.hub.rooms.get(evening.code)
    entries = evening.ledger.of(live.room).entries.values() if live else ()
    moments = [entry for entry in entries if isinstance(entry, Moment)]
    subjects = [seat for one in moments for seat in (*one.about, *[*one.authors.values()] * 3)]
    return [*_holder_of(evening, evening.chance.sample(subjects, min(1, len(subjects)))), otherwise][0]


def _everyone_looks(evening):
    for person in evening.people:
        if person.connection:
            evening.look(person)


async def play_the_daily_card(evening, _, keeping=0.3):
    chance, inside = evening.chance, evening.inside(evening.code)
    for host in _host(evening):
        await _in_todays_card(
            evening, host, f"daily_game={chance.choice(('profiler', 'caractere'))}", "start"
        )
        await write(evening, host, "Europe/Lisbon")
    for person in inside[:4] * 2:
        await _in_todays_card(evening, person, "player", "lift_curtain", "answer", "rate", "rate")
        if person.connection and ":explain:" in person.connection.page.id and chance.random() < 0.5:
            await write(evening, person, "It's obvious")
        await _go_on(evening, person, "done", "answer", *["vote"] * chance.choice((2, 5)))
        if chance.random() < keeping:
            await _go_on(evening, person, "keep_moment")


async def keep_a_daily_answer(evening, person):
    """It stays sealed until two more cards have turned."""
    await play_the_daily_card(evening, person, keeping=1)
    _everyone_looks(evening)
    for host in _host(evening) * evening.chance.choice((0, 2)):
        await _in_todays_card(evening, host, "player", "lift_curtain", *["decline", "answer", "continue"] * 3)
        await _go_on(evening, host, "daily_settings", "daily_turn")
    await _in_todays_card(evening, person, "decline", "daily_past", "past", "keep_moment")


async def keep_a_moment(evening, person):
    await start_a_game(evening)
    await back_to_the_table(evening, person)
    await play_until(evening, lambda room: person.connection and person.connection.link.scrapbook.on_show())
    await _go(evening, person, "turns", "turn", "keep_moment")


async def _write_a_card(evening, author):
    """The room's own cards come up first."""
    await _go(evening, author, "cards", "write", "write:ego")
    if author.connection and author.connection.page.id.startswith("card"):
        await write(
            evening, author, f"Tea for {evening.chance.randrange(999)}?", "Yes", "No", "Ask {left}", ""
        )
    await back_to_the_table(evening, author)


async def _with_something_kept(evening, person):
    if evening.chance.random() < 0.5:
        await _write_a_card(evening, evening.chance.choice(evening.inside(evening.code) or [person]))
    await evening.chance.choice((keep_a_moment, keep_a_daily_answer))(evening, person)
    # Somebody else has it open as it goes.
    for reader in evening.inside(evening.code)[-1:]:
        await _in_the_scrapbook(evening, reader, "moments", "moment", "share_moment")
    return _someone_kept(evening, person)


async def take_a_moment_back(evening, person):
    subject = await _with_something_kept(evening, person)
    await _in_the_scrapbook(evening, subject, "own_page", "own", "turns", "moment", "remove", "yes")
    _everyone_looks(evening)
    await _go(evening, person, "turns", "turn", "keep_moment")
    await read_the_scrapbook(evening, person)


async def ask_never_to_be_kept(evening, person):
    subject = await _with_something_kept(evening, person)
    await _in_the_scrapbook(evening, subject, "privacy", "never_kept", "yes")
    _everyone_looks(evening)
    await _with_something_kept(evening, person)
    if evening.chance.random() < 0.5:
        await _in_the_scrapbook(evening, subject, "privacy", "never_kept")


async def erase_someone_who_was_kept(evening, person):
    subject = await _with_something_kept(evening, person)
    await go_home(evening, subject)
    await ask(evening, subject, "profile", "erase", "yes")
    _everyone_looks(evening)
    await come_back(evening, subject)
    await read_the_scrapbook(evening, person)


async def keep_out_someone_who_was_kept(evening, person):
    subject = await _with_something_kept(evening, person)
    seats = subject.connection.link.client.seats if subject.connection else ()
    for host in _host(evening) if seats else ():
        await _go(evening, host, "menu", "players", f"member:{seats[0]}", "keep_out", "yes", "yes")
        _everyone_looks(evening)
        await _go(evening, host, "menu", "players", "kept_out", "member")
        await _go(evening, host, "menu", "this_room", "open_door")
        await come_back(evening, subject)


async def read_the_scrapbook(evening, person):
    await _in_the_scrapbook(evening, person, "standings", "period")
    await _in_the_scrapbook(evening, person, "export")


async def show_a_newcomer_the_scrapbook(evening, person):
    await _with_something_kept(evening, person)
    newcomer = evening.another_device(person)
    newcomer.name = f"New {len(evening.people)}"
    await let_in(evening, newcomer, evening.code)
    await read_the_scrapbook(evening, newcomer)
    for host in _host(evening):
        await _in_the_scrapbook(evening, host, "privacy", "newcomers")
    await read_the_scrapbook(evening, newcomer)


async def look_back_on_the_year(evening, person):
    """Three weeks of the daily card are the quickest way to enough results."""
    for host in _host(evening):
        await _go(evening, host, "menu", "this_game", "end", "yes", "lobby")
    for _ in range(3):
        await play_the_daily_card(evening, person)
        evening.clock.set_forward += _WEEK
        evening.hub.scheduler.turn_what_is_due()
        evening.clock.advance(1)
        await evening.come_to_rest()
    for one in evening.inside(evening.code):
        await back_to_the_table(evening, one)
    await _in_the_scrapbook(evening, person, "years", "year", "continue")
    _everyone_looks(evening)
    for host in _host(evening):
        await _in_the_scrapbook(
            evening,
            host,
            *evening.chance.choice((("games", "result"), ("moments", "moment"))),
            "remove",
            "yes",
        )
    _everyone_looks(evening)
    await _go(evening, person, "continue", "continue", "stop_review")


async def leave_a_card_out(evening, person):
    await _go(evening, person, "cards", "card", "card", "shelf=out", "card")
    await _go(evening, person, "menu", "this_game", "leave_out", "card")
    for other in evening.inside(evening.code)[:3]:
        await _go(evening, other, "cards", "shelf=out")


STORIES = (
    play_the_daily_card,
    leave_a_card_out,
    keep_a_daily_answer,
    keep_a_moment,
    take_a_moment_back,
    ask_never_to_be_kept,
    erase_someone_who_was_kept,
    keep_out_someone_who_was_kept,
    show_a_newcomer_the_scrapbook,
    look_back_on_the_year,
)
AT_ONE_TERMINAL = (leave_a_card_out, keep_a_moment, take_a_moment_back, ask_never_to_be_kept)
