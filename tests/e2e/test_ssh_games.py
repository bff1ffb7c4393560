import pytest

from tests.e2e.deck import CHARACTER, character
from tests.e2e.people import (
    choose_short_caractere,
    gather,
    join,
    start_with_first_turn,
    use_only_the_test_deck,
)
from tests.e2e.scripts import play_caractere, play_profiler


@pytest.mark.slow
def test_three_friends_play_profiler_to_the_final_score_and_start_a_rematch(server):
    ana, ben, cy = people = gather(server, "Ana", "Ben", "Cy")
    use_only_the_test_deck(ana)
    start_with_first_turn(ana)

    play_profiler(people)

    ana.press("r")
    for person in people:
        person.sees("profiler.title", number=1)
    # Ben profiled last.
    cy.sees("profiler.deal.you")
    ben.sees("profiler.deal.someone", who="Cy")


def test_four_friends_play_caractere_through_a_jok_a_challenge_an_adjective_and_a_failed_last_test(server):
    people = gather(server, "Ana", "Ben", "Cy", "Dee")
    use_only_the_test_deck(people[0])
    choose_short_caractere(people[0])
    start_with_first_turn(people[0])

    play_caractere(*people)


@pytest.mark.slow
def test_an_english_and_a_french_player_see_the_same_cards_each_in_their_own_language(server):
    (ana,) = gather(server, "Ana")
    (zoe,) = join(server, ana.code, "Zoé", language="fr")
    use_only_the_test_deck(ana)
    start_with_first_turn(ana)
    assert ana.t("profiler.deal.ask") != zoe.t("profiler.deal.ask")

    for person in (ana, zoe):
        person.answers("", "profiler.deal.ask")
    ana.sees("profiler.rate.ask")
    zoe.sees("profiler.rate.wait", who="Ana")

    cards = set(CHARACTER.findall(ana.text))
    assert len(cards) == 6
    for card in cards:
        zoe.reads(character(card, "fr"))
    tune = ana.finds(r"Hums tune (\d)")[1]
    zoe.reads(f"Fredonne l'air {tune}")
    assert b"Mitron" not in ana.terminal.raw
    assert b"Baker" not in zoe.terminal.raw
