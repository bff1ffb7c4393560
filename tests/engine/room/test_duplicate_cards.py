from dataclasses import replace

import pytest

from engine.cards import POINTED, Card, Choice, card_id
from engine.room.duplicate_cards import merge_duplicates

GNOME = Card(
    card_id("characters", {"en": "A gnome"}),
    "characters",
    {"en": "A garden gnome", "fr": "Un nain de jardin"},
    about={"en": "Fishes all day.", "fr": "Pêche du matin au soir."},
    traits={"bold": -2},
    tags=("object",),
)
NAPS = Card("naps", "phrases", {"en": "Naps"}, ratings={GNOME.id: 5})


def bare(text, kind="characters"):
    return Card(card_id(kind, {"": text}), kind, {"": text})


@pytest.mark.parametrize("text", ["A garden gnome", "a GARDEN gnome.", "Un nain de jardin", "A gnome"])
def test_a_bare_twin_in_any_language_or_an_earlier_wording_plays_as_the_built_in_card(text):
    assert merge_duplicates([GNOME], [bare(text)]) == {GNOME.id: GNOME}


def test_a_rooms_own_twin_keeps_its_id_and_the_ratings_follow():
    own = bare("Un nain de jardin")
    cards = merge_duplicates([GNOME, NAPS], [own], {own.id})
    assert cards == {own.id: replace(GNOME, id=own.id), "naps": replace(NAPS, ratings={own.id: 5})}


def test_what_a_hosts_deck_states_is_kept_beside_the_rest():
    ours = Card("ours:1", "characters", {"en": "A garden gnome", "it": "Un nano"}, traits={"vain": 3})
    cards = merge_duplicates([GNOME], [ours, replace(NAPS, ratings={"ours:1": -1})])
    assert cards[GNOME.id] == replace(GNOME, text={**GNOME.text, "it": "Un nano"}, traits={"vain": 3})
    assert cards["naps"].ratings == {GNOME.id: -1}


def test_an_unchosen_card_is_played_only_as_a_twin_and_without_its_restrictions():
    unchosen = [replace(GNOME, tags=("object", POINTED)), NAPS]
    assert merge_duplicates([], [bare("Un nain de jardin")], unchosen=unchosen) == {GNOME.id: GNOME}


def test_another_kind_or_other_choices_make_another_card():
    tea = Card("tea", "ego", {"en": "Tea?"}, choices=tuple(Choice({"en": word}) for word in "abc"))
    other = replace(tea, id="other", choices=tuple(Choice({"en": word}) for word in "abd"))
    assert len(merge_duplicates([GNOME, tea], [bare("A garden gnome", "phrases"), other])) == 4
