"""The launcher, with a stamp on all that plain mode and browsers are sent: the room that it came from."""

import hashlib
import json
import sys
from dataclasses import replace

from engine.room import reducer
from server.store import snapshot
from tests import launcher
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


def main():
    settle, init, news = reducer.settle, Plain.__init__, Tab.news

    def numbered(room, now):
        # In the room itself, so that the number is stored or lost with the change.
        number = int(room.settings.get("change", 0)) + 1
        return settle(replace(room, settings={**room.settings, "change": str(number)}), now)

    def stamping(self, flow, write, *others, **options):
        def stamped(text):
            stamp = _stamp(flow)
            write(f"{text}{MARK}{json.dumps(stamp)}\n" if stamp else text)

        init(self, flow, stamped, *others, **options)

    def stamped_news(self, now):
        told = news(self, now)
        return {**told, "stamp": stamp} if told and (stamp := _stamp(self.flow)) else told

    reducer.settle, Plain.__init__, Tab.news = numbered, stamping, stamped_news
    return launcher.main(int(sys.argv[1]), sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
