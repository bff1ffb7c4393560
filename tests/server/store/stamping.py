"""The launcher, with a stamp on all that plain mode and browsers are sent: the room that it came from.

Loading Python's modules takes longer than the rest of a kill, so each server is forked from a process that
has loaded them, and has never opened the data folder.
"""

import hashlib
import json
import os
import sys
from dataclasses import replace
from importlib import import_module

from decks.library import load_library
from engine.room import reducer
from server.store import snapshot
from tests import launcher
from tui.browser import document
from tui.browser.tab import Tab
from tui.keys import bindings
from tui.plain import Plain

MARK = "@stamp "


def digest(game):
    return hashlib.sha256((game or "").encode()).hexdigest()


def _moves(flow):
    """What a player who wants to get on might do: a line for plain mode, and a choice's id if it is one."""
    page, room = flow.page(), flow.update.room
    keys = bindings(page)
    if room.stage == "over":
        return [(keys["rematch"], "rematch")] if "rematch" in keys else []
    if not room.prompts or (room.game_name == "profiler" and room.timer == "countdown"):
        return []
    if page.entry:
        return [("kind", None), ("bold", None)]
    return [("", page.default.id)] if page.default else [(keys[one.id], one.id) for one in page.choices]


def _stamp(flow):
    if flow.update.room is None or flow.link.client.live is None:
        return None
    room = flow.link.client.live.room
    game = digest(snapshot.dump_game(room))
    return {"change": int(room.settings["change"]), "game": game, "moves": _moves(flow)}


def _stamp_everything():
    settle, init, news = reducer.settle, Plain.__init__, Tab.news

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

    reducer.settle, Plain.__init__, Tab.news = numbered, stamping, stamped_news


def main(log, arguments):
    """For each seed that it reads, it prints a server's pid, and then how that server ended."""
    _stamp_everything()
    import_module("server.cli.commands.serve")
    load_library(None)
    document.document("en")
    for seed in sys.stdin:
        with open(log, "w") as output:
            if not (pid := os.fork()):
                os.dup2(output.fileno(), 1)
                os.dup2(output.fileno(), 2)
                os._exit(launcher.main(int(seed), arguments))
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
