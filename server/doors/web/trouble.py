"""Why a browser can't get in, when the host's set-up is to blame: for its page, and for the log."""

from typing import Literal

from server.access.budget import Budgets
from server.base.clock import Clock
from server.base.log import log
from tui.languages.words import Words

Trouble = Literal["unknown_name", "wrong_origin", "no_websocket"]

_LOG_LINES: dict[Trouble, str] = {
    "unknown_name": (
        "a browser came by a name that this server doesn't answer to; if it is yours, add it to web_names"
    ),
    "wrong_origin": (
        "a page's address differs from the Host header that arrived; set public_url to the address that "
        "players open, or have the proxy pass on Host with its port (nginx: Host $http_host, not $host)"
    ),
    "no_websocket": (
        "a page loaded but its WebSocket did not arrive; a proxy or filter on the way must pass on "
        "the Upgrade and Connection headers (see docs/hosting.md)"
    ),
}


class TroubleLog:
    """One line a minute for each cause, since a page keeps trying, and anyone can send these requests."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lines = Budgets(1, 60)

    def note(self, trouble: Trouble) -> None:
        if self._lines.of(trouble).take(self._clock.now()):
            log.warning(_LOG_LINES[trouble])


def explanation(trouble: Trouble, language: str) -> dict[str, str]:
    words = Words(language)
    return {"cause": words(f"hosting.{trouble}"), "fix": words(f"hosting.{trouble}_fix")}
