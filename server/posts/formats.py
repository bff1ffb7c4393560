"""A post in each service's own form. Every line may hold players' text, so none may ring, link or format."""

import html
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from engine.text import harmless
from server.posts.addresses import Address

# No service can be told not to make links. A hair space is hardly seen, and ends a link, mention or :emoji:.
_HAIR_SPACE = "\u200a"
_WOULD_BE_PICKED_UP = re.compile(r"(?<=[@#:~])(?=\S)|(?<=\S)(?=[.。．｡]\w)|(?<=\S[.。．｡])(?=\w)")
_MARKDOWN = re.compile(r"[\\*_~`|\[\]#$]|^[-+=]|(?<=\d)[.)](?= )")
# Google Chat has no way to escape its markup.
_LOOK_ALIKES = str.maketrans("*_~`<>", "∗ˍ∼ˋ‹›")
_DISCORD_NO_PREVIEWS = 1 << 2
_CUT = "…"


class Message(NamedTuple):
    lines: Sequence[str]
    link: str = ""
    command: str = ""
    """The way in by ssh. This and the link are the server's own text, and go as they are."""


class Request(NamedTuple):
    url: str
    body: dict[str, object]


def request_for(address: Address, message: Message) -> Request:
    return _FORMS[address.service](address, message)


def _slack(address: Address, message: Message) -> Request:
    text = _text(message, _entities, 4000, code="")
    return Request(address.whole, {"text": text, "mrkdwn": False, "unfurl_links": False})


def _mattermost(address: Address, message: Message) -> Request:
    """It takes Slack's form, but always reads Markdown."""
    return Request(address.whole, {"text": _text(message, lambda line: _entities(_backslashed(line)), 4000)})


def _discord(address: Address, message: Message) -> Request:
    # The version is fixed, since old ones count a wait in milliseconds. Without `wait`, a failure is silent.
    path = "/api/v10" + address.path[address.path.index("/webhooks/") :]
    query = urlencode({**dict(parse_qsl(address.query)), "wait": "true"})
    content = _text(message, lambda line: re.sub("[<>]", r"\\\g<0>", _backslashed(line)), 2000)
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _DISCORD_NO_PREVIEWS}
    return Request(f"{address.origin}{path}?{query}", body)


def _google_chat(address: Address, message: Message) -> Request:
    def escape(line: str) -> str:
        return re.sub("^-", "–", line.translate(_LOOK_ALIKES))

    return Request(address.whole, {"text": _text(message, escape, 4000)})


def _ntfy(address: Address, message: Message) -> Request:
    """JSON goes to the root, and names its topic. The query may hold an access token."""
    body: dict[str, object] = {"topic": address.path[1:], "message": _text(message, str, 4000, code="")}
    if message.link:
        body["click"] = message.link
    return Request(f"{address.origin}/" + (f"?{address.query}" if address.query else ""), body)


_FORMS = {
    "slack": _slack,
    "mattermost": _mattermost,
    "discord": _discord,
    "google_chat": _google_chat,
    "ntfy": _ntfy,
}


def _entities(line: str) -> str:
    return html.escape(line, quote=False)


def _backslashed(line: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", line)


def _text(message: Message, escape: Callable[[str], str], most_bytes: int, code: str = "`") -> str:
    """What doesn't fit is cut from the end, but the way in stays. No service counts more than the bytes."""
    ways_in = list(filter(None, (message.link, message.command and f"{code}{message.command}{code}")))
    space = most_bytes - len("\n".join((_CUT, *ways_in)).encode())
    lines = []
    for line in message.lines:
        written = escape(_WOULD_BE_PICKED_UP.sub(_HAIR_SPACE, harmless(line).strip())).encode()
        if len(written) >= space:
            lines.append(written[:space].decode(errors="ignore").rstrip("\\") + _CUT)
            break
        lines.append(written.decode())
        space -= len(written) + 1
    return "\n".join((*lines, *ways_in))
