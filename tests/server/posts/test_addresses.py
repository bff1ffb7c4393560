"""Only validation: nothing here connects to anything."""

import pytest

from engine.actions import Refusal
from server.base.errors import CommandError
from server.posts.addresses import read_address
from server.settings.config import Config, load_config

DEFAULT = Config().webhook_hosts
SLACK = "https://hooks.slack.com/services/T0/B0/abc"


@pytest.mark.parametrize(
    ("address", "service"),
    [
        (SLACK, "slack"),
        ("https://team.cloud.mattermost.com/hooks/abc", "mattermost"),
        ("https://discord.com/api/webhooks/1/a-b_c?thread_id=2", "discord"),
        ("https://canary.discord.com/api/v9/webhooks/1/abc", "discord"),
        ("https://chat.googleapis.com/v1/spaces/A-b/messages?key=k&token=t%3D", "google_chat"),
        ("https://ntfy.sh/our-topic", "ntfy"),
    ],
)
def test_each_services_own_address_is_taken_as_it_is(address, service):
    read = read_address(address, DEFAULT)
    assert (read.service, read.whole) == (service, address)
    assert read.path not in repr(read)


@pytest.mark.parametrize(
    "pasted",
    [f" {SLACK}\n", f"<{SLACK}>", f"“{SLACK}”", f"{SLACK}/", SLACK[8:], SLACK.replace("m/", "M:443/")],
)
def test_an_address_as_people_paste_it_is_the_same_address(pasted):
    assert read_address(pasted, DEFAULT).whole == SLACK


@pytest.mark.parametrize(
    ("address", "why"),
    [
        ("", "not_an_address"),
        ("our slack", "not_an_address"),
        ("file:///services/T0/B0/abc", "not_an_address"),
        ("https://hooks.slack.com@example.org/services/T0/B0/abc", "not_an_address"),
        ("https://example.org\\.discord.com/api/webhooks/1/a", "not_an_address"),
        ("https://example.org#.discord.com/api/webhooks/1/a", "not_an_address"),
        ("https://ntfy.sh:port/topic", "not_an_address"),
        (SLACK + "c" * 500, "not_an_address"),
        (SLACK.replace("https", "http"), "needs_https"),
        ("https://example.org?.discord.com/api/webhooks/1/a", "not_listed"),
        ("https://example.org/.discord.com", "not_listed"),
        ("https://hooks.slack.com.example.org/services/T0/B0/abc", "not_listed"),
        ("https://notdiscord.com/api/webhooks/1/a", "not_listed"),
        ("https://ntfy.sh:8443/topic", "not_listed"),
        ("https://127.0.0.1/hooks/abc", "not_listed"),
        ("https://[::1]/hooks/abc", "not_listed"),
        ("https://hooks.slack.com/services/T0", "not_a_webhook"),
        ("https://discord.com/channels", "not_a_webhook"),
        ("https://discord.com/api/webhooks/1/../../users", "not_a_webhook"),
        ("https://ntfy.sh", "not_a_webhook"),
    ],
)
def test_anything_else_is_refused_with_its_cause(address, why):
    with pytest.raises(Refusal) as refused:
        read_address(address, DEFAULT)
    assert (refused.value.code, refused.value.params) == (f"posts.{why}", {})


def hosts(text):
    return load_config({}, {"PARLOUR_WEBHOOK_HOSTS": text}, None).webhook_hosts


def test_the_operators_list_replaces_the_services_own():
    listed = hosts(" HTTPS://Chat.Example.org:443/ ,https://*.example.net")
    assert listed == ("https://chat.example.org", "https://*.example.net")
    assert read_address("https://a.example.net/chat/hooks/abc", listed).service == "mattermost"
    with pytest.raises(Refusal, match="not_listed"):
        read_address(SLACK, listed)


def test_an_empty_list_turns_posts_off():
    with pytest.raises(Refusal, match=r"posts\.off"):
        read_address(SLACK, hosts("off"))


@pytest.mark.parametrize("text", ["chat.example.org", SLACK, "https://*", "https://*.", "*"])
def test_a_list_holds_only_origins(text):
    with pytest.raises(CommandError, match="webhook_hosts should be a list of origins"):
        hosts(text)
