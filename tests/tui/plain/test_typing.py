import pytest

from tests.tui.plain.listener import arrive, gather, start, t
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
