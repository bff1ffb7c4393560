"""kill -9 during a turn, and during the answers around it, before each SQL statement.

Kills at random moments are in tests/server/store/test_kill.py.
"""

import os
import shutil
import signal
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import count
from multiprocessing import get_context

from server.store.database import SERVER_DATABASE, read_only
from tests.inprocess import Parlour
from tests.server.daily.days import LISBON, daily, do_task, instant, seat, set_date, stored, wake_at
from tests.server.sessions.evening import SETTINGS, code, gather, visit

TUESDAY, DAY = instant("2027-01-19 09:00"), 24 * 3600


def prepare(folder):
    """A room whose next turn closes one card and opens another."""
    parlour = Parlour(folder, **SETTINGS)
    set_date(parlour, TUESDAY - 4 * DAY)
    links = gather(parlour, keyed=True)
    daily(links[0]).switch_on(LISBON)
    do_task(links[0])
    wake_at(parlour, TUESDAY - DAY)
    room = code(links[0])
    parlour.crash()
    return room


def answer_turn_and_answer(folder, room, report, arm):
    parlour = Parlour(folder, **SETTINGS)
    set_date(parlour, TUESDAY - 60)
    link = visit(parlour, code=room, key="key-Bo")
    arm(parlour)
    for date in (TUESDAY - 30, TUESDAY):
        wake_at(parlour, date)
        while move := do_task(link):
            os.write(report, f"{move.kind} {move.number} {seat(link)}\n".encode())


def with_no_threads(work, folder):
    """In a process of its own, since pytest's has threads and so isn't safe to fork."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, folder).result()


def run(folder, room, arm):
    """Whether the process was killed, and the moves that it had confirmed."""
    reading, writing = os.pipe()
    if not (pid := os.fork()):
        try:
            answer_turn_and_answer(folder, room, writing, arm)
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)
    with open(reading) as report:
        confirmed = [line.split() for line in report]
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return bool(status), confirmed


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def before_statement(number):
    counter = count()
    return lambda parlour: parlour.store._db.set_trace_callback(lambda _: next(counter) == number and die())


def check_restart(folder, room, confirmed):
    """Returns how many cards had turned before the restart."""
    parlour = Parlour(folder, **SETTINGS)
    before = stored(parlour, room)
    assert [card.number for card in before.cards] == list(range(1, before.turned + 1))
    wake_at(parlour, TUESDAY + 60)
    wake_at(parlour, TUESDAY + 120)
    after = stored(parlour, room)
    assert [card.stage for card in after.cards] == ["closed", "guessing", "answering"]
    assert (after.turned, after.next_turn) == (3, TUESDAY + DAY)
    assert [card.deal for card in after.cards[: before.turned]] == [card.deal for card in before.cards]
    for kind, number, who in confirmed:
        card = after.cards[int(number) - 1]
        assert who in card.replies if kind == "answer" else card.guesses_by(who)
    parlour.crash()
    with closing(read_only(folder / SERVER_DATABASE)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return before.turned


def kill_before_each_statement(tmp_path):
    room, turned = prepare(tmp_path / "start"), set()
    for number in range(200):
        folder = shutil.copytree(tmp_path / "start", tmp_path / str(number))
        killed, confirmed = run(folder, room, before_statement(number))
        turned.add(check_restart(folder, room, confirmed))
        if not killed:
            break
    return killed, len(confirmed), turned


def test_no_confirmed_answer_is_lost_and_no_card_turns_twice_whichever_statement_is_next(tmp_path):
    assert with_no_threads(kill_before_each_statement, tmp_path) == (False, 3, {2, 3})
