"""The game for two or three: everyone answers the same card and guesses the others, for one score.

Each writes one sheet a question, so that a shared device changes hands as little as it can.
"""

from dataclasses import replace

from engine.actions import Prompt, SeatId, Who
from engine.caractere import draw, ending, pawns, question, team_score, turn
from engine.caractere.state import MIN_SEATS, Showing, State, TeamAsking
from engine.ring import without

_MELO_EVERY = 3


def next_question(state: State) -> State:
    if team_score.played(state) == team_score.QUESTIONS:
        return ending.finish(state, "questions")
    if state.last_turn:
        return ending.finish(state, "time")
    if len(state.ring.available) < MIN_SEATS:
        return turn.wait_for_players(state)
    if state.last_call:
        state = replace(state, last_turn=True).tell("caractere.last_question")
    return ask(pawns.seat_late_arrivals(state).with_vetoes_in_force())


def ask(state: State) -> State:
    # DUO has no place here: with two there is only one answer, and with three it is the toss of a coin.
    number = team_score.played(state) + 1
    state, card = draw.for_team(state, "ego" if number % _MELO_EVERY or state.work_rules else "melo")
    return turn.lay(state, card).noting(players=state.ring.present).enter(TeamAsking())


def _still_to_write(state: State) -> tuple[SeatId, ...]:
    """Starting with whoever wrote last time's last sheet, since they still hold the keyboard."""
    assert state.team
    players, holder = state.question.players, state.team.last_to_write
    start = players.index(holder) if holder in players else 0
    unwritten = without(players[start:] + players[:start], *state.question.sheets)
    return tuple(seat for seat in unwritten if seat in state.ring.present)


def prompts(state: State, seat: SeatId) -> tuple[Prompt, ...]:
    writers = _still_to_write(state)
    if seat not in writers:
        return ()
    secret = True
    if state.one_table and seat not in state.ring.bots:
        people = state.ring.people(writers)
        if seat != people[0]:
            return ()
        # Once the others have locked theirs, the last sheet can be written in full view.
        secret = len(people) > 1
    parts = (seat, *without(state.question.players, seat))
    sheet = question.answer_prompt(state, "sheet", secret=secret)._replace(parts=parts)
    decline = state.ask("decline", choices=("free" if state.work_rules else "jok",), needed=False)
    return (sheet, decline) if state.pawns[seat].joks else (sheet,)


def play(state: State, seat: SeatId, prompt: Prompt, values: tuple[str, ...]) -> State:
    assert state.team
    if seat not in state.ring.bots:
        state = replace(state, team=replace(state.team, last_to_write=seat))
    if prompt.kind == "decline" and state.work_rules:
        return ask(state.tell("caractere.passed", who=Who(seat)))
    if prompt.kind == "decline":
        # With only two kinds of card in play, a jok of any colour will do.
        return ask(pawns.spend_jok(state, seat, 0))
    sheet = dict(zip(prompt.parts, values, strict=True))
    return state.noting(sheets={**state.question.sheets, seat: sheet})


def settle(state: State) -> State:
    return state if _still_to_write(state) else close(state)


def close(state: State) -> State:
    """No more sheets will come. One alone can't be compared with anything, so the card doesn't count."""
    assert state.team
    if len(state.question.sheets) < MIN_SEATS:
        return next_question(state.tell("caractere.another_card"))
    lineups = (*state.team.lineups, team_score.lineup(state, state.question.players))
    return _show(replace(state, team=replace(state.team, lineups=lineups)))


def reveal_next(state: State) -> State:
    return _show(state.noting(revealed=(*state.question.revealed, state.questioned)))


def _show(state: State) -> State:
    """Lay out the next player's answer and the guesses at it, as in a turn of the race."""
    asked = state.question
    hidden = [seat for seat in asked.players if seat in asked.sheets and seat not in asked.revealed]
    if not hidden:
        return next_question(state)
    subject = hidden[0]
    answers = {subject: asked.sheets[subject][subject]}
    state = state.noting(answers=answers, guesses=guesses_about(state, subject), hits=())
    return replace(state, questioned=subject).enter(Showing())


def guesses_about(state: State, subject: SeatId) -> dict[SeatId, str]:
    return {author: sheet[subject] for author, sheet in state.question.sheets.items() if author != subject}
