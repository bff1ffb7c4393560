"""The tests' launcher, with timers to suit scripts: python -m tests.e2e.launcher SEED [ARGUMENT...]"""

import sys

from engine.caractere import challenge
from engine.state import GameState
from tests import launcher

NAME = "tests.e2e.launcher"
FOR_EVER = 3000


def retime(length):
    """`length` takes a state and a timer's kind and seconds, and gives its new seconds."""
    time = GameState.time

    def retimed(state, kind, seconds, detail=""):
        return time(state, kind, length(state, kind, seconds), detail)

    GameState.time = retimed


def _scripted(state, kind, seconds):
    # No script watches a beat, and none may miss its chance to challenge.
    if state.phase.tag == "scored" and challenge.doubters(state) and not state.ring.bots:
        return FOR_EVER
    return seconds if kind == "clock" else seconds / 5 if seconds <= 6 else FOR_EVER


def main(seed, arguments):
    retime(_scripted)
    return launcher.main(seed, arguments)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
