"""A launcher for games that differ only in Profiler's target: python -m tests.e2e.twin TARGET ...

Play stops at the first verdict's pause, so that it can be looked at. One game waits while the other
catches up, so nobody's time runs out.
"""

import sys
from dataclasses import replace

from engine.profiler import deal
from engine.room import clocks
from server.sessions.hub import Hub
from tests.e2e import launcher

NAME = "tests.e2e.twin"


def _held(state, kind, seconds):
    return launcher.FOR_EVER if kind == "clock" or state.phase.tag == "verdict" else seconds


def main(target, arguments):
    draw = deal._draw_target

    def rigged(state, phase):
        state = draw(state, phase)
        return replace(state, phase=replace(state.phase, round=replace(state.phase.round, target=target)))

    deal._draw_target = rigged
    # The same cards, however many seeds were drawn before the game.
    Hub.world = lambda hub: replace(hub.rooms.services.view_context(), seed=1)
    launcher.retime(_held)
    clocks.PATIENCE = launcher.FOR_EVER
    return launcher.main(1, arguments)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
