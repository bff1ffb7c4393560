import re

import pytest

from tests.tui.plain.listener import Listener, arrive, gather, start, t
from tui.languages.words import Words


def asked_for_an_adjective(parlour):
    ana, _, cy, _ = people = gather(parlour, "Ana", "Ben", "Cy", "Dee")
    start(ana, "caractere")
    for person in people:
        person.type("1")
    while not cy.room.prompts:
        parlour.clock.next()
    return cy


@pytest.mark.parametrize("line", ["flibble", "/", ".", "7", "1 2", "quit stalling", "back"])
def test_nonsense_changes_nothing_and_gets_the_valid_choices(parlour, line):
    ana, _ = gather(parlour, "Ana", "Ben")
    start(ana)
    before = ana.room.game

    reply = ana.type(line)

    assert ana.room.game == before
    assert reply[0] == t("plain.nonsense")
    assert sum(line[0].isdigit() for line in reply) == 6
    assert t("plain.default", label=t("key.ready")) in reply


def test_nonsense_says_nothing_of_chat_where_there_is_none(parlour):
    assert arrive(parlour, "Ana").type("say hello")[0] == t("refusal.not_a_choice")


@pytest.mark.parametrize(("line", "value"), [("3", 3), ("+3", 3), (" -4. ", -4), ("−1", -1), ("0", 0)])
def test_a_rating_is_understood_however_it_is_written(parlour, line, value):
    ana, ben = gather(parlour, "Ana", "Ben")
    start(ana)
    ben.type("")

    ana.type("", line, "5")

    assert ben.room.game.round.values == (value, 5)


@pytest.mark.parametrize("line", ["say what a card", "/say what a card", "/hlep", "look", ""])
def test_chat_and_slips_are_not_locked_in_as_an_adjective(parlour, line):
    cy = asked_for_an_adjective(parlour)

    reply = cy.type(line)

    assert cy.room.game.question.guesses == {}
    assert (t("plain.says", name="Cy", text="what a card") in reply) == ("say" in line)
    assert t("caractere.ask.guessed", answer="calm") in "\n".join(cy.type("calm"))


def test_a_name_may_be_a_command(parlour):
    assert arrive(parlour, "Look").link.update().name == "Look"


def test_a_french_player_has_the_commands_in_both_languages(parlour):
    french = Words("fr")
    zoe = arrive(parlour, "Zoé", LANG="fr_FR.UTF-8")

    for word in (french("plain.verb.look").upper(), "look"):
        assert french("home.hello", name="Zoé") in zoe.type(word)


def test_ascii_only_holds_for_names_too(parlour):
    zoe = arrive(parlour, "Zoé 猫")
    zoe.choose("key.settings", "preference.characters.label")

    assert t("home.hello", name="Zoe ?") in zoe.type("back")


@pytest.mark.parametrize("line", ["4 none", "4 No clocks"])
def test_a_settings_number_can_be_followed_by_the_value_wanted(parlour, line):
    (ana,) = gather(parlour, "Ana")

    assert ana.type("3", line) == [f"4. Pace: no clocks. {t('setting.pace.none_detail')}"]
    assert ana.type("4 sluggish")[0] == t("plain.nonsense")


def test_the_settings_numbers_are_those_of_the_first_release(parlour):
    (ana,) = gather(parlour, "Ana")
    ana.type("3")

    def labels():
        return [re.split("[:.]", ana.offers()[str(number)])[0] for number in range(1, 9)]

    rest = ["Pace", "Tone", "Company", "Decks", "Seats"]
    assert labels() == ["Game", "Rules", "Table cards", *rest]
    ana.type("1")
    assert labels() == ["Game", "Board", "Guessing", *rest]


@pytest.mark.parametrize(("first", "second"), [("en", "fr"), ("fr", "en")])
def test_one_step_from_english_is_french_and_from_french_english(parlour, first, second):
    visitor = Listener(parlour.session(), LANG=first)

    assert Words(second)("door.name") in visitor.type("/l")[0]


def test_no_line_of_a_list_acts_as_a_key(parlour):
    (ana,) = gather(parlour, "Ana")
    ana.choose("part.cards", "cards.paste", "cards.kind.melo")

    preview = ana.type("- Who hums?", "", "back", "- Who naps?", "- Who hums?", "/y")

    assert ana.room.own_card_count == 0
    assert {"Who hums?", "Who naps?", f"{t('cards.left_out.repeat')}: Who hums?"} <= set(preview)
    ana.type("y")
    assert {"Who hums?", "Who naps?"} <= {own.card.text[""] for own in ana.room.own_cards}


def test_on_a_shared_device_a_name_and_a_colon_say_who_speaks(parlour):
    ana, ben = gather(parlour, "Ana", "Ben")
    ben.type("a", "Jo", "")
    ana.news()

    ben.type("say hello", "say jo: it's me", "say still me", "say note: not a name")

    assert ana.news() == [
        "Ben says: hello",
        "Jo says: it's me",
        "Jo says: still me",
        "Jo says: note: not a name",
    ]


def test_a_rooms_parts_are_typed_by_name_in_english_or_ones_own_language(parlour):
    (ana,) = gather(parlour, "Ana")
    zoe = arrive(parlour, "Zoé", ana.room.code, LANG="fr")

    for word, part in (
        ("cartes", "cards"),
        ("scrapbook", "scrapbook"),
        ("today", "today"),
        ("Jouer", "play"),
    ):
        zoe.type(word)
        assert zoe.flow.page().find(part).ticked


def test_a_connection_that_cannot_erase_adds_no_guest_and_lifts_no_curtain(parlour):
    ana = arrive(parlour, "Ana", key="key")
    ana.type("n", "a", "Jo", "")
    start(ana)
    ana.type("", "quit")
    piped = Listener(parlour.session("key"), wipe=None)
    advice = t("players.cannot_erase", invitation=f"ssh -p 2222 {piped.room.code}@play.example.org")

    assert any(advice in line for line in piped.type("y", "/look")) and not piped.room.game.round.target
    piped.type("m", "g", "n")
    assert "can't erase" in " ".join(piped.type("a")) and not piped.flow.page().entry
