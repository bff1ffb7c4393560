"""What stays where it is, and what is shown a part at a time."""

import re

import pytest

from tests.tui.screen.terminal import text_of
from tests.tui.tour import tour
from tui.model.figures import Answers, Awards, Grid, Ladder, QuestionCard, Rank, Slot, Slots
from tui.model.people import Person
from tui.screen.effects import settled
from tui.screen.figures import drawings_of
from tui.screen.frame import laid_out
from tui.screen.viewport import Viewport

FRIENDS = ("Ana", "Ben", "Cléo", "Dev", "Emi", "Finn")
ANA, BEN = Person("s1", "Ana", "A", 0), Person("s2", "Ben", "B", 1)


@pytest.fixture
def parlour(open_parlour):
    return open_parlour(max_requests_per_minute=10**6, max_per_address=20)


def test_awards_come_one_at_a_time_beside_a_score_that_stays(parlour):
    players = parlour.gather(*FRIENDS, size=(80, 24))
    players[0].type("s")
    list(tour(parlour, players, careful_rounds=1))
    ana = players[0]
    titles = [one.title for figure in ana.page.figures if isinstance(figure, Awards) for one in figure.awards]
    assert len(titles) == 4

    def seen(step=None):
        staged = [
            (figure, step if step is not None and isinstance(figure, Awards) else rest)
            for figure, rest in settled(ana.page.figures)
        ]
        rows = text_of(laid_out(ana.keyboard, 80, 24, staged))
        ladder.add(next(y for y, row in enumerate(rows) if "Perfect strangers" in row))
        return [title for title in titles if f"★ {title}" in "".join(rows)]

    ladder = set()
    assert [seen(step) for step in (0, 1, 3, 4)] == [[], titles[:1], titles[:3], titles]
    assert len(ladder) == 1


def test_awards_that_do_not_fit_together_come_a_few_at_a_time_and_space_turns_to_the_rest(parlour):
    players = parlour.gather(*FRIENDS, size=(80, 18))
    players[0].type("s")
    list(tour(parlour, players, careful_rounds=1))
    ana = players[0]
    titles = [one.title for figure in ana.page.figures if isinstance(figure, Awards) for one in figure.awards]
    turns = []
    while (shown := [title for title in titles if f"★ {title}" in ana.text]) not in turns:
        turns.append(shown)
        ana.type(" ")
    assert len(turns) > 1
    assert [title for turn in turns for title in turn] == titles
    assert shown == turns[0]


def test_in_a_small_window_the_board_keeps_one_form_under_a_question(parlour):
    players = parlour.gather(*FRIENDS, size=(45, 20))
    players[0].type("1s")
    whole = set()
    for name, player in tour(parlour, players):
        if QuestionCard in map(type, player.page.figures):
            whole.add("›" in player.text)
        if name.startswith("scored, melo"):
            break
    assert whole == {False}


def test_in_the_smallest_window_whoever_may_challenge_an_answer_sees_it(parlour):
    players = parlour.gather(*FRIENDS, size=(40, 16), LANG="de_DE.UTF-8")
    players[0].type("1s")
    player = next(player for name, player in tour(parlour, players) if name == "scored, duo, challenge")
    (answers,) = (figure.answers for figure in player.page.figures if isinstance(figure, Answers))
    (truth,) = (answer.label for answer in answers if answer.state == "true")
    assert re.search(rf"^ +✓ {truth}", player.text, re.MULTILINE)
    player.press("pageup", "pageup")
    assert "DUO" in player.text


def test_in_a_small_window_each_guess_of_a_last_test_shows_as_it_is_turned_over(parlour):
    players = parlour.gather(*FRIENDS, size=(45, 20))
    players[0].type("1s")
    player = next(player for name, player in tour(parlour, players) if name == "last_reveal")
    asked = [figure for figure in player.page.figures if not isinstance(figure, Slots)]
    for count in range(1, 6):
        slots = tuple(
            Slot(ANA, "wrong", "I read it and start planning", f"Cléo guessed “I keep it, unopened, {at}”.")
            if at <= count
            else Slot(BEN)
            for at in range(1, 6)
        )
        staged = settled([*asked, Slots(slots, "0 right, of the 3 needed.", 3)])
        assert f"{count}”." in "".join(text_of(laid_out(player.keyboard, 45, 20, staged)))


def test_a_long_rank_is_wrapped_and_not_cut():
    ladder = Ladder(3, 60, (Rank(0, "Strangers"), Rank(48, "Finishing each other's sentences")), "")
    assert "sentences" in "".join(text_of(drawings_of(ladder)(Viewport(35))))


def test_a_slot_sets_the_answer_apart_from_the_guess():
    rows = drawings_of(Slots((Slot(ANA, "wrong", "Tea", "Coffee"),)))(Viewport(78))
    grounds = {span.text: span.role.split()[-1] for row in rows for span in row if span.role}
    assert (grounds["Tea"], grounds["✗ Coffee"]) == ("paper", "bad")


@pytest.mark.parametrize(
    ("other", "start"), [(BEN, "Ana "), (Person("s2", "Maximilian-Josef", "M", 1), "A Ana")]
)
def test_a_grid_gives_initials_only_where_a_column_needs_them(other, start):
    rows = text_of(drawings_of(Grid("Who", (ANA, other), (((1, 2),) * 2,) * 2))(Viewport(78)))
    assert rows[-2].startswith(start)
