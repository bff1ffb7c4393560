"""What moves, with the time given by hand."""

from tests.tui.screen.terminal import text_of
from tui.model.figures import Award, Awards, Board, Ladder, Moment, Pawn, Rank, Slot, Slots, Square
from tui.model.people import Person
from tui.screen.effects import STEP_SECONDS, Effects, settled, with_confetti
from tui.screen.figures import drawings_of
from tui.screen.lines import BLANK, centred, line
from tui.screen.viewport import SETTLED, Viewport

ANA = Person("s1", "Ana", "A", 0)
LADDER = Ladder(16, 25, (Rank(0, "Strangers"), Rank(15, "Friends")), "Sixteen in all")
AWARDS = Awards(tuple(Award(f"Prize {at}", (ANA,), "Earned", "") for at in range(3)))


def played(effects, figures, start=100):
    """Each step until nothing moves."""
    steps = [effects.stage(figures, start)]
    while effects.moving:
        steps.append(effects.stage(figures, start + len(steps) * (STEP_SECONDS + 0.01)))
        assert len(steps) < 40
    assert steps[-1] == settled(figures)
    return steps


def drawn(staged):
    return [text for figure, step in staged for text in text_of(drawings_of(figure)(Viewport(60, step=step)))]


def board(square):
    return Board((Square("ego", "plain", "EGO", ""),) * 19, (Pawn(ANA, square, ()),), "Start", "End")


def test_a_pawn_walks_square_by_square_and_is_put_back_for_a_new_game():
    effects = Effects()
    assert len(played(effects, [board(2)])) == 1
    assert [step[0][0].pawns[0].square for step in played(effects, [board(5)], 200)] == [3, 4, 5]
    assert len(played(effects, [board(0)], 300)) == 1


def test_the_score_climbs_and_then_awards_come_one_at_a_time_with_nothing_shifting():
    screens = [drawn(step) for step in played(Effects(), [LADDER, AWARDS])]
    assert len({len(screen) for screen in screens}) == 1
    ranks = [next(row for row in screen if "▶" in row).split()[-1] for screen in screens]
    assert (ranks[0], ranks[-1]) == ("Strangers", "Friends")
    prizes = ["".join(screen).count("Prize") for screen in screens]
    assert list(dict.fromkeys(prizes)) == [0, 1, 2, 3]
    assert all("Sixteen" in "".join(screen) for screen, count in zip(screens, prizes, strict=True) if count)


def test_an_effect_is_not_played_again_when_the_page_is_rebuilt():
    effects = Effects()
    played(effects, [LADDER])
    assert len(played(effects, [LADDER._replace()], 200)) == 1


def test_a_slot_is_seen_from_its_side_before_its_answer_shows():
    effects = Effects()
    played(effects, [Slots((Slot(ANA), Slot(ANA)))])
    steps = played(effects, [Slots((Slot(ANA, "right", "Tea"), Slot(ANA)))], 200)
    assert ["Tea" in "".join(drawn(step)) for step in steps] == [False, True]


def test_confetti_falls_only_for_good_news_and_covers_no_word():
    assert len(played(Effects(), [Moment("Oh no", "bad", grand=True)])) == 1
    rows = [centred(line("You found it"), 60), BLANK] * 8
    steps = [step[0][1] for step in played(Effects(), [Moment("Perfect", "good", grand=True)])]
    screens = {tuple(text_of(with_confetti(rows, 60, step))) for step in steps}
    assert len(screens) == len(steps) > 2
    assert steps[-1] == SETTLED
    assert all(screen[y][24:36] == "You found it" for screen in screens for y in range(0, 16, 2))
