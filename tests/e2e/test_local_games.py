"""Whole games through the real command. A hand-over that a script doesn't make would stall it."""

import pytest

from tests.e2e.deck import character
from tests.e2e.local import NAMES, at_home, hand_over, play_blindly, remains, seat, shared
from tests.e2e.people import choose_short_caractere, start_with_first_turn
from tests.e2e.scripts import places, rate

both_interfaces = pytest.mark.parametrize("plain", [False, True], ids=["full screen", "plain"])
FIRST_CHOICE = "\x1b[B\r"


@pytest.mark.slow
@both_interfaces
def test_a_shared_terminal_plays_profiler_with_one_hand_over_a_round(tmp_path, plain):
    table = shared(tmp_path, 3, plain=plain)
    start_with_first_turn(table)

    for number in range(5):
        table.sees("profiler.title", number=number + 1)
        table.answers("", "profiler.deal.ask")
        hand_over(table, NAMES[number % 3])
        target = rate(table)
        table.sees("profiler.vote.together")
        place = places(table)
        others = [card for card in place if card != target]
        *first, last = [others[0], target] if number else others
        for card in first:
            table.answers(place[card], "profiler.vote.together")
            table.finds(
                rf"(?s)({table.t('profiler.state.out')}.*){{{first.index(card) + 1}}}|Safe! {character(card)}"
            )
        table.answers(place[last], "profiler.vote.together")
        table.sees(f"profiler.debrief.{'lost' if number else 'won'}", card=character(target))
        table.enter()

    table.sees("over.score", score=9, best=25)


def ask(table, questioned, answer, guesses):
    hand_over(table, questioned)
    table.answers(answer, "caractere.ask.answer")
    for name, guess in guesses.items():
        table.answers(guess, "labelled", label=name, value=table.t("caractere.ask.guess", who=questioned))


@pytest.mark.parametrize(
    "plain", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["full screen", "plain"]
)
def test_a_shared_terminal_plays_caractere_with_one_hand_over_a_question(tmp_path, plain):
    table = shared(tmp_path, 4, plain=plain)
    choose_short_caractere(table)
    start_with_first_turn(table)

    ask(table, "Ana", "1", {"Ben": "1", "Cy": "1", "Dee": "1"})

    hand_over(table, "Ben")
    table.sees("caractere.ask.answer")
    table.terminal.type("zesty")
    table.reads("zesty")
    table.enter()
    table.sees("caractere.ask.guess", who="Ben")
    assert "zesty" not in remains(table)
    for name, guess in {"Cy": "zesty", "Dee": "zesty", "Ana": "loud"}.items():
        table.answers(guess, "labelled", label=name, value=table.t("caractere.ask.guess", who="Ben"))
    table.answers("", "caractere.synonyms.judge")
    table.answers("", "caractere.synonyms.overrule")
    table.answers("1", "caractere.challenge.who")
    table.answers("f", "caractere.debate.listen", who="Ana", whom="Ben")
    table.answers("1", "caractere.ballot.hands", whom="Ben")

    ask(table, "Cy", "2", {"Dee": "2", "Ana": "2", "Ben": "2"})

    table.answers("", "caractere.last.declines")
    hand_over(table, "Dee")
    for name in NAMES[:3]:
        table.answers("3", "caractere.last.guess", who=name)
    for name in NAMES[:3]:
        table.answers("3", "labelled", label=name, value=table.t("caractere.last.aloud", who="Dee"))
    table.sees("caractere.over.title")
    table.press("c")
    table.sees("caractere.won", who="Dee")


@pytest.mark.slow
def test_a_newcomer_is_guessing_a_bots_clue_two_keys_after_p_and_plays_to_the_end(tmp_path):
    table = at_home(tmp_path)

    table.press("p")
    table.answers("", "profiler.deal.ask")
    table.sees("profiler.vote.how")
    table.sees("standing.bot")

    keys = {
        "profiler.deal.ask": "\r",
        "profiler.deal.fact": "\r",
        "profiler.deal.who": FIRST_CHOICE,
        "profiler.vote.how": FIRST_CHOICE,
        "profiler.rate.ask": "\x1b[C\r",
        "key.next_round": "\r",
        "key.final_score": "\r",
    }
    assert "profiler.rate.ask" in play_blindly(table, keys, "profiler.over.title")
    table.sees("over.score", best=10)
    assert not table.shows("over.cut_short")


@pytest.mark.slow
def test_one_person_plays_caractere_with_bots_to_a_winner_and_never_looks_away(tmp_path):
    table = seat(at_home(tmp_path), ["Ana"])
    choose_short_caractere(table)
    table.press("b", "b", "b", "s")

    # A 1 is a choice, a name and even an adjective.
    asked = ("ask.answer", "ask.guess", "last.answer", "last.guess", "last.contest", "ballot.ballot")
    passed = ("challenge.ask", "synonyms.judge", "synonyms.overrule", "synonyms.decide")
    keys = {f"caractere.{key}": "1\r" for key in asked} | {f"caractere.{key}": "\r" for key in passed}
    met = play_blindly(
        table,
        keys | dict.fromkeys(("caractere.debate.argue", "caractere.debate.defend"), "f\r"),
        "caractere.over.title",
    )

    assert {"caractere.ask.answer", "caractere.ask.guess"} <= met
    table.sees("caractere.over.by_last_test")
