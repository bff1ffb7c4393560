import html
import re

import pytest
from markdown_it import MarkdownIt

from server.posts.addresses import read_address
from server.posts.formats import Message, request_for
from tests.server.posts.services import PATHS

ORIGIN, LINK = "https://chat.example.org", "https://play.example.org/ABCD"
TYPED = [
    "@everyone @here @all @channel <!channel> <@123> <@&4> <#5> <users/all> #tag ~town :tada:",
    "https://example.org/a www.example.org example.org me@example.org 192.0.2.1 example。org",
    "[here](https://example.org) <https://example.org|here> ![x](y)",
    "**b** _i_ ~~s~~ `c` ```d``` ||e|| $f$ \\*g\\* &lt; a & b",
    "# large",
    "> quoted",
    "- item",
    "1. item",
    "===",
]


def body_for(service, lines):
    return request_for(read_address(ORIGIN + PATHS[service], [ORIGIN]), Message(lines, LINK)).body


def text_for(service, lines):
    body = body_for(service, lines)
    text, link = (body.get("text") or body.get("content") or body["message"]).rsplit("\n", 1)
    assert link == LINK
    return text


def as_seen(text):
    return text.replace("\u200a", "").split("\n")


@pytest.mark.parametrize("service", PATHS)
def test_nothing_is_left_that_would_ring_or_link(service):
    assert not re.search(r"[@#~:]\w|://|\w[.。]\w", text_for(service, TYPED))


@pytest.mark.parametrize("service", ["mattermost", "discord"])
def test_a_markdown_reader_finds_only_the_text_that_was_typed(service):
    text = text_for(service, TYPED)
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(text)
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert {child.type for child in tokens[1].children} == {"text", "softbreak"}
    # Discord reads no entities.
    typed = TYPED if service == "mattermost" else [html.unescape(line) for line in TYPED]
    assert as_seen("".join(child.content or "\n" for child in tokens[1].children)) == typed
    assert not re.search(r"(?<!\\)<", text)


def test_slack_gets_entities_and_is_told_that_there_is_no_markup():
    text = text_for("slack", TYPED)
    assert as_seen(html.unescape(text)) == TYPED
    assert not set("<>") & set(text)
    assert body_for("slack", TYPED)["mrkdwn"] is False


def test_discord_is_told_to_ring_nobody():
    assert body_for("discord", TYPED)["allowed_mentions"] == {"parse": []}


def test_google_chat_gets_none_of_its_markup():
    assert not set("*_~`<>") & set(text_for("google_chat", TYPED))


def test_ntfy_opens_the_room_on_a_tap():
    assert body_for("ntfy", ["Zoë"]) == {"topic": PATHS["ntfy"][1:], "message": f"Zoë\n{LINK}", "click": LINK}


@pytest.mark.parametrize("service", PATHS)
@pytest.mark.parametrize("lines", [["😀*" * 3000], ["a"] * 3000, ["<" * 99] * 99])
def test_a_long_post_is_cut_and_keeps_its_link(service, lines):
    text = text_for(service, lines)
    assert text.endswith("…")
    assert len(f"{text}\n{LINK}".encode()) <= (2000 if service == "discord" else 4000)
