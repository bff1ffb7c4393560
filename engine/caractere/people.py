"""A model of people at Caractère, for the simulator. Its numbers are assumptions, and none was observed.

It is no bot: to know an answer now and then, as a friend does, it reads the state.
"""

from dataclasses import dataclass
from random import Random
from typing import Literal

from engine.actions import NO, NOBODY, YES, Answer, Prompt, SeatId
from engine.caractere.state import Ballot, State

Spoiler = Literal["answers", "challenges", "last_test"]
"""The first seat answers at random, or challenges every miss; or all answer a Last Test at random."""

KNOWS = 0.2
"""How often someone knows a sincere answer. Otherwise they guess blindly, which makes about 40% at four."""
DOUBTS = 0.05
"""How often an ordinary player challenges after a miss."""
BELIEVES = 0.7
"""How often a voter backs the defence. With two voters, that makes a challenge an even bet."""
_ADJECTIVES = tuple(f"adjective {number}" for number in range(10))


@dataclass(frozen=True)
class People:
    chance: Random
    spoiler: Spoiler | None = None

    def move(self, state: State, seat: SeatId, prompt: Prompt) -> Answer | None:
        """None while they wait for the answers that they are to guess."""
        if prompt.kind == "guess" and not state.question.answers:
            return None
        return Answer(prompt.id, tuple(self._value(state, seat, prompt, part) for part in prompt.parts))

    def _value(self, state: State, seat: SeatId, prompt: Prompt, part: str) -> str:
        match prompt.kind:
            case "answer":
                return self._answer(state, seat, prompt)
            case "sheet" if part == seat:
                return self._answer(state, seat, prompt)
            case "guess" | "guess_all" | "sheet":
                subject = part or state.questioned
                if self._sincere(state, subject) and self.chance.random() < KNOWS:
                    return self._answer(state, subject, prompt)
                return self.chance.choice(_choices(prompt))
            case "challenge":
                return YES if self._challenges(state, seat) else NO
            case "contest":
                return prompt.choices[0] if self._challenges(state, seat) else NOBODY
            case "ballot":
                assert isinstance(state.phase, Ballot)
                return state.phase.defender if self.chance.random() < BELIEVES else state.phase.challenger
            case "judge" | "overrule":
                return NO
        return prompt.choices[0]

    def _answer(self, state: State, seat: SeatId, prompt: Prompt) -> str:
        """The same each time it is asked for, so that it can be known before it is given."""
        return Random(f"{state.seed}:{state.questions}:{seat}").choice(_choices(prompt))

    def _sincere(self, state: State, seat: SeatId) -> bool:
        if self.spoiler == "last_test":
            return not state.question.last_test
        return not (self.spoiler == "answers" and seat == state.ring.order[0])

    def _challenges(self, state: State, seat: SeatId) -> bool:
        return (self.spoiler == "challenges" and seat == state.ring.order[0]) or self.chance.random() < DOUBTS


def _choices(prompt: Prompt) -> tuple[str, ...]:
    return _ADJECTIVES if prompt.text_limit else prompt.choices
