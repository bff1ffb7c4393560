"""Everything that a player can ask of the hub, each found by listening to what is on offer."""

from typing import get_args

from engine.room.commands import Verb
from engine.room.reducer import Request
from tests.tui.plain.listener import Listener, arrive, gather, own_decks, round_one_terminal, start, t
from tui.model.link import Link


def run_a_lobby(parlour, used):
    ana, ben, cy, _, _ = gather(parlour, "Ana", "Ben", "Cy", "Dee", "Eve", used=used)
    ana.choose("setting.tone.label", t("lobby.decks", chosen=1, all=1), "Testers", "Testers", "key.cards")
    ana.choose("cards.kind.melo")
    ana.type("Who hums?")
    ana.choose("cards.edit", "Who hums?")
    ana.type("Who whistles?", "back")
    ana.choose("cards.export")
    ana.type("back")
    ana.choose("cards.review", "Who whistles?", "cards.paste", "cards.kind.melo")
    ana.type("Who naps?", "", "Who snores?", "/y", "y", "back", "back")
    ana.choose("key.ice_breaker", "setting.game.label")
    arrive(parlour, "Zoé", ana.room.code, LANG="fr")
    ana.choose("lobby.adjectives")
    screen = arrive(parlour, "Telly", used=used)
    screen.choose("key.show_room")
    screen.type(ana.room.code)
    ana.choose("key.menu", "screens.title", "screens.hide_code", "screens.close")
    ana.type("back", "back")
    ana.choose("key.menu", "menu.lock", "key.menu", "menu.unlock")
    ana.choose("lobby.seats", "Ben", "players.move_up")
    ana.choose("Dee", "players.remove", "players.remove")
    ana.choose("lobby.seats", "Eve", "players.keep_out", "players.keep_out")
    ana.choose("lobby.seats", "players.kept_out", "Eve", "Ben", "players.hand_over", "players.hand_over")
    cy.choose("key.menu", "menu.watch", "menu.watch", "key.sit")
    cy.choose("key.menu", "menu.leave", "menu.leave")
    ana.choose("key.menu", "menu.rejoin_code", "invite.new_code")
    ben.choose("key.add_bot", "key.menu", "menu.delete", "menu.delete")


def run_a_game(parlour, used):
    ana, ben = gather(parlour, "Ana", "Ben", used=used)
    ana.choose("setting.table_cards.label")
    start(ana)
    ana.choose("key.menu", "menu.pause", "key.resume", "key.menu", "menu.extend", "key.ready")
    parlour.clock.advance(61)
    ana.choose("key.skip")
    ana.type("3", "-2")
    ben.type("say hmm", "1")
    while not ben.flow.page().table.reveal:
        parlour.clock.next()
    ben.choose("reaction.wow")
    while not ben.room.member(ben.room.you).away:
        # Ana keeps playing, and Ben lets his clocks run out.
        if (page := ana.flow.page()).turn.urgent:
            ana.type("" if page.default else str(page.choices[0].number))
        else:
            parlour.clock.next()
    ana.choose("key.fill")
    ben.choose("key.return")
    for after in ("key.rematch", "key.lobby"):
        host = next(one for one in (ana, ben) if Verb.END in one.room.may)
        host.choose("key.menu", "menu.end", "menu.end")
        next(one for one in (ana, ben) if Verb.CLOSE in one.room.may).choose(after)


def lose_and_regain_a_seat(parlour, used):
    ana, ben = gather(parlour, "Ana", "Ben", used=used)
    code = ana.room.code
    start(ana)
    ben.type("quit")
    ben = arrive(parlour, "Ben", code, used=used)
    ben.choose("claim.knock")
    ana.choose("key.let_in", t("knock.yes", who="Ben"))
    for person in (ana, ben):
        person.choose("key.menu", "menu.home")
    again = arrive(parlour, "Ana", used=used)
    again.choose("home.join")
    again.type(code)
    again.choose("claim.abandon", "claim.abandon_yes")


def come_through_the_door(parlour, used):
    Listener(parlour.session("a key"), used).type("/sesame", "Ana")
    twin = Listener(parlour.session("a key"), used)
    twin.choose("door.move_here", "key.settings", "preference.bell.label")
    twin.type("back")
    twin.choose("key.profile", "profile.erase", "profile.erase")


def share_a_terminal(parlour, used):
    table = round_one_terminal(parlour, "Ana", "Ben", used=used)
    start(table)
    table.choose("key.ready", t("table.only_me", who="Ana"))


def share_a_laptop(parlour, used):
    ana, ben = gather(parlour, "Ana", "Ben", used=used)
    ben.choose("key.add_companion")
    ben.type("Jo", "")
    start(ana)
    ana.type("u", "")
    ben.type("")
    ana.type("3", "-2")
    ben.choose(t("key.pass_to", who="Jo"))


def test_plain_mode_can_make_every_request_and_use_every_verb(open_parlour, parlour, tmp_path):
    used = set()
    for story in (run_a_lobby, lose_and_regain_a_seat, share_a_terminal, share_a_laptop):
        story(parlour, used)
    come_through_the_door(
        open_parlour(tmp_path / "closed", decks=own_decks(tmp_path), password="/sesame"), used
    )
    # Bots can only play with the built-in cards.
    with_bots = open_parlour(tmp_path / "built in")
    run_a_game(with_bots, used)
    arrive(with_bots, "Ana", used=used).choose("profiler.practise")

    methods = {name for name in vars(Link) if not name.startswith("_")}
    assert {*Verb, *get_args(Request), *methods} - used == set()
