"""Everything that a player can ask of the hub, each found by listening to what is on offer."""

from typing import get_args

from engine.room.commands import Verb
from engine.room.reducer import Request
from tests.tui.plain.listener import Listener, arrive, gather, own_decks, round_one_terminal, start, t
from tui.model.link import Link


def look_after_cards(parlour, used):
    ana, _ = gather(parlour, "Ana", "Ben", used=used)
    ana.choose("part.cards", "cards.write", "cards.kind.melo")
    ana.type("Who hums?", "back")
    ana.type("f ours")
    ana.choose("Who hums?", "cards.edit")
    ana.type("Who whistles?")
    ana.choose("cards.export")
    ana.type("back")
    ana.choose("Who whistles?", "cards.leave_out", "Who whistles?", "cards.put_back")
    ana.choose("Who whistles?", "cards.remove", "cards.undo", "cards.paste", "cards.kind.melo")
    ana.type("Who naps?", "", "Who snores?", "/y", "y")
    ana.type("cards")
    ana.choose("cards.search")
    ana.type("snores")


def run_a_lobby(parlour, used):
    ana, ben, cy, _, _ = gather(parlour, "Ana", "Ben", "Cy", "Dee", "Eve", used=used)
    ana.choose("lobby.more", "setting.game.label", "Decks", "Testers", "Testers")
    ana.type("back")
    arrive(parlour, "Zoé", ana.room.code, LANG="fr")
    ana.choose("lobby.adjectives")
    ana.type("back")
    screen = arrive(parlour, "Telly", used=used)
    screen.choose("key.show_room")
    screen.type(ana.room.code)
    ana.choose("key.menu", "menu.this_room", "screens.title", "screens.hide_code", "screens.close")
    ana.type("back")
    ana.choose("menu.lock", "key.menu", "menu.this_room", "menu.unlock", "key.menu", "menu.this_room")
    ana.choose("menu.name_room")
    ana.type("Friday")
    people = ("key.menu", "menu.people")
    ana.choose(*people, "Ben", "players.move_up", "Dee", "players.remove", "players.remove")
    ana.choose(*people, "Eve", "players.keep_out", "players.keep_out", "moderation.writings_yes")
    ana.choose("key.menu", "menu.this_room", "moderation.open_door", "key.menu", "menu.this_room")
    ana.choose("moderation.replace_code", "moderation.replace_code")
    ana.choose(*people, "Cy", "moderation.mute", "moderation.report", "Cy", "moderation.report_yes")
    ana.choose(*people, "players.kept_out", "Eve", "Ben", "players.hand_over", "players.hand_over")
    cy.choose("key.menu", "menu.you", "menu.watch", "menu.watch", "key.sit")
    cy.choose("key.menu", "menu.this_room", "menu.leave", "menu.leave")
    ben.choose("key.add_bot")
    ben.type("quit")
    parlour.clock.set_forward += 31 * 86_400
    ana.choose("key.menu", "menu.you", "menu.rejoin_code", "invite.new_code", "invite.new_code")
    ana.type("back", "back")
    ana.choose("menu.this_room", "menu.take_over", "menu.take_over")
    ana.choose("key.menu", "menu.this_room", "menu.delete", "menu.delete")


def have_devices(parlour, used):
    ana = arrive(parlour, "Ana", key="laptop", used=used)
    ana.choose("home.new", "way_back.offer", "No, thanks")
    code = ana.room.code
    ben = arrive(parlour, "Ben", code, used=used)
    stranger = arrive(parlour, "Ana", code, key="stranger", used=used)
    stranger.choose("claim.knock", "claim.withdraw", "claim.knock")
    ana.choose("key.menu", "menu.home")
    ben.choose("key.let_in", t("knock.yes", who="Ana"))
    ana.choose("Ana, Ben", "knock.was_it_you", "knock.undo")
    ana.choose("key.menu", "menu.home", "key.profile", "menu.rename")
    ana.type("Annie")
    ana.choose("profile.rename_yes", "key.profile", "way_back.title", "way_back.make")
    ana.type("back")
    ana.choose("devices.link")
    phone = arrive(parlour, ana.link.update().link_code, key="phone", used=used)
    phone.choose("linking.person", "key.menu", "menu.you", "devices.title")
    phone.type("2", "y")


def run_a_game(parlour, used):
    ana, ben = gather(parlour, "Ana", "Ben", used=used)
    ana.choose("lobby.more", "setting.table_cards.label")
    ana.type("back")
    start(ana)
    ana.choose(
        "key.menu", "menu.pause", "key.resume", "key.menu", "menu.this_game", "menu.extend", "key.ready"
    )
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
        host.choose("key.menu", "menu.this_game", "menu.end", "menu.end")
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
    for story in (
        look_after_cards,
        run_a_lobby,
        have_devices,
        lose_and_regain_a_seat,
        share_a_terminal,
        share_a_laptop,
    ):
        story(parlour, used)
    come_through_the_door(
        open_parlour(tmp_path / "closed", decks=own_decks(tmp_path), password="/sesame"), used
    )
    # Bots can only play with the built-in cards.
    with_bots = open_parlour(tmp_path / "built in")
    run_a_game(with_bots, used)
    arrive(with_bots, "Ana", used=used).choose("profiler.practise")

    methods = {name for name in vars(Link) if not name.startswith("_")}
    # Only a browser has files to send. These two verbs have requests of their own.
    elsewhere = {"read_file", Verb.LEAVE_OUT, Verb.REMOVE_CARD}
    assert {*Verb, *get_args(Request), *methods} - used == elsewhere
