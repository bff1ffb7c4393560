"""The real `parlour` command with a seed and a fast clock: python -m tests.launcher SEED [ARGUMENT...]"""

import sys
from random import Random

from server.base.clock import SystemClock
from server.cli import environment
from server.cli import main as cli
from server.posts.outbox import Outbox
from server.sessions import hub


class FastClock(SystemClock):
    """Beats and bots' pauses pass twenty times faster. Players' clocks don't, so no test loses a turn."""

    def __init__(self):
        super().__init__()
        self.skipped = 0

    def now(self):
        return super().now() + self.skipped

    def call_later(self, seconds, callback):
        # The outbox looks for posts every second, so hurrying it would hurry the whole clock.
        if seconds > 6 or isinstance(getattr(callback, "__self__", None), Outbox):
            return super().call_later(seconds, callback)
        due = self.now() + seconds

        def skip_ahead():
            self.skipped += max(0, due - self.now())
            callback()

        return super().call_later(seconds / 20, skip_ahead)


def main(seed, arguments):
    hub.SystemClock = FastClock
    hub.SystemRandom = lambda: Random(seed)
    scrub = environment.scrub

    def scrub_then_import():
        scrub()
        from tui.screen import keyboard

        # A test presses Enter twice faster than any person means to.
        keyboard.REPEAT_SECONDS = 0

    environment.scrub = scrub_then_import
    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
