"""The longest built-in cards of each language show whole at 80x24, at a full table."""

import pytest

from decks.library import load_library
from engine.caractere.state import Asking, Question, Scored
from engine.cards import wording
from engine.profiler.state import Character, Dealing, Round, Voting
from engine.state import Pack
from tests.tui.tour import NAMES, length, rewrite, state_of
from tui.languages.words import LANGUAGES

CARDS = {card.id: card for deck in load_library(None).decks for card in deck.cards}


def longest(kind, language, count):
    """Half of them by their whole text, and half by their longest word."""
    cards = [card for card in CARDS.values() if card.kind == kind]
    by_text = sorted(cards, key=lambda card: -length(card, language))
    by_word = sorted(cards, key=lambda card: -max(map(len, wording(card.text, language).split())))
    return by_text[: count // 2] + by_word[: count // 2]


def assert_shown(player, texts):
    screen = player.text
    assert not player.keyboard.scrolling.overflow, screen
    assert not [word for text in texts for word in text.split() if "{" not in word and word not in screen], (
        screen
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_characters_and_phrases_fit(parlour, language):
    players = parlour.gather(*NAMES[:8], LANG=language)
    players[0].type("s")
    profiler = state_of(parlour, players[0]).profiler
    guesser = next(player for player in players if player.room.you != profiler)
    characters, phrases = longest("characters", language, 72), longest("phrases", language, 24)
    for deal in range(12):
        hand = characters[6 * deal :][:6]
        pair = phrases[2 * deal :][:2]
        table = tuple(Character(card.id) for card in hand)
        rewrite(parlour, players, pack=Pack(CARDS), phase=Dealing(table))
        assert_shown(guesser, [wording(text, language) for card in hand for text in (card.text, card.about)])
        rewrite(parlour, players, phase=Voting(Round(profiler, table, 1, (pair[0].id, pair[1].id), (-5, 5))))
        assert_shown(guesser, [wording(card.text, language) for card in (*hand, *pair)])


@pytest.mark.parametrize("language", LANGUAGES)
def test_questions_fit_when_asked_and_when_revealed(parlour, language):
    players = parlour.gather(*NAMES, LANG=language)
    players[0].type("132s")
    questioned = state_of(parlour, players[0]).questioned
    others = [player.room.you for player in players if player.room.you != questioned]
    detector = next(player for player in players if player.room.you == others[0])
    for card in [card for kind in ("ego", "melo", "duo") for card in longest(kind, language, 12)]:
        texts = [wording(text, language) for text in (card.text, *(choice.text for choice in card.choices))]
        answer, guess = ("1", "2") if card.choices else ("calme", "timide") if card.adjective else others[:2]
        rewrite(parlour, players, pack=Pack(CARDS), phase=Asking(), question=Question(card.id, *others[:2]))
        assert_shown(detector, texts)
        revealed = Question(
            card.id, *others[:2], answers={questioned: answer}, guesses=dict.fromkeys(others, guess)
        )
        rewrite(parlour, players, phase=Scored(), question=revealed)
        assert_shown(detector, texts)
