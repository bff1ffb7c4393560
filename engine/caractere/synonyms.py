"""Judging adjectives: first the Questioned player, then the Detectors who didn't write them."""

from dataclasses import replace

from engine.actions import NO, YES, Prompt, SeatId
from engine.caractere import question
from engine.caractere.state import Appeal, Judging, State
from engine.ring import without
from engine.text import fold


def words(state: State) -> tuple[str, ...]:
    """Each different guess once, in an order that says nothing of its author."""
    different: list[str] = []
    for guess in sorted(state.question.guesses.values()):
        if not any(state.same(guess, word) for word in different):
            different.append(guess)
    return tuple(sorted(different, key=fold))


def in_doubt(state: State) -> tuple[str, ...]:
    answer = state.question.answers[state.questioned]
    return tuple(word for word in words(state) if not state.same(word, answer))


def open_judging(state: State) -> State:
    return state.enter(Judging()) if state.card.adjective and in_doubt(state) else question.reveal(state)


def _voters(state: State, phase: Appeal, word: str) -> tuple[SeatId, ...]:
    authors = (seat for seat, guess in state.question.guesses.items() if state.same(guess, word))
    others = without(state.detectors, *authors)
    people = state.ring.people(others)
    if people and state.one_table:
        return state.asked_seats(state.detectors)
    # Bots never overrule a person's judgement.
    return people if people or word in phase.judged else others


def prompts(state: State, phase: Judging | Appeal, seat: SeatId) -> tuple[Prompt, ...]:
    if isinstance(phase, Judging):
        kind, judged = "judge", {}
        parts = in_doubt(state) if seat == state.questioned else ()
    else:
        kind, judged = "overrule", phase.judged
        parts = tuple(word for word in in_doubt(state) if seat in _voters(state, phase, word))
        parts = () if seat in phase.votes else parts
    defaults = tuple(YES if judged.get(word) else NO for word in parts)
    return (state.ask(kind, choices=(YES, NO), parts=parts, defaults=defaults),) if parts else ()


def play(
    state: State, phase: Judging | Appeal, seat: SeatId, prompt: Prompt, values: tuple[str, ...]
) -> State:
    opinions = {word: value == YES for word, value in zip(prompt.parts, values, strict=True)}
    if isinstance(phase, Judging):
        return state.enter(Appeal(opinions))
    return replace(state, phase=replace(phase, votes={**phase.votes, seat: opinions}))


def settle(state: State, phase: Judging | Appeal) -> State:
    if isinstance(phase, Judging):
        waits = state.questioned in state.ring.people(state.ring.present)
    else:
        waits = any(prompts(state, phase, seat) for seat in state.detectors)
    return state if waits else timeout(state, phase)


def timeout(state: State, phase: Judging | Appeal) -> State:
    if isinstance(phase, Judging):
        return state.enter(Appeal({}))
    return question.reveal(state, tuple(word for word in in_doubt(state) if _accepted(state, phase, word)))


def _accepted(state: State, phase: Appeal, word: str) -> bool:
    voters = _voters(state, phase, word)
    cast = [phase.votes[seat][word] for seat in voters if word in phase.votes.get(seat, {})]
    if word not in phase.judged:
        return bool(cast) and cast.count(True) >= cast.count(False)
    overruled = cast.count(not phase.judged[word]) * 2 > len(voters)
    return phase.judged[word] != overruled
