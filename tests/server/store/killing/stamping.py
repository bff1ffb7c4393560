"""The launcher, with a stamp on all that plain mode and browsers are sent: the room that it came from.

Loading Python's modules takes longer than the rest of a kill, so each server is forked from a process that
has loaded them, and has never opened the data folder. Each starts half a day after the last, so that
daily cards turn and weeks end.
"""

import hashlib
import json
import os
import sys
import time
from dataclasses import replace
from importlib import import_module

from pydantic import TypeAdapter

from decks.library import load_library
from engine.daily.state import DailyCard
from engine.room import reducer
from engine.scrapbook.live import source_of_game
from server.store import snapshot
from server.store.store import Store
from tests import launcher
from tests.server.store.killing.faults import FAULTS
from tui.browser import document
from tui.browser.tab import Tab
from tui.keys import bindings
from tui.plain import Plain

MARK = "@stamp "
SAVING = "@saving "
"""Starts a line of the log that says what a change is about to store."""
_SECONDS_BETWEEN_KILLS = 12 * 3600
_CARDS = TypeAdapter(tuple[DailyCard, ...])


def digest(room):
    """Of its game and all that it remembers, which are rows of four tables."""
    # As JSON with no defaults, since a 0.0 that was left out reads back as 0.
    cards = _CARDS.dump_json(room.memory.daily.cards, exclude_defaults=True)
    parts = snapshot.dump_game(room), snapshot.dump_memory(room), cards
    return _hashed(repr((*parts, room.match and list(room.match.state.pack.cards))))


def _hashed(text):
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _moves(flow):
    """What a player who wants to get on might do: a line for plain mode, and a choice's id if it is one."""
    page, room = flow.page(), flow.update.room
    keys = bindings(page)
    if room.stage != "playing":
        # A recap that a kill left open is closed at the next start.
        return [(keys[again], again) for again in ("rematch", "start") if again in keys]
    source = flow.link.scrapbook.on_show()
    if (keep := f"keep_moment:{source}") in keys and not flow.link.scrapbook.keeping(source):
        return [(keys[keep], keep)]
    if not room.prompts or (room.game_name == "profiler" and room.timer == "countdown"):
        return []
    if page.entry:
        return [("kind", None), ("bold", None)]
    return [("", page.default.id)] if page.default else [(keys[one.id], one.id) for one in page.choices]


def _done(flow):
    """What a table is shown as being in its scrapbook."""
    room, book = flow.link.client.live.room, flow.link.scrapbook
    done = [("moment", source) for source in [book.on_show()] if book.keeping(source) == "kept"]
    if room.match and room.match.over:
        done.append(("result", source_of_game(room)))
    return done


def _stamp(flow):
    if flow.update.room is None or flow.link.client.live is None:
        return None
    room = flow.link.client.live.room
    stamp = {"change": int(room.settings["change"]), "moves": _moves(flow)}
    if room.match:
        game = _hashed(snapshot.dump_game(room))
        return stamp | {"game": game, "done": _done(flow)}
    page = flow.page()
    kept = (
        flow.link.scrapbook.moment(int(page.id.partition(":")[2])) if page.id.startswith("moment:") else None
    )
    return stamp | {
        "page": page.id,
        "ticked": [one.id for one in page.choices if one.ticked],
        "moment": kept and kept.moment.source,
    }


def _stamp_everything():
    settle, init, news, save = reducer.settle, Plain.__init__, Tab.news, Store.save

    def numbered(room, now, date):
        # In the room itself, so that the number is stored or lost with the change.
        number = int(room.settings.get("change", 0)) + 1
        return settle(replace(room, settings={**room.settings, "change": str(number)}), now, date)

    def stamping(self, flow, write, *others, **options):
        def stamped(text):
            stamp = _stamp(flow)
            write(f"{text}{MARK}{json.dumps(stamp)}\n" if stamp else text)

        init(self, flow, stamped, *others, **options)

    def stamped_news(self, now):
        told = news(self, now)
        return {**told, "stamp": stamp} if told and (stamp := _stamp(self.flow)) else told

    def announced(self, room, before):
        os.write(1, f"{SAVING}{room.code} {room.settings['change']} {digest(room)}\n".encode())
        save(self, room, before)

    reducer.settle, Plain.__init__, Tab.news, Store.save = numbered, stamping, stamped_news, announced


def _set_forward(seconds):
    launcher.FastClock.date = lambda _: time.time() + seconds


def main(log, fault, arguments):
    """For each seed that it reads, it prints a server's pid, and then how that server ended."""
    if fault:
        FAULTS[fault]()
    _stamp_everything()
    import_module("server.cli.commands.serve")
    load_library(None)
    document.document("en")
    for seed in sys.stdin:
        with open(log, "w") as output:
            if not (pid := os.fork()):
                os.dup2(output.fileno(), 1)
                os.dup2(output.fileno(), 2)
                _set_forward(int(seed) * _SECONDS_BETWEEN_KILLS)
                os._exit(launcher.main(int(seed), arguments))
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
