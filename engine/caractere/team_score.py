"""The cooperative game's score: a point for each right guess, its ranks, and the track that it goes on."""

from engine.actions import SeatId
from engine.caractere.state import Over, Showing, State, TeamAsking, Truth
from engine.caractere.tally import totals

QUESTIONS = 10
# Blind guessing gets about 30%.
_RANK_PERCENTAGES = (0, 35, 50, 65, 80, 100)


def played(state: State) -> int:
    """The questions whose sheets are in."""
    return len(state.team.lineups) if state.team else 0


def length(state: State) -> int:
    """How many questions the game has. Time running out makes it fewer."""
    if not state.last_turn:
        return QUESTIONS
    return played(state) + isinstance(state.phase, TeamAsking)


def score(state: State) -> int:
    return totals(state.tally.readings)[0]


def possible(state: State) -> int:
    """The guesses revealed, and those still to come if the same players go on."""
    revealed = totals(state.tally.readings)[1]
    if isinstance(state.phase, Over):
        return revealed
    question, unrevealed = state.question, 0
    if isinstance(state.phase, Showing | Truth):
        subjects = len(question.sheets) - len(question.revealed) - isinstance(state.phase, Truth)
        unrevealed = subjects * (len(question.sheets) - 1)
    players = len(question.players or state.ring.seats)
    return revealed + unrevealed + (length(state) - played(state)) * players * (players - 1)


def ladder(state: State) -> tuple[int, ...]:
    """The least score for each rank. A stopped game has none, and one cut short by time no top one."""
    if isinstance(state.phase, Over) and not state.phase.cause:
        return ()
    percentages = _RANK_PERCENTAGES if length(state) == QUESTIONS else _RANK_PERCENTAGES[:-1]
    guesses = max(possible(state), 1)
    return tuple(-(-percentage * guesses // 100) for percentage in percentages)


def rank(state: State) -> int:
    return sum(score(state) >= least for least in ladder(state)) - 1


def lineup(state: State, players: tuple[SeatId, ...]) -> str:
    people = len(state.ring.people(players))
    return f"team_{people}_{len(players) - people}"


def track(state: State) -> str | None:
    """Scores compare only when all ten questions were put to as many people and as many bots."""
    assert state.team
    lineups = set(state.team.lineups) or {lineup(state, state.ring.present)}
    cut_short = (played(state) if isinstance(state.phase, Over) else length(state)) < QUESTIONS
    return None if cut_short or len(lineups) > 1 else lineups.pop()
