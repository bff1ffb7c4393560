"""Profiler's table as figures: the characters and the two scales."""

from collections.abc import Mapping, Sequence

from engine.actions import SeatId, Who
from engine.cards import Card, Text
from engine.profiler.view import CharacterView, RoundView, View, VoteView
from tui.model.company import Company, shared
from tui.model.figures import Character, Characters, CharacterState, Figure, Quote, Scale, Scales
from tui.pages.game import GameContext, credit

Context = GameContext[View]


def worded(context: Context, round: RoundView, text: Text) -> str:
    """A card's text, in which left and right are the Profiler's neighbours."""
    return context.t.card(text, *round.neighbours)


@shared
def _as_dealt(
    company: Company,
    dealt: Sequence[CharacterView],
    neighbours: tuple[SeatId, SeatId],
    named: Mapping[str, Mapping[SeatId, SeatId]],
    authors: Mapping[str, SeatId],
) -> tuple[Character, ...]:
    """A table card goes by its player's name once that is known."""
    t, cards = company.t, []
    for one in dealt:
        title, names = t.card(one.card.text, *neighbours), list(named.get(one.card.id, {}).values())
        if one.player:
            title, about = t.name(one.player), title
        elif names:
            about = ", ".join(f"{t.name(seat)} ×{names.count(seat)}" for seat in dict.fromkeys(names))
        else:
            about = t.card(one.card.about, *neighbours) or credit(t, authors, one.card)
        cards.append(Character(one.number, title, about, one.card.icon))
    return tuple(cards)


def as_dealt(context: Context, round: RoundView) -> tuple[Character, ...]:
    named, authors = context.view.named, context.room.card_authors
    return _as_dealt(context.company, round.characters, round.neighbours, named, authors)


def title_of(context: Context, round: RoundView, number: int) -> str:
    return as_dealt(context, round)[number - 1].title


def _state(phase: str, vote: VoteView, round: RoundView, number: int) -> CharacterState:
    out = number in round.struck
    if number == round.target and phase == "debrief":
        return "lost" if out else "found"
    if out:
        return "cleared" if phase == "cleared" and number == round.struck[-1] else "out"
    if number == vote.picked:
        return "picked"
    if number == round.target:
        return "target"
    return "tied" if number in vote.run_off else ""


@shared
def _as_they_stand(
    company: Company, dealt: tuple[Character, ...], round: RoundView, phase: str, vote: VoteView
) -> tuple[Character, ...]:
    cards = []
    for card in dealt:
        if state := _state(phase, vote, round, card.number):
            card = card._replace(state=state, note=company.t(f"profiler.state.{state}"))
        if voters := [seat for seat, number in vote.votes.items() if number == card.number]:
            card = card._replace(voters=company.people(voters))
        cards.append(card)
    return tuple(cards)


@shared
def _characters(
    company: Company,
    own_vote: int | None,
    choices: Mapping[int | None, str],
    cards: tuple[Character, ...],
    described: bool,
) -> Characters:
    if own_vote or choices:
        cards = tuple(
            [
                card._replace(yours=card.number == own_vote, choice=choices.get(card.number, ""))
                for card in cards
            ]
        )
    return Characters(cards, described)


def characters(context: Context, round: RoundView, choices: Mapping[int | None, str]) -> Characters:
    """`choices` holds the id of each card's choice, by the card's number."""
    company, phase, vote = context.company, context.view.phase, context.view.vote
    cards = _as_they_stand(company, as_dealt(context, round), round, phase, vote)
    return _characters(company, vote.votes.get(context.room.you), choices, cards, phase == "dealing")


def character(context: Context, round: RoundView, number: int) -> Character:
    return characters(context, round, {}).cards[number - 1]


@shared
def _phrases(
    company: Company, cards: Sequence[Card], neighbours: tuple[SeatId, SeatId], authors: Mapping[str, SeatId]
) -> list[str]:
    t = company.t
    return [" ".join(filter(None, (t.card(one.text, *neighbours), credit(t, authors, one)))) for one in cards]


def clues(
    context: Context, round: RoundView, values: Sequence[int], choices: tuple[str, ...] = ()
) -> tuple[Scale, ...]:
    """The `choices` go to the first phrase that has no value yet."""
    phrases = _phrases(context.company, round.phrases, round.neighbours, context.room.card_authors)
    return tuple(
        [
            Scale(phrase, values[at] if at < len(values) else None, choices if at == len(values) else ())
            for at, phrase in enumerate(phrases)
        ]
    )


def scales(context: Context, rated: tuple[Scale, ...], *, brief: bool = False) -> Scales:
    return Scales(rated, context.t("profiler.not_at_all"), context.t("profiler.completely"), brief)


def explanation(context: Context, round: RoundView) -> list[Figure]:
    if not round.explanation:
        return []
    label = context.t("profiler.explains", who=Who(round.profiler))
    return [Quote(context.company.person(round.profiler), round.explanation, label)]
