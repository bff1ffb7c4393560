"""`parlour reports`, `rooms find`, `show` and `remove`, and bans, with the server running and stopped."""

import json
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from engine.room.commands import Verb, WriteCard
from server.access.bans import banned_network, stops
from server.cli import answers, control
from tests.inprocess import HandClock, finish
from tests.server.commands.command import run
from tests.server.sessions.evening import (
    code,
    do,
    gather,
    notice,
    on_disk,
    refused,
    rejoin_code,
    room,
    saved,
    seat,
    stage,
    to_the_secret,
    visit,
)
from tests.server.sessions.test_moderation import report
from tests.server.web.client import WebPlayer
from tui.languages.words import Words


@pytest.fixture(params=["running", "stopped"])
def trouble(request, tmp_path, open_hub, capsys, monkeypatch):
    """Cy has written a card and a line, and Ana has reported both. `ask` runs a command."""
    folder, running = tmp_path / "data", request.param == "running"
    settings = {"folder": folder, "contact": "help@example.org"}
    parlour = open_hub(clock=HandClock(time.time()), **settings)
    links = ana, _, cy = gather(parlour, keyed=True)
    do(ana, Verb.NAME_ROOM, name="Café Friday")
    cy.send(WriteCard("melo", "Who is [b]vile[/b] {0}?"))
    cy.say("you are all fools")
    for text in ("you are all fools", "Who is [b]vile[/b] {0}?"):
        report(ana, seat(cy), text)
    to_the_secret(links)
    it = SimpleNamespace(parlour=parlour, links=links, code=code(ana), running=running, folder=folder)
    it.cys_code = rejoin_code(cy)
    if running:

        def exchange(_, message, patient):
            return finish(answers.answer(parlour.hub, None, {}, json.loads(json.dumps(message))))

        monkeypatch.setattr(control, "_exchange", exchange)
    else:
        parlour.crash()
    it.ask = lambda *words: run(capsys, folder, *words)
    it.json = lambda *words: json.loads(it.ask(*words, "--json")[1])
    it.server = lambda: parlour if running else open_hub(**settings)
    return it


def test_reports_are_listed_counted_and_closed(trouble):
    line, card = trouble.json("reports")
    assert line.items() >= {"code": trouble.code, "author": "Cy", "text": "you are all fools"}.items()
    assert f"Id:    {card['card']}" in trouble.ask("reports")[1]
    assert trouble.ask("reports", "--close", 1, 7) == (
        1,
        "parlour: there is no open report 7. The open ones are: 1, 2\n",
    )
    assert trouble.json("reports", "--close", 1) == {"closed": [1]}
    assert trouble.json("reports") == [card]
    assert [bool(one["closed"]) for one in trouble.json("reports", "--all")] == [True, False]
    if not trouble.running:
        assert trouble.json("status") == {"up": False, "open_reports": 1}
        assert "Open reports: 1." in trouble.ask("status")[1]


def test_a_room_is_found_and_shown_without_its_secrets(trouble):
    for text, kind in (("CAFE fri", "room"), ("cy", "person"), ("[b]VILE", "card")):
        assert [(one["code"], one["kind"]) for one in trouble.json("rooms", "find", text)] == [
            (trouble.code, kind)
        ]
    assert trouble.ask("rooms", "find", "fools") == (0, "Nothing found.\n")
    shown = trouble.json("rooms", "show", trouble.code.lower())
    address = "192.0.2.1" if trouble.running else None
    assert [(one["name"], one["address"]) for one in shown["members"]] == [
        (name, address) for name in ("Ana", "Bo", "Cy")
    ]
    assert set(shown) == {"code", "name", "visited", "playing", "members", "cards"}
    assert "by Cy: Who is [b]vile[/b] {0}?" in trouble.ask("rooms", "show", trouble.code)[1]


def test_a_member_is_removed_with_their_cards_and_the_room_goes_on(trouble):
    assert len(trouble.json("rooms", "remove", trouble.code, "--member", "cy")["cards"]) == 1
    if trouble.running:
        assert notice(trouble.links[2]) == "notice.removed_by_operator"
        assert room(trouble.links[0]).own_card_count == 0
        trouble.links[2].close()
    server = trouble.server()
    assert notice(visit(server, code=trouble.code, key="key-Cy")) == "refusal.kept_out"
    after = saved(server, trouble.code)
    assert ([one.name for one in after.current], after.memory.own_cards) == (["Ana", "Bo"], ())
    assert after.playing


def test_a_card_is_removed(trouble):
    (card,) = trouble.json("rooms", "show", trouble.code)["cards"]
    assert trouble.ask("rooms", "remove", trouble.code, "--card", card["id"])[0] == 0
    shown = trouble.json("rooms", "show", trouble.code)
    assert (shown["cards"], [one["standing"] for one in shown["members"]]) == ([], ["member"] * 3)


def test_a_wrong_code_or_name_changes_nothing_and_says_what_was_expected(trouble):
    here, before = trouble.code, on_disk(trouble.folder)
    for words, expected in (
        (("rooms", "show", "hello"), "six consonants"),
        (("rooms", "remove", "BBBBBB", "--member", "Cy"), "no room BBBBBB"),
        (("rooms", "remove", here, "--member", "Zed"), "Its members are: Ana, Bo, Cy"),
        (("rooms", "remove", here, "--member", ""), "Its members are"),
        (("rooms", "remove", here, "--card", "x"), f"`parlour rooms show {here}` gives their ids"),
        (("rooms", "find", " "), "give part of"),
        (("ban", "Cy"), "a room's code and a member's name"),
        (("ban", "300.1.1.1"), "such as 203.0.113.7"),
        (("ban", "person:00"), "gives members' ids"),
        (("ban", here, "Zed"), "Its members are"),
        (("unban", here, "Cy"), "'Cy' is not banned. Nobody is"),
    ):
        status, output = trouble.ask(*words)
        assert (status, expected in output) == (1, True), output
    assert on_disk(trouble.folder) == before


def test_a_banned_person_is_shut_out_on_every_device_until_the_ban_ends(trouble):
    banned = trouble.json("ban", trouble.code, "Cy", "--for", "12h", "--reason", "insults")
    assert (banned["disconnected"], trouble.json("bans")) == (int(trouble.running), banned["bans"])
    assert "(Cy) until" in trouble.ask("bans")[1]
    server = trouble.server()
    server.clock.set_forward = 60
    tries = [
        visit(server, key="key-Cy", address="198.51.100.9"),
        visit(server, code=trouble.cys_code),
        visit(server, code=trouble.cys_code, key="another", keeping=None),
    ]
    with refused("too_late"):
        tries[2].accept_link("mine")
    for one in tries:
        assert stage(one) == "closed"
        assert "for 12 hours.\nTo appeal: help@example.org" in Words().event(one.update().notice)
    assert stage(visit(server, "Zed")) == "home"
    server.clock.set_forward = 13 * 3600
    assert stage(visit(server, key="key-Cy")) == "room"
    server.hub.expiry.sweep()
    assert b"insults" not in on_disk(trouble.folder)


def test_an_address_is_banned_and_unbanned(trouble):
    assert trouble.json("ban", "192.0.2.0/24")["disconnected"] == 3 * trouble.running
    trouble.ask("ban", "2001:db8::7")
    assert trouble.json("unban", "192.0.2.9/24") == {"lifted": ["192.0.2.0/24"]}
    server = trouble.server()
    assert stage(visit(server, address="2001:db8::/56")) == "closed"
    assert stage(visit(server, key="key-Bo")) == "room"


@pytest.mark.parametrize(
    ("typed", "address", "stopped"),
    [
        ("203.0.113.7", "203.0.113.7", True),
        ("203.0.113.7", "203.0.113.70", False),
        ("::ffff:203.0.113.7", "203.0.113.7", True),
        ("2001:db8:0:1::/64", "2001:db8::/56", True),
        ("2001:db8::/48", "2001:db8:0:ff00::/56", True),
        ("2001:db8::1", "2001:db8:0:100::/56", False),
        ("2001:db8::1", "203.0.113.7", False),
    ],
)
def test_what_an_address_ban_covers(typed, address, stopped):
    assert stops(banned_network(typed), address, ()) == stopped


def test_stored_text_cannot_drive_the_operators_terminal(tmp_path, open_hub, capsys):
    parlour = open_hub(folder=tmp_path / "data", clock=HandClock(time.time()))
    ana, _ = gather(parlour, 2)
    before, nasty = saved(parlour, code(ana)), "x\x1b]0;y\x07\x9b2J\u202e\nz"
    parlour.store.save(replace(before.with_member("s2", name=nasty), name=nasty), before)
    parlour.crash()
    for words in (("list",), ("find", "x"), ("show", before.code), ("remove", before.code, "--member", "?")):
        _, output = run(capsys, tmp_path / "data", "rooms", *words)
        assert "x]0;y2J z" in output
        assert all(line.isprintable() for line in output.split("\n"))


@pytest.mark.slow
async def test_a_ban_disconnects_at_once_at_both_doors_and_behind_a_proxy(tmp_path, serve, capsys):
    server = serve(web_port=0, trusted_proxies="127.0.0.1", contact="help@example.org")
    cy, bo = (WebPlayer(server.url, headers={"X-Forwarded-For": f"203.0.113.{n}"}) for n in (7, 8))
    try:
        await cy.connect()
        await bo.connect()
        terminal = server.ssh(size=(120, 24))
        terminal.expect("What name")
        assert "Connections closed: 1" in run(capsys, server.folder, "ban", "203.0.113.7")[1]
        await cy.until(lambda: "To appeal: help@example.org" in cy.end)
        assert "for 7 days" in (await cy.connect()).end
        assert "Ban the person instead" in run(capsys, server.folder, "ban", "127.0.0.1")[1]
        assert "Connections closed: 1" in run(capsys, server.folder, "ban", "127.0.0.0/8")[1]
        for one in (terminal, server.ssh(size=(120, 24))):
            one.expect("To appeal: help@example.org")
        assert await bo.submit("Bo")
        run(capsys, server.folder, "unban", "203.0.113.7")
        assert not (await cy.connect()).end
    finally:
        await cy.close()
        await bo.close()
