"""What a service's reply means for a post."""

import json
from contextlib import suppress
from typing import NamedTuple

SWITCHES_OFF = ("gone", "forbidden", "moved")
WORTH_RETRYING = ("unreachable", "busy", "down")
"""With these the post was not made. After silence it may have been, and a second try could repeat it."""

FOR_THE_OPERATOR = {
    "gone": "the address no longer exists, so it was switched off",
    "forbidden": "the address is no longer allowed to post, so it was switched off",
    "moved": "the address redirects, so it was switched off",
    "unreachable": "this server could not connect; check its DNS, firewall and certificates",
    "busy": "the service is limiting this server's posts",
    "down": "the service answered with an error of its own",
    "silent": "the service did not confirm the post",
    "rejected": "the service rejected the post",
    "stale": "a post was dropped as too old",
    "not_listed": "the address is not in webhook_hosts",
}


class Outcome(NamedTuple):
    trouble: str = ""
    """Empty if it was posted."""
    wait: float = 0
    """The seconds that the service asks for before another try."""


def outcome_of(service: str, status: int, retry_after: str = "", body: bytes = b"") -> Outcome:
    if 200 <= status < 300:
        return Outcome()
    if 300 <= status < 400:
        return Outcome("moved")
    if status == 429:
        return Outcome("busy", _wait(retry_after, body))
    if status in (401, 403):
        return Outcome("forbidden")
    # Mattermost calls a deleted webhook a bad request.
    if status in (404, 410) or (service, status) == ("mattermost", 400):
        return Outcome("gone")
    # A gateway that gave up waiting may have passed the post on.
    if status == 504:
        return Outcome("silent")
    return Outcome("down", _wait(retry_after, b"")) if status >= 500 else Outcome("rejected")


def _wait(retry_after: str, body: bytes) -> float:
    """Discord gives it in the body too, and more exactly."""
    with suppress(ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return max(0, float(json.loads(body)["retry_after"]))
    with suppress(ValueError):
        return max(0, float(retry_after))
    return 0
