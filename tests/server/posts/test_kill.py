"""kill -9 before each SQL statement of a turn. Nothing is sent: the rows are counted."""

import shutil

import pytest

from engine.room.webhook import Webhook
from server.rooms.posts import with_webhook
from tests.inprocess import Parlour, finish
from tests.server.daily import test_kill as killing
from tests.server.daily.days import stored
from tests.server.sessions.evening import SETTINGS

ORIGIN = "http://127.0.0.1:9"


def as_the_real_writer_until(statement):
    """The tests' inline writer doesn't put a change's writes in one transaction, as the real one does."""

    def arm(parlour):
        async def commit(write):
            assert parlour.store.write_together([write]) == [None]

        parlour.hub.writer.commit = commit
        killing.before_statement(statement)(parlour)

    return arm


def kill_before_each_statement(tmp_path):
    SETTINGS["webhook_hosts"] = (ORIGIN,)
    code = killing.prepare(tmp_path / "start")
    parlour = Parlour(tmp_path / "start", **SETTINGS)
    webhook = Webhook(f"{ORIGIN}/topic", "ntfy", "en")
    finish(parlour.hub.rooms.change(code, lambda room, _: with_webhook(room, webhook)))
    parlour.crash()
    found, killed = set(), True
    for number in range(200):
        folder = shutil.copytree(tmp_path / "start", tmp_path / str(number))
        killed, _ = killing.run(folder, code, as_the_real_writer_until(number))
        parlour = Parlour(folder, **SETTINGS)
        found.add((stored(parlour, code).turned, len(parlour.store.rows("SELECT 1 FROM outbox"))))
        parlour.crash()
        if not killed:
            break
    return killed, found


@pytest.mark.slow
def test_a_turn_and_its_post_are_kept_or_lost_together(tmp_path):
    assert killing.with_no_threads(kill_before_each_statement, tmp_path) == (False, {(2, 0), (3, 1)})
