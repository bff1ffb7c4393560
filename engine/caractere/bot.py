"""A bot's moves in Caractère, from its seat's view and prompts alone.

It never declines or challenges. Where no person can vote, it backs the defence if the answer fits what it
knows of the defender at least as well as the Challenger's guess does, and it accepts an adjective that is
in the answer's family or starts with the same five letters.
"""

from collections.abc import Callable
from random import Random

from engine.actions import NO, NOBODY, YES, Answer, Event, Prompt, SeatId
from engine.bots import BotMove, Mind
from engine.caractere.view import ChallengeView, QuestionView, View
from engine.cards import TRAITS, Traits, affinity
from engine.text import fold

# How often it answers on a whim instead of in character.
_WHIM = 0.2
# How unsure its guesses are, in units of affinity.
_DOUBT = 4.5
_STEM = 5


def think(view: View, prompts: tuple[Prompt, ...], mind: Mind) -> BotMove | None:
    prompt = next((prompt for prompt in prompts if prompt.needed), None)
    now = view.question
    if prompt is None or now is None:
        return None
    chance = mind.chance(prompt)
    delay = chance.uniform(1.5, 4)
    says = None
    values: list[str]
    match prompt.kind:
        case "answer":
            noise = 100 if chance.random() < _WHIM else 0.1
            values = [_pick(view, now, prompt, mind, mind.seat, chance, noise)]
        case "guess":
            values = [_pick(view, now, prompt, mind, view.questioned, chance, _DOUBT)]
        case "guess_all":
            values = [_pick(view, now, prompt, mind, partner, chance, _DOUBT) for partner in prompt.parts]
        case "overrule":
            answer = now.answers[view.questioned]
            values = [YES if _synonyms(word, answer, mind) else NO for word in prompt.parts]
        case "ballot" if view.challenge:
            values = [_side(view, now, view.challenge, mind)]
        case "rest":
            values = [YES]
            says = Event("caractere.bot.defence", {"biography": chance.choice(mind.personality.biography)})
        case _:
            values = [NOBODY]
    return BotMove(Answer(prompt.id, tuple(values)), delay, says)


def estimate(view: View, mind: Mind, seat: SeatId) -> Traits:
    """What it believes of a player: from their revealed answers, and from another bot's biography."""
    if seat == mind.seat:
        return mind.personality.traits
    reputation = view.reputations.get(seat, {})
    # A biography gives away only the strongest traits.
    known = {t: v for t, v in mind.bots[seat].traits.items() if abs(v) >= 3} if seat in mind.bots else {}
    return {trait: max(-3, min(3, known.get(trait, 0) + reputation.get(trait, 0) / 2)) for trait in TRAITS}


def _fit(view: View, now: QuestionView, mind: Mind, subject: SeatId) -> Callable[[str], float]:
    """How likely each answer is from this player."""
    card = now.card
    if card.choices:
        traits = estimate(view, mind, subject)
        return lambda choice: affinity(card.choices[int(choice) - 1].traits, traits)
    return lambda seat: affinity(card.traits, estimate(view, mind, seat))


def _pick(
    view: View, now: QuestionView, prompt: Prompt, mind: Mind, subject: SeatId, chance: Random, noise: float
) -> str:
    if prompt.text_limit:
        return _adjective(view, now, mind, subject, chance, noise)
    fit = _fit(view, now, mind, subject)
    return max(prompt.choices, key=lambda choice: fit(choice) + chance.gauss(0, noise))


def _adjective(
    view: View, now: QuestionView, mind: Mind, subject: SeatId, chance: Random, noise: float
) -> str:
    text = " ".join(now.card.text.values())
    about = now.left if "{left}" in text else now.right if "{right}" in text else subject
    traits = estimate(view, mind, about)
    family = max(
        mind.adjectives,
        key=lambda one: (
            (1 + abs(now.card.traits.get(one.trait, 0))) * (1 + one.sign * traits.get(one.trait, 0))
            + chance.gauss(0, noise)
        ),
    )
    return chance.choice(family.words.get(mind.language, family.words["en"])[:3])


def _synonyms(word: str, answer: str, mind: Mind) -> bool:
    pair = {fold(word), fold(answer)}
    families = ({fold(one) for words in family.words.values() for one in words} for family in mind.adjectives)
    return len({one[:_STEM] for one in pair}) == 1 or any(pair <= family for family in families)


def _side(view: View, now: QuestionView, challenge: ChallengeView, mind: Mind) -> SeatId:
    if now.card.adjective:
        return challenge.defender
    fit = _fit(view, now, mind, challenge.defender)
    guess = now.guesses[challenge.defender if now.last_test else challenge.challenger]
    return challenge.defender if fit(now.answers[challenge.defender]) >= fit(guess) else challenge.challenger
