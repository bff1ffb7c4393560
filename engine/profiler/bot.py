"""A bot's moves in Profiler, from its seat's view and prompts alone."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from statistics import fmean

from engine.actions import Answer, Event, Prompt
from engine.bots import BotMove, Mind, Personality
from engine.cards import Card, affinity
from engine.profiler.view import RoundView, View

# How far a bot's opinion of a character strays from the card's traits, on the -5 to +5 scale. People
# must make sense of its clues, so it is careful with those, and has its wilder ideas when it guesses.
_CLUE_QUIRK = 0.4
_GUESS_QUIRK = 1.9
# How much a bot assumes that others would act as it would.
_PROJECTION = 0.1
# How much it stretches the differences between the characters on the table.
_CONTRAST = 0.5
# How far its hunch strays where it can't read a card, and how far off it expects any such hunch to be.
_HUNCH = 2.5
_PRACTICE_PACE = 0.3


def think(view: View, prompts: tuple[Prompt, ...], mind: Mind) -> BotMove | None:
    move = _move(view, prompts, mind)
    if move is None or not view.practice:
        return move
    # A learner is reading the two phrases while a bot rates them.
    return replace(move, delay=move.delay * (2 if view.phase == "rating" else _PRACTICE_PACE))


def _move(view: View, prompts: tuple[Prompt, ...], mind: Mind) -> BotMove | None:
    for prompt in prompts:
        pause = mind.chance(prompt).uniform
        if prompt.kind in ("ready", "continue"):
            return BotMove(Answer(prompt.id), pause(3, 5))
        if prompt.kind == "call" and all(seat in view.vote.votes for seat in view.vote.deciders):
            return BotMove(Answer(prompt.id), pause(3.5, 5))
        if view.round is None:
            continue
        if prompt.kind == "rate" and view.round.target:
            values = ratings(view.round, mind.personality, _CLUE_QUIRK)[view.round.target]
            return BotMove(Answer(prompt.id, tuple(str(round(value)) for value in values)), pause(1.5, 3))
        if prompt.kind == "vote" and mind.seat not in view.vote.votes:
            move = _vote(view.round, prompt, mind)
            if move and int(move.answer.values[0]) in view.vote.votes.values():
                # The case against that card has been made.
                return replace(move, says=None)
            if move:
                return move
    return None


def opinion(personality: Personality, character: Card, phrase: Card, quirk: float = _CLUE_QUIRK) -> float:
    """What this bot makes of one character and one phrase. It is the same every time they meet."""
    if character.id in phrase.ratings:
        plain = phrase.ratings[character.id]
    elif not character.readable or not phrase.readable:
        return phrase.baseline + _HUNCH * _leaning(personality.id, character.id, phrase.id)
    elif overrides := [phrase.overrides[tag] for tag in character.tags if tag in phrase.overrides]:
        plain = fmean(overrides)
    else:
        plain = phrase.baseline + affinity(phrase.traits, character.traits)
    own = quirk * _leaning(personality.id, character.id, phrase.id)
    return plain + own + _PROJECTION * affinity(phrase.traits, personality.traits)


@lru_cache(maxsize=1024)
def _leaning(personality: str, character: str, phrase: str) -> float:
    return Random(f"{personality}:{character}:{phrase}").gauss(0, 1)


def ratings(
    round_view: RoundView, personality: Personality, quirk: float = _CLUE_QUIRK
) -> dict[int, list[float]]:
    """For each character, the values that this bot would give it against the others on the table."""
    rated: dict[int, list[float]] = {character.number: [] for character in round_view.characters}
    for phrase in round_view.phrases:
        opinions = [
            opinion(personality, character.card, phrase, quirk) for character in round_view.characters
        ]
        middle = fmean(opinions)
        # Squeezed to fit rather than cut off, so that two extreme characters still differ.
        stretched = [value + _CONTRAST * (value - middle) for value in opinions]
        squeeze = 5 / max(5, *map(abs, stretched))
        for character, value in zip(round_view.characters, stretched, strict=True):
            rated[character.number].append(value * squeeze)
    return rated


def _vote(round_view: RoundView, prompt: Prompt, mind: Mind) -> BotMove | None:
    expected = ratings(round_view, mind.personality, _GUESS_QUIRK)
    known = [number for number in map(int, prompt.choices) if round_view.characters[number - 1].card.readable]
    clues = [at for at, phrase in enumerate(round_view.phrases) if phrase.readable]
    chance = mind.chance(prompt)
    early = len(round_view.characters) - len(round_view.struck) > 3
    delay = chance.uniform(1, 2.5) if early else chance.uniform(2, 5)
    if not known or not clues:
        # It has no advice to give, but must not hold up a vote that has come to rest on it.
        return BotMove(Answer(prompt.id, (chance.choice(prompt.choices),)), delay) if prompt.needed else None

    def gap(number: int, clue: int) -> float:
        return round_view.values[clue] - expected[number][clue]

    def misfit(number: int) -> float:
        if number in known:
            return sum(gap(number, clue) ** 2 for clue in clues)
        return sum(round_view.values[clue] ** 2 + _HUNCH**2 for clue in clues)

    # It advises only on what it knows. Deciding, it can't keep an unknown card for last every time.
    worst = max(map(int, prompt.choices) if prompt.needed else known, key=misfit)
    if worst not in known:
        blind = Event("profiler.bot.blind", {"card": round_view.characters[worst - 1].card.text})
        return BotMove(Answer(prompt.id, (str(worst),)), delay, blind)
    clue = max(clues, key=lambda clue: abs(gap(worst, clue)))
    code = "close" if abs(gap(worst, clue)) < 1.5 else "too_low" if gap(worst, clue) < 0 else "too_high"
    reason = Event(
        f"profiler.bot.{code}",
        {
            "card": round_view.characters[worst - 1].card.text,
            "phrase": round_view.phrases[clue].text,
            "value": f"{round_view.values[clue]:+d}" if round_view.values[clue] else "0",
        },
    )
    return BotMove(Answer(prompt.id, (str(worst),)), delay, reason)
