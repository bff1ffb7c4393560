"""A shared device and a plain-mode player come back as they were."""

from engine.room.commands import Command, Verb
from tests.inprocess import finish
from tests.tui.plain.listener import arrive, t


def test_a_device_that_was_passed_on_is_still_theirs_after_a_restart_with_the_curtain_down(open_parlour):
    parlour = open_parlour()
    laptop = parlour.arrive("Ana", key="ana").type("n1")
    for name in ("Jo", "Li", "Mo"):
        finish(laptop.link.send(Command(Verb.ADD_PLAYER, name=name)))
    laptop.type("s")
    while not (first := laptop.link.update().curtain):
        parlour.clock.next()
    second = laptop.type("n").link.update().curtain
    assert second not in (None, first)
    assert laptop.type("y\r").page.turn.secret

    parlour.crash()
    laptop = open_parlour(clock=parlour.clock).arrive(key="ana")

    assert laptop.link.update().curtain == second and not laptop.page.turn.secret
    assert laptop.type("y\r1\r").link.update().curtain == first


def test_a_plain_mode_player_is_told_a_way_back_that_keeps_plain_mode(parlour):
    ana = arrive(parlour, "Ana", key="ana")
    ana.choose("home.new")
    ana.plain.finish()
    assert ana.lines[-1] == t("closed.way_back", invitation="ssh -p 2222 plain@play.example.org")
