"""What a room may ask of any game: to leave cards out, to play its own, and whether a newcomer would play."""

from dataclasses import replace

import pytest

from decks.personalities import load_cast
from engine.actions import Refusal, Signal
from engine.game import Options
from engine.games import GAMES
from engine.simulation import play_out
from engine.state import Pack
from tests.engine.caractere.table import Caractere
from tests.engine.packs import card, cards, ego
from tests.engine.profiler.table import Profiler
from tests.engine.random_play import think


def leave_out(table, *ids):
    before = [(table.view(seat), table.prompts(seat), table.timer) for seat in table.seats]
    table.state = table.game.leave_out(table.state, ids)
    assert [(table.view(seat), table.prompts(seat), table.timer) for seat in table.seats] == before


def test_profiler_leaves_cards_out_from_the_next_round_and_not_before():
    table = Profiler()
    leave_out(table, "character1", "character7", "character8", "phrase1", "phrase3")
    table.do("bob", "replace", "character2")
    assert {"character1", "character7"} <= set(table.cards)
    table.play_round(0)
    assert table.rating().cards == [f"character{number}" for number in range(9, 15)]
    assert [phrase.id for phrase in table.round.phrases] == ["phrase4", "phrase5"]


@pytest.mark.parametrize("seats", [2, 4])
def test_caractere_leaves_cards_out_from_the_next_question_and_can_put_them_back(seats):
    table = Caractere(seats)
    leave_out(table, "ego1", "ego2", "ego3")
    leave_out(table, "ego1", "ego2", "from another deck")
    assert table.question.card.id == "ego1"
    table.time_out()
    assert table.question.card.id == "ego3"


def test_a_card_that_was_left_out_never_comes_back_even_held_or_from_a_short_pile():
    table, asked = Caractere(), set()
    leave_out(table, *(f"ego{number}" for number in range(1, 7)))
    table.time_out()
    for _ in range(8):
        asked.add(table.question.card.id)
        table.pass_turn()
    assert asked == {"ego7", "ego8"}


@pytest.mark.parametrize(("table", "kind", "most"), [(Profiler, "character", 37), (Caractere, "ego", 6)])
def test_a_game_refuses_to_be_left_with_too_few_cards(table, kind, most):
    table, ids = table(), [f"{kind}{number}" for number in range(1, most + 2)]
    leave_out(table, *ids[:-1])
    with pytest.raises(Refusal, match="too_few_cards_left"):
        leave_out(table, *ids)


OWN = (
    *(card("characters", "our boss"), card("phrases", "our joke"), card("phrases", "our other joke")),
    *(ego("our habit", readable=False), card("melo", "our who"), card("duo", "our whom")),
)


@pytest.mark.parametrize(
    ("name", "players", "count"), [("profiler", 4, 3), ("caractere", 4, 3), ("caractere", 2, 2)]
)
def test_a_rooms_own_cards_are_played_with_bots_and_a_decks_unrated_ones_are_not(name, players, count):
    egos = ego("ego1"), ego("ego2")
    few = *cards("characters", 12), *cards("phrases", 4), *egos, *cards("melo", 2), *cards("duo", 2)

    def played(own):
        pack = Pack({one.id: one for one in (*OWN, *few)}, own)
        *_, (state, *_) = play_out(GAMES[name], players, Options(), pack, load_cast(), "smart", 1)
        return sum(one.id in state.drawn for one in OWN)

    assert (played(tuple(one.id for one in OWN)), played(())) == (count, 0)


def test_bots_that_decide_strike_an_unknown_card_before_one_that_fits_the_clues():
    heroes = [card("characters", f"hero{number}", traits={"bold": 3}) for number in range(5)]
    brave = [card("phrases", name, traits={"bold": 2}) for name in ("brave", "daring")]
    table = Profiler(3, OWN[0], *heroes, *brave)
    ring, own = replace(table.state.ring, bots=("bob", "cat")), replace(table.state.pack, own=("our boss",))
    table.state = replace(table.state, ring=ring, pack=own)
    table.rating().do("ana", "rate", 5, 5)
    move = think(table.game, table.state, "bob")
    assert (move.answer.values, move.says.code) == (("1",), "profiler.bot.blind")


def newcomer_plays(table):
    return table.game.newcomer_plays(table.state)


@pytest.mark.parametrize(("rounds", "answers"), [("3", [True, True, False]), ("everyone", [True] * 3)])
def test_a_newcomer_plays_profiler_unless_the_round_is_the_last(rounds, answers):
    table, said = Profiler(3, rounds=rounds), []
    while not table.result:
        said.append(newcomer_plays(table))
        table.play_round(0)
    assert said == answers


def test_a_newcomer_plays_caractere_until_the_last_turn_or_question():
    race, team = Caractere(), Caractere(2)
    race.apply(None, Signal.LAST_CALL)
    assert newcomer_plays(race)
    race.pass_turn()
    assert not newcomer_plays(race)
    for _ in range(9):
        assert newcomer_plays(team)
        team.everyone("sheet", *[team.prompt("ana", "sheet").choices[0]] * 2)
        team.wait()
    assert not newcomer_plays(team)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_style_gives_the_games_own_options_values_that_they_have(game):
    values = {option.name: option.values for option in game.options}
    assert set(game.styles) == {"work", "quick"}
    assert all(value in values[name] for style in game.styles.values() for name, value in style.items())
