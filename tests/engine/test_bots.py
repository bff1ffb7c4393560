from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from decks.library import load_library
from decks.personalities import load_cast
from engine.actions import NO, YES
from engine.cards import Choice, affinity
from engine.game import Options
from engine.games import GAMES
from engine.profiler.bot import opinion
from engine.simulation import play_out
from tests.engine.caractere.table import DUO, Caractere
from tests.engine.hidden import SECRETS
from tests.engine.packs import VARIED, adjective, card
from tests.engine.profiler.table import Profiler

CAST = load_cast()
PLAIN = replace(CAST.personalities[0], traits={})


def mind(seat, bots, personality=PLAIN, seed=1):
    return CAST.mind(seat, dict.fromkeys(bots, personality), "en", seed)


def think(table, seat, *args):
    return table.game.think(table.view(seat), table.prompts(seat), mind(seat, table.state.ring.bots, *args))


@pytest.mark.parametrize("name", GAMES)
def test_changing_hidden_state_changes_no_bots_move_or_delay(name):
    game, chance, compared = GAMES[name], Random(1), Counter()

    def move(state, seat):
        prompts = game.prompts(state, seat)
        return prompts and game.think(game.view(state, seat), prompts, mind(seat, state.ring.bots))

    for state, *_ in play_out(game, 4, Options({"board": "short"}), VARIED, CAST, "smart", 1):
        for seat in state.ring.bots:
            if not (real := move(state, seat)):
                continue
            for secret in (one for one in SECRETS[name] if one.read(state)):
                twin, knowers = secret.change(state, chance)
                if seat not in knowers:
                    assert move(twin, seat) == real
                    compared[secret.name] += 1
    assert compared["seed"] and compared["pile order"] and compared["target"] + compared["answer"]


def bravery(**options):
    """Five cowards and, sixth, a hero. Both phrases are about courage."""
    characters = [card("characters", f"c{n}", traits={"bold": 3 if n == 6 else -3}) for n in range(1, 7)]
    phrases = [card("phrases", name, traits={"bold": 2}) for name in ("brave", "daring")]
    return Profiler(3, *characters, *phrases, **options)


def test_a_profiler_bot_rates_its_target_high_or_low_as_it_fits_the_phrase():
    signs = set()
    for seed in range(20):
        table = bravery(bots=("ana",), seed=seed).rating()
        signs |= {(table.target == 6, int(value) > 0) for value in think(table, "ana").answer.values}
    assert signs == {(True, True), (False, False)}


def test_a_guessing_bot_drops_the_worst_fit_and_says_its_real_reason():
    table = bravery(bots=("bob",)).rating()
    table.do("ana", "rate", -4, -4)
    move = think(table, "bob")
    assert (move.answer.values, move.says.code) == (("6",), "profiler.bot.too_low")
    assert (move.says.params["card"], move.says.params["value"]) == ({"en": "c6"}, "-4")


def test_each_bot_has_opinions_of_its_own_and_a_tag_overrides_the_traits():
    cat = card("characters", "cat", traits={"bold": 3}, tags=("animal",))
    phrase = card("phrases", "swims", traits={"bold": 1})
    opinions = [opinion(one, cat, phrase) for one in CAST.personalities]
    assert len(set(opinions)) == len(opinions)
    overridden = [opinion(one, cat, replace(phrase, overrides={"animal": -5})) for one in CAST.personalities]
    assert fmean(opinions) - fmean(overridden) == pytest.approx(8)


@pytest.mark.parametrize("personality", CAST.personalities, ids=lambda one: one.id)
def test_a_personalitys_traits_predict_most_of_its_answers_on_cards_it_has_not_met(personality):
    egos = [one for deck in load_library(None).decks for one in deck.cards if one.kind == "ego"]
    table = Caractere(bots=("ana",))
    view, (prompt, _) = table.view("ana"), table.prompts("ana")
    in_character = []
    for seed, one in enumerate(egos):
        fits = {
            str(at): affinity(choice.traits, personality.traits) for at, choice in enumerate(one.choices, 1)
        }
        fresh = view._replace(question=view.question._replace(card=one))
        asked = (prompt._replace(choices=tuple(fits)),)
        (answer,) = table.game.think(fresh, asked, mind("ana", ["ana"], personality, seed)).answer.values
        in_character.append(fits[answer] == max(fits.values()))
    assert 0.7 < fmean(in_character) < 1


BOLD_OR_NOT = tuple(Choice({"en": str(weight)}, {"bold": weight}) for weight in (3, -3, -2))


def test_bots_learn_a_person_from_revealed_answers_only():
    cards = [card("ego", f"dare{n}", choices=BOLD_OR_NOT) for n in range(9)]
    table = Caractere(4, *cards, bots=("bob",))

    def bold_guesses():
        return sum(think(table, "bob", PLAIN, seed).answer.values == ("1",) for seed in range(60))

    unknown = bold_guesses()
    table.do("ana", "answer", 1)
    assert bold_guesses() == unknown
    table.time_out()
    table.wait()
    table.pass_to("ana")
    assert bold_guesses() > unknown + 15


@pytest.mark.parametrize(("answer", "guess", "side"), [(1, 2, "ana"), (2, 1, "bob")])
def test_a_bot_backs_the_side_whose_answer_fits_the_defender_better(answer, guess, side):
    table = Caractere(4, card("ego", "dare", choices=BOLD_OR_NOT), bots=("ana", "cat", "dan"))
    table.ask(answer, bob=guess).do("bob", "challenge", YES)
    table.everyone("rest")
    assert think(table, "cat", replace(PLAIN, traits={"bold": 3})).answer.values == (side,)


FAMILY = CAST.words["brainy_high"]["en"]


@pytest.mark.parametrize(
    ("answer", "guess", "verdict"),
    [(FAMILY[0], FAMILY[1].upper(), YES), ("whimsical", "whimsy", YES), (FAMILY[0], "purple", NO)],
)
def test_a_bot_accepts_an_adjective_of_the_same_family_or_stem(answer, guess, verdict):
    table = Caractere(4, adjective(), at={"ana": DUO}, bots=("ana", "cat", "dan")).ask(answer, bob=guess)
    assert think(table, "cat").answer.values == (verdict,)
