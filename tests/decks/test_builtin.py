import re
from collections import Counter
from pathlib import Path

import pytest

import decks
from decks.library import load_library
from engine.cards import FRIENDS, KINDS, POINTED, TRAITS
from engine.text import fold

LIBRARY = load_library(None)
CARDS = [card for deck in LIBRARY.decks for card in deck.cards]
TEXTS = [text for card in CARDS for text in (card.text, card.about, *(c.text for c in card.choices)) if text]


def of(*kinds):
    return [card for card in CARDS if card.kind in kinds]


def share(cards, condition):
    return 100 * sum(1 for card in cards if condition(card)) / len(cards)


def test_both_decks_load_without_a_problem():
    assert LIBRARY.problems == ()
    assert [sorted(deck.name) for deck in LIBRARY.decks] == [["en", "fr"]] * 2


@pytest.mark.parametrize(
    ("kind", "least"), [("characters", 240), ("phrases", 120), ("ego", 120), ("melo", 100), ("duo", 100)]
)
def test_there_are_enough_cards_of_each_kind(kind, least):
    assert len(of(kind)) >= least


def test_every_text_is_in_english_and_french():
    assert [text for text in TEXTS if text.keys() != {"en", "fr"}] == []


def test_both_languages_name_the_same_neighbours():
    def names(wording):
        return set(re.findall(r"\{[^}]*\}", wording))

    assert [text for text in TEXTS if names(text["en"]) != names(text["fr"])] == []
    assert {name for text in TEXTS for name in names(text["en"])} == {"{left}", "{right}"}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_card_repeats_another(language):
    counts = Counter(fold(card.text[language]) for card in CARDS)
    assert [text for text, count in counts.items() if count > 1] == []


def test_every_character_has_a_description():
    assert [card.text for card in of("characters") if not card.about] == []


@pytest.mark.parametrize(
    ("headings", "percent"),
    [("Everyday", 40), ("Myth|Public-domain", 25), ("History", 20), ("Oddities", 10), ("Table cards", 5)],
)
def test_characters_come_from_each_family_in_its_share(headings, percent):
    # A character's family is only written down as the comment that it is filed under.
    source = (Path(decks.__file__).parent / "builtin" / "profiler.toml").read_text("utf-8")
    sections = [section for section in source.split("\n\n# ") if re.match(headings, section)]
    count = sum(section.count("[[characters]]") for section in sections)
    assert 100 * count / len(of("characters")) == pytest.approx(percent, abs=3)


def test_table_cards_of_every_sort_make_up_a_twentieth_of_the_characters():
    assert share(of("characters"), lambda card: card.player) == pytest.approx(5, abs=1.5)
    assert {card.player for card in of("characters")} == {None, "left", "right", "profiler", "fact"}


@pytest.mark.parametrize("kind", ["ego", "melo", "duo"])
def test_most_questions_are_worth_one_square_and_few_three(kind):
    shares = [share(of(kind), lambda card, value=value: card.value == value) for value in (1, 2, 3)]
    assert shares == [pytest.approx(71, abs=4), pytest.approx(25, abs=4), pytest.approx(4, abs=2)]


def test_about_one_duo_in_seven_asks_for_an_adjective():
    assert share(of("duo"), lambda card: card.adjective) == pytest.approx(15, abs=3)


@pytest.mark.parametrize("kind", ["ego", "melo", "duo"])
def test_about_a_tenth_of_the_questions_are_pointed(kind):
    assert share(of(kind), lambda card: POINTED in card.tags) == pytest.approx(10, abs=3)


@pytest.mark.parametrize("kind", KINDS)
def test_most_cards_suit_colleagues_who_have_just_met(kind):
    assert share(of(kind), lambda card: not {POINTED, FRIENDS} & set(card.tags)) >= 60


def test_bots_can_read_every_card_but_the_table_cards():
    assert [card.text for card in CARDS if not card.readable and not card.player] == []


def test_every_trait_has_characters_at_both_ends():
    for trait in TRAITS:
        scores = [card.traits.get(trait, 0) for card in of("characters")]
        assert min(scores) <= -2 < 2 <= max(scores), trait
