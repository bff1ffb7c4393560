"""The pages around the games, by their keys."""

from random import Random

import pytest

from tests.inprocess import finish
from tests.tui.tour import play_a_move, state_of
from tui.keys import bindings
from tui.model.page import Choice, Page


def shows(player, key, **params):
    text = " ".join(player.text.split())
    return all(word in text for word in player.flow.words(key, **params).split()) and (
        player.flow.words(key, **params)[:25] in text
    )


@pytest.mark.parametrize(
    ("typed", "refusal"), [("  ", "name_empty"), ("\u200d", "name_empty"), ("x" * 17, "name_too_long")]
)
def test_a_bad_name_gets_a_message(parlour, typed, refusal):
    player = parlour.arrive().type(f"{typed}\r")
    assert shows(player, f"refusal.{refusal}", limit=16)
    assert player.link.update().stage == "name"


@pytest.mark.parametrize(("typed", "refusal"), [("hello", "not_a_code"), ("BBBBBB", "wrong_room_code")])
def test_a_wrong_code_gets_a_message_and_stays_to_be_corrected(parlour, typed, refusal):
    player = parlour.arrive("Ana").type(f"j{typed}\r")
    assert shows(player, f"refusal.{refusal}")
    assert f"> {typed}" in player.text


def test_a_taken_name_offers_another(parlour):
    (host,) = parlour.gather("Ana")
    second = parlour.arrive("ANA", host.room.code)
    assert shows(second, "claim.prompt", name="Ana")
    second.type("1Anna\r")
    assert [member.name for member in host.room.members] == ["Ana", "Anna"]


def rejoin_code(player):
    return player.link.update().held[0].rejoin_code


def test_the_rejoin_code_shows_only_on_request_and_on_quitting(parlour):
    host, guest = parlour.gather("Ana", "Tom")
    code = rejoin_code(host)
    assert f"ssh -p 2222 {host.room.code}@play.example.org" in guest.text
    for keys in ("", "i", "\x1bm", "r", "f", "\x1b\x1bi"):
        assert code[7:] not in host.type(keys).text

    assert code in host.type("i").text
    assert code not in guest.type("mii").text
    assert code in host.type("\x03y").flow.farewell()


def test_the_lobby_says_that_three_play_caractere_as_a_team_and_one_cannot_start(parlour):
    (host,) = parlour.gather("Ana")
    assert shows(host.type("1s"), "refusal.too_few_players", count=1, needs=2)
    assert host.flow.words("caractere.team.outlook") in host.type("bb").page.status
    assert host.type("3").page.find("board").detail == host.flow.words("lobby.idle")
    assert host.flow.words("caractere.team.outlook") not in host.type("\x1bb").page.status
    assert host.type("3").page.find("board").detail == host.flow.words("setting.board.standard_detail")


def test_the_host_is_told_who_would_be_left_out(parlour):
    host, *_ = parlour.gather(*(f"Guest {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"))
    assert "Guest U and Guest V will watch" in host.page.status


def test_a_latecomer_is_offered_no_seat_at_a_full_table(parlour):
    host, *_ = parlour.gather(*(f"Guest {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"))
    late = parlour.arrive("Zoë", host.type("s").room.code)
    assert late.page.status == late.flow.words("table.full")
    assert (late.page.find("sit"), late.type("mi").page.find("sit")) == (None, None)


def test_the_count_of_who_is_waited_for_includes_me(parlour):
    ana, *others = players = parlour.gather("Ana", "Tom", "Li", "Zoë", "Mo", "Bo")
    ana.type("381f\x1bs")
    while ana.room.game.phase == "dealing":
        for player in players:
            player.type("\r")
    ana.type("1\r1\r")
    assert ana.page.status == "Waiting for 5 players."
    assert others[0].page.status == "Waiting for you and 4 others."
    for player in others[2:]:
        player.type("1")
    assert others[0].page.status == "Waiting for you and Li."


def test_the_host_orders_the_seats_and_names_who_goes_first(parlour):
    host, _, li = parlour.gather("Ana", "Tom", "Li")
    host.type("383u2f\x1bs")
    assert [member.name for member in host.room.members] == ["Ana", "Li", "Tom"]
    assert host.room.game.round.profiler == li.room.you


def test_a_guest_writes_an_ego_card_that_only_they_and_the_host_can_read_and_the_host_removes(parlour):
    host, author, other = parlour.gather("Ana", "Tom", "Li")
    author.type("cw3Tea or [b]what?\rTea\rCoffee\r\r")
    assert shows(author, "refusal.empty")
    author.type("Neither\r\r")
    assert shows(author, "cards.saved", count=1)
    assert "Tea or" not in host.type("cff").text
    assert "Tea or [b]what?" in host.type("r").text
    assert "Tea or" not in other.type("cffr").text
    assert host.type("1r").room.own_card_count == 0


def test_a_card_written_in_the_lobby_is_on_the_first_table(parlour):
    host, author = parlour.gather("Ana", "Tom")
    author.type("wOur first boss\r")
    assert "Our first boss" in host.type("s").text


def test_a_half_written_card_survives_the_start_of_the_game(parlour):
    host, author = parlour.gather("Ana", "Tom")
    author.type("cw1Our first")
    host.type("s")
    assert shows(author, "table.your_move")
    assert author.type(" boss\r").room.own_card_count == 1


def test_help_has_the_rules_of_both_games_and_this_mediums_controls(parlour):
    (host,) = parlour.gather("Ana", size=(100, 60))
    for keys, topic in (("?", "profiler.help"), ("3", "caractere.help"), ("4", "help.medium.screen")):
        assert host.flow.words.paragraphs(topic)[0] in " ".join(host.type(keys).text.split())
    assert host.type("\x1b").page.table.shown


def test_the_three_steps_come_before_a_first_game_and_not_a_second(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    assert ana.page.teaching.lesson.title == "Profiler in three steps"
    assert ana.type("u").page.teaching.lesson is None
    assert ana.type("s").page.teaching.lesson is None
    assert tom.page.teaching.lesson.current == 0
    assert ana.type("meeyn1").page.teaching.lesson.title == "Caractère as a team, in three steps"


def test_language_and_display_are_remembered_with_the_key(parlour):
    first = parlour.arrive("Ana", key="ana", LANG="fr_CA.UTF-8")
    assert first.flow.words.language == "fr"
    first.type("o1234567\x1bn").link.close()
    again = parlour.arrive(key="ana", LANG="fr_CA.UTF-8")
    assert again.page.table.shown
    assert list(again.flow.preferences.values()) == ["en", "light", "true", "ascii", "less", "on", "on", "on"]


def test_a_spectator_takes_a_seat_and_an_away_player_comes_back(parlour):
    host, idle, _ = parlour.gather("Ana", "Tom", "Li")
    host.type("s")
    late = parlour.arrive("Zoë", host.room.code)
    assert shows(late, "table.watching")
    assert shows(late.type("s"), "table.next")
    while not idle.room.member(idle.room.you).away:
        parlour.clock.next()
    assert shows(idle, "table.away_stopped" if idle.room.too_few_players else "table.away")
    assert not idle.type("\r").room.member(idle.room.you).away


def test_a_reaction_reaches_each_reader_in_their_language_but_not_from_a_silent_profiler(parlour):
    ana = parlour.arrive("Ana").type("n")
    luc = parlour.arrive("Luc", ana.room.code, LANG="fr")
    ana.type("3382f\x1bs\r")
    luc.type("\r1\r1\r")
    ana.type(str(state_of(parlour, ana).phase.round.target))
    parlour.clock.next()
    assert ana.room.game.phase == "verdict"
    luc.type("h")
    ana.type("o")
    assert [line for line in ana.link.update().chat if line.seat] == []
    assert luc.page.table.reactions == ()
    assert [(cheer.label, cheer.count) for cheer in luc.flow.cheers()] == [("aïe !", 1)]


def test_erasing_the_local_profile_erases_every_table_whoever_sits_first(parlour):
    table = parlour.table().type("Proprietor\rnVisitor\r\r372u\x1b\x1bmg")
    assert [entry.names for entry in table.link.update().rooms] == [("Visitor", "Proprietor")]
    table.type("uey")
    stored = b"".join(path.read_bytes() for path in parlour.folder.glob("*.db*"))
    assert (b"Proprietor" in stored, b"Visitor" in stored) == (False, False)


def test_going_back_while_writing_an_ego_card_loses_none_of_its_parts(parlour):
    (ana,) = parlour.gather("Ana")
    ana.type("cw3Tea?\rYes\ryes\r")
    assert shows(ana, "refusal.ego_choices")
    assert "> Yes" in ana.type("\x1b").text
    assert "> Tea?" in ana.type("\x1b").text
    assert ana.keyboard.draft(ana.type(" Now?\r").page.entry).text == "Yes"


def test_the_grid_keeps_those_who_left_even_if_all_did(parlour):
    ana, *others = players = parlour.gather("Ana", "Tom", "Li", "Zoë")
    ana.type("1s")
    for player in players:
        player.type("1\r")
    parlour.clock.advance(3)
    for player in others:
        player.type("mrzy")
    ana.type("miwymeeyg")
    assert [person.name for person in ana.page.figures[0].people] == ["Ana", "Li", "Tom", "Zoë"]


def test_a_knocker_with_no_key_is_shown_the_code_that_will_open_the_seat(parlour):
    ana, tom = parlour.gather("Ana", "Tom")
    ana.type("s")
    tom.link.close()
    again = parlour.arrive("Tom", ana.room.code).type("3")
    at_the_door = again.text
    ana.type("ly")
    assert rejoin_code(again) in at_the_door and rejoin_code(again) not in again.text


def test_a_rejoin_code_cut_short_is_not_taken_for_a_name(parlour):
    assert shows(parlour.arrive("LFCJBL-FH94-BH"), "refusal.not_a_rejoin_code")


def test_a_neighbour_can_be_named_in_french_on_a_rooms_own_card(parlour):
    (ana,) = parlour.gather("Ana")
    (own,) = ana.type("cw6{Gauche} ou { droite } ?\r").room.own_cards
    assert own.card.text == {"": "{left} ou {right} ?"}


def test_an_author_edits_their_card_from_what_it_said(parlour):
    host, author = parlour.gather("Ana", "Tom")
    author.type("cw3Tea?\rYes\rNo\rMaybe\r\r\x1bff1e Now?\r\r\r not\r\r")
    (own,) = host.room.own_cards
    assert [own.card.text[""], *(choice.text[""] for choice in own.card.choices)] == [
        *("Tea? Now?", "Yes", "No", "Maybe not")
    ]
    assert host.type("cffr1").page.find("edit") is None


def test_a_pasted_list_becomes_that_many_cards_after_a_preview(parlour):
    (ana,) = parlour.gather("Ana")
    finish(ana.type("cw4").keyboard.paste("Who hums?\rWho naps?\rWHO HUMS?\rWho snores?\r"))
    assert ana.room.own_card_count == 0
    assert [figure.lines for figure in ana.page.figures] == [
        ("Who hums?", "Who naps?", "Who snores?"),
        ("Already in the list: WHO HUMS?",),
    ]
    assert ana.type("y").room.own_card_count == 3
    assert ana.page.find("cards").ticked


def test_a_played_card_says_who_wrote_it(parlour):
    host, author = parlour.gather("Ana", "Tom")
    author.type("wOur first boss\r")
    (cards,) = host.type("s").page.figures
    assert {card.title: card.about for card in cards.cards}["Our first boss"] == "(by Tom)"


def test_whos_who_shows_everyones_joks(parlour):
    ana, tom, *_ = parlour.gather("Ana", "Tom", "Li", "Zoë")
    ana.type("1381f\x1bsdy")
    assert tom.type("i").page.figures[0].lines[:2] == ("Ana: all, others", "Tom: self, all, others")


def test_a_guest_who_moves_to_their_own_device_is_not_left_looking_at_the_owners_code(parlour):
    (ana,) = parlour.gather("Ana")
    ana.type("aJo\r\rmiv2")
    owner = ana.link.update().held[0].rejoin_code
    parlour.arrive(ana.link.update().link_code, address="192.0.2.2")
    assert shows(ana, "room.own_device", who="Jo")
    assert owner not in ana.text
    assert ana.type("\r").page.table.shown


def test_a_shared_device_calls_the_others_back_only_with_the_last_part_of_a_secret(parlour):
    (ana,) = parlour.gather("Ana")
    ana.type("aJo\r\r3381f\x1bs")
    assert "0" not in ana.page.choices[0].confirm.partition("?")[2]
    back = ana.flow.words("table.others_back")
    assert back not in ana.type("\ry\r").page.status
    assert back in ana.type("1\r").page.status


def sharing_caractere(parlour):
    """Tom answers first, and Ana and Jo guess at one device."""
    ana, *others = parlour.gather("Ana", "Tom", "Li", "Mo")
    ana.type("aJo\r\r1382f\x1bs")
    while ana.room.game.phase != "asking":
        parlour.clock.next()
    return ana, *others


def test_at_a_shared_device_either_goes_first_and_the_curtain_and_the_chat_follow(parlour):
    ana, *_ = sharing_caractere(parlour)
    assert (ana.page.status, ana.flow.voice().speaker.name) == ("Ana has a guess to make.", "Ana")
    assert (ana.type("n").page.status, ana.flow.voice().speaker.name) == ("Jo has a guess to make.", "Jo")
    assert ana.type("y\r").page.find("pass_to") is None
    assert ana.page.figures[-1].label.startswith("Jo: ")
    assert ana.type("1\r").link.update().curtain == ana.room.host


def test_one_who_steps_away_from_a_shared_device_does_not_stop_the_other(parlour):
    ana, *others = sharing_caractere(parlour)
    jo = ana.link.update().held[1].seat
    while not ana.room.member(ana.room.host).away:
        for player in others:
            if player.page.turn.urgent:
                play_a_move(player, Random(1))
        if jo in ana.room.awaited:
            play_a_move(ana.type("n" * (ana.room.you != jo)), Random(1))
        else:
            parlour.clock.next()
    assert not ana.room.member(jo).away and "away" not in ana.page.id
    assert not ana.type("j").room.member(ana.room.host).away


def test_a_choice_whose_keys_are_all_taken_gets_a_spare_one():
    page = Page(
        "crowded", "", commands=[Choice(name, name, print) for name in ("yes", "preview", "add_player")]
    )
    assert bindings(page) == {"yes": "y", "preview": "b", "add_player": "a"}
