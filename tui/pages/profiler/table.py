"""Profiler's table as figures: the characters and the two scales."""

from collections.abc import Mapping, Sequence

from engine.actions import Who
from engine.cards import Text
from engine.profiler.view import CharacterView, RoundView, View
from tui.model.figures import Character, Characters, CharacterState, Figure, Quote, Scale, Scales
from tui.pages.game import GameContext

Context = GameContext[View]


def worded(context: Context, round: RoundView, text: Text) -> str:
    """A card's text, in which left and right are the Profiler's neighbours."""
    return context.t.card(text, *round.neighbours)


def title_of(context: Context, round: RoundView, number: int) -> str:
    """A table card goes by its player's name once that is known."""
    character = round.characters[number - 1]
    return (
        context.t.name(character.player) if character.player else worded(context, round, character.card.text)
    )


def about(context: Context, round: RoundView, character: CharacterView) -> str:
    if character.player:
        return worded(context, round, character.card.text)
    named = list(context.view.named.get(character.card.id, {}).values())
    if named:
        return ", ".join(f"{context.t.name(seat)} ×{named.count(seat)}" for seat in dict.fromkeys(named))
    return worded(context, round, character.card.about) or context.credit(character.card)


def _state(view: View, round: RoundView, character: CharacterView) -> CharacterState:
    number = character.number
    if number == round.target and view.phase == "debrief":
        return "lost" if character.out else "found"
    if character.out:
        return "cleared" if view.phase == "cleared" and number == round.struck[-1] else "out"
    if number == view.vote.picked:
        return "picked"
    if number == round.target:
        return "target"
    return "tied" if number in view.vote.run_off else ""


def character(context: Context, round: RoundView, number: int, choice: str = "") -> Character:
    shown, votes = round.characters[number - 1], context.view.vote.votes
    state = _state(context.view, round, shown)
    return Character(
        number,
        title_of(context, round, number),
        about(context, round, shown),
        shown.card.icon,
        state,
        context.t(f"profiler.state.{state}") if state else "",
        context.company.people(seat for seat, vote in votes.items() if vote == number),
        yours=votes.get(context.room.you) == number,
        choice=choice,
    )


def characters(context: Context, round: RoundView, choices: Mapping[int | None, str]) -> Characters:
    """`choices` holds the id of each card's choice, by the card's number."""
    cards = (character(context, round, one.number, choices.get(one.number, "")) for one in round.characters)
    return Characters(tuple(cards), described=context.view.phase == "dealing")


def clues(
    context: Context, round: RoundView, values: Sequence[int], choices: tuple[str, ...] = ()
) -> tuple[Scale, ...]:
    """The `choices` go to the first phrase that has no value yet."""
    return tuple(
        Scale(
            " ".join(filter(None, (worded(context, round, phrase.text), context.credit(phrase)))),
            values[at] if at < len(values) else None,
            choices if at == len(values) else (),
        )
        for at, phrase in enumerate(round.phrases)
    )


def scales(context: Context, rated: tuple[Scale, ...], *, brief: bool = False) -> Scales:
    return Scales(rated, context.t("profiler.not_at_all"), context.t("profiler.completely"), brief)


def explanation(context: Context, round: RoundView) -> list[Figure]:
    if not round.explanation:
        return []
    label = context.t("profiler.explains", who=Who(round.profiler))
    return [Quote(context.company.person(round.profiler), round.explanation, label)]
