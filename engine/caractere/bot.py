"""A bot's moves in Caractère, from its seat's view and prompts alone. docs/bots.md gives its habits."""

from dataclasses import dataclass
from random import Random

from engine.actions import NO, NOBODY, YES, Answer, Event, Prompt, SeatId
from engine.bots import BotMove, Mind
from engine.caractere import adjectives, beliefs
from engine.caractere.view import ChallengeView, QuestionView, View
from engine.cards import POINTED

# How often it answers on a whim instead of in character.
_WHIM = 0.2
# How unsure its guesses are, in units of affinity.
_DOUBT = 4.5
# How often some bot at the table remarks on an ordinary answer.
_CHATTER = 0.25
_ALWAYS_REMARKED = ("winning", "losing")
# For each point of temper, how often it challenges an answer that seems out of character.
_CHALLENGE = 0.04
# For each point of reserve, how often it declines. A pointed card costs a kind bot more.
_DECLINE = 0.03


def think(view: View, prompts: tuple[Prompt, ...], mind: Mind) -> BotMove | None:
    if view.question is None:
        return None
    bot = _Bot(view, view.question, mind)
    for prompt in prompts:
        if not prompt.needed and (move := bot.volunteer(prompt, mind.chance(prompt))):
            return move
    needed = next((prompt for prompt in prompts if prompt.needed), None)
    return bot.reply(needed, mind.chance(needed)) if needed else None


@dataclass(frozen=True)
class _Bot:
    view: View
    question: QuestionView
    mind: Mind

    def volunteer(self, prompt: Prompt, chance: Random) -> BotMove | None:
        """A move that nobody waits for, so it comes before the beat is over or not at all."""
        answer = Answer(prompt.id, prompt.choices[:1])
        match prompt.kind:
            case "bot_challenge" if self._doubts() and chance.random() < _CHALLENGE * self._temper():
                return BotMove(answer, chance.uniform(1.8, 2.4), self._line("challenging", chance))
            case "decline" if answer.values != ("back",) and chance.random() < _DECLINE * self._reserve():
                return BotMove(answer, chance.uniform(2.5, 4), self._line("declining", chance))
            case "remark":
                says = self._remark(prompt.choices[0], chance)
                return BotMove(answer, chance.uniform(0.6, 1.5), says) if says else None
        return None

    def reply(self, prompt: Prompt, chance: Random) -> BotMove:
        delay, says = chance.uniform(1.5, 4), None
        values: list[str]
        match prompt.kind:
            case "answer":
                values = [self._pick(prompt, self.mind.seat, chance)]
            case "guess":
                values = [self._pick(prompt, self.view.questioned, chance)]
            case "guess_all" | "sheet":
                values = [self._pick(prompt, subject, chance) for subject in prompt.parts]
            case "overrule":
                answer = self.question.answers[self.view.questioned]
                values = [
                    YES if adjectives.synonyms(self.mind, word, answer) else NO for word in prompt.parts
                ]
            case "ballot" if self.view.challenge:
                values = [self._side(self.view.challenge)]
            case "rest" if self.view.challenge:
                values = [YES]
                says = (
                    self._line("defending", chance)
                    if self.view.challenge.defender == self.mind.seat
                    else None
                )
            case _:
                values = [NOBODY]
        return BotMove(Answer(prompt.id, tuple(values)), delay, says)

    def _pick(self, prompt: Prompt, subject: SeatId, chance: Random) -> str:
        noise = _DOUBT if subject != self.mind.seat else 100 if chance.random() < _WHIM else 0.1
        if not prompt.text_limit:
            return max(prompt.choices, key=lambda choice: self._fit(subject, choice) + chance.gauss(0, noise))
        question = self.question
        text = " ".join(question.card.text.values())
        about = question.left if "{left}" in text else question.right if "{right}" in text else subject
        traits = beliefs.estimate(self.view, self.mind, about)
        return adjectives.choose(self.mind, question.card.traits, traits, chance, noise)

    def _fit(self, subject: SeatId, answer: str) -> float:
        return beliefs.fit(self.view, self.question.card, self.mind, subject, answer)

    def _rings_true(self, defender: SeatId, guess: str) -> bool:
        """Whether the answer fits what it knows of the defender at least as well as this guess does."""
        if self.question.card.adjective:
            return True
        return self._fit(defender, self.question.answers[defender]) >= self._fit(defender, guess)

    def _doubts(self) -> bool:
        return not self._rings_true(self.view.questioned, self.question.guesses[self.mind.seat])

    def _side(self, challenge: ChallengeView) -> SeatId:
        defender, challenger = challenge.defender, challenge.challenger
        guess = self.question.guesses[defender if self.question.last_test else challenger]
        # It can't hear a defence, so unless it is unkind it takes a person's word against a bot's.
        trusting = (
            challenger in self.mind.bots and defender not in self.mind.bots and self._trait("kind") >= 0
        )
        return defender if trusting or self._rings_true(defender, guess) else challenger

    def _trait(self, name: str) -> float:
        return self.mind.personality.traits.get(name, 0)

    def _temper(self) -> float:
        return self._trait("bold") + self._trait("vain") - self._trait("kind")

    def _reserve(self) -> float:
        """How ready it is to pass. It declines only its own questions, and never in a practice."""
        if self.view.questioned != self.mind.seat or self.view.team or self.view.practice:
            return 0
        tact = 2 * max(self._trait("kind"), 0) if POINTED in self.question.card.tags else 0
        return max(-self._trait("sociable"), 0) + tact

    def _remark(self, occasion: str, chance: Random) -> Event | None:
        """Each line once a game at most."""
        lines = self.mind.personality.lines.get(occasion, ())
        said = self.view.remarks.get(self.mind.seat, ()).count(occasion)
        if said >= len(lines):
            return None
        if occasion not in _ALWAYS_REMARKED and chance.random() >= _CHATTER / len(self.mind.bots):
            return None
        first = Random(f"{self.mind.seed}:{self.mind.seat}:{occasion}").randrange(len(lines))
        return Event("caractere.bot.says", {"line": lines[(first + said) % len(lines)]})

    def _line(self, occasion: str, chance: Random) -> Event | None:
        lines = self.mind.personality.lines.get(occasion)
        return Event("caractere.bot.says", {"line": chance.choice(lines)}) if lines else None
