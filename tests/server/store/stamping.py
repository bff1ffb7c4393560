"""The launcher, with every text that plain mode sends followed by a line on the room that it came from."""

import hashlib
import json
import sys
from dataclasses import replace

from engine.room import reducer
from server.store import snapshot
from tests import launcher
from tui.plain import Plain

MARK = "@stamp "


def digest(game):
    return hashlib.sha256((game or "").encode()).hexdigest()


def _keys(flow):
    """What a player who wants to get on would type."""
    page, room = flow.page(), flow.update.room
    if room.stage == "over":
        return [one.key for one in page.commands if one.label == flow.t("key.rematch")]
    if not room.prompts or (room.game_name == "profiler" and room.timer == "countdown"):
        return []
    return ["kind", "bold"] if page.entry else [""] if page.default else [one.key for one in page.choices]


def _stamp(flow):
    if flow.update.room is None or flow.link.visit.live is None:
        return ""
    room = flow.link.visit.live.room
    facts = {"change": int(room.settings["change"]), "game": digest(snapshot.dump_game(room))}
    return f"{MARK}{json.dumps({**facts, 'keys': _keys(flow)})}\n"


def main():
    settle, init = reducer.settle, Plain.__init__

    def numbered(room, now):
        # In the room itself, so that the number is stored or lost with the change.
        number = int(room.settings.get("change", 0)) + 1
        return settle(replace(room, settings={**room.settings, "change": str(number)}), now)

    def stamping(self, flow, write, *others, **options):
        init(self, flow, lambda text: write(text + _stamp(flow)), *others, **options)

    reducer.settle, Plain.__init__ = numbered, stamping
    return launcher.main(int(sys.argv[1]), sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
