"""Profiler's table as figures: the characters and the two scales."""

from collections.abc import Mapping, Sequence

from engine.actions import SeatId, Who
from engine.cards import Card, Text
from engine.profiler.view import CharacterView, RoundView, View, VoteView
from tui.model.figures import Character, Characters, CharacterState, Figure, Quote, Scale, Scales
from tui.model.presenter import RoomPresenter, cached_per_room
from tui.pages.game import GameContext, credit

Context = GameContext[View]


def cards_on_table(view: View) -> tuple[Card, ...]:
    round = view.round
    return (*(one.card for one in round.characters), *round.phrases) if round else ()


def worded(context: Context, round: RoundView, text: Text) -> str:
    """A card's text, in which left and right are the Profiler's neighbours."""
    return context.words.card(text, *round.neighbours)


@cached_per_room
def _as_dealt(
    presenter: RoomPresenter,
    dealt: Sequence[CharacterView],
    neighbours: tuple[SeatId, SeatId],
    named: Mapping[str, Mapping[SeatId, SeatId]],
    authors: Mapping[str, SeatId],
) -> tuple[Character, ...]:
    """A table card goes by its player's name once that is known."""
    words, cards = presenter.words, []
    for one in dealt:
        title, names = words.card(one.card.text, *neighbours), list(named.get(one.card.id, {}).values())
        if one.player:
            title, about = words.name(one.player), title
        elif names:
            about = ", ".join(f"{words.name(seat)} ×{names.count(seat)}" for seat in dict.fromkeys(names))
        else:
            about = f"{words.card(one.card.about, *neighbours)} {credit(words, authors, one.card)}".strip()
        cards.append(Character(one.number, title, about, one.card.icon))
    return tuple(cards)


def as_dealt(context: Context, round: RoundView) -> tuple[Character, ...]:
    named, authors = context.view.named, context.room.card_authors
    return _as_dealt(context.presenter, round.characters, round.neighbours, named, authors)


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


@cached_per_room
def _as_they_stand(
    presenter: RoomPresenter, dealt: tuple[Character, ...], round: RoundView, phase: str, vote: VoteView
) -> tuple[Character, ...]:
    cards = []
    for card in dealt:
        if state := _state(phase, vote, round, card.number):
            card = card._replace(state=state, note=presenter.words(f"profiler.state.{state}"))
        if voters := [seat for seat, number in vote.votes.items() if number == card.number]:
            card = card._replace(voters=presenter.people(voters))
        cards.append(card)
    return tuple(cards)


@cached_per_room
def _characters(
    presenter: RoomPresenter,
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
    presenter, phase, vote = context.presenter, context.view.phase, context.view.vote
    cards = _as_they_stand(presenter, as_dealt(context, round), round, phase, vote)
    return _characters(presenter, vote.votes.get(context.room.you), choices, cards, phase == "dealing")


def character(context: Context, round: RoundView, number: int) -> Character:
    return characters(context, round, {}).cards[number - 1]


@cached_per_room
def _phrases(
    presenter: RoomPresenter,
    cards: Sequence[Card],
    neighbours: tuple[SeatId, SeatId],
    authors: Mapping[str, SeatId],
) -> list[str]:
    words = presenter.words
    return [
        " ".join(filter(None, (words.card(one.text, *neighbours), credit(words, authors, one))))
        for one in cards
    ]


def clues(
    context: Context, round: RoundView, values: Sequence[int], choices: tuple[str, ...] = ()
) -> tuple[Scale, ...]:
    """The `choices` go to the first phrase that has no value yet."""
    phrases = _phrases(context.presenter, round.phrases, round.neighbours, context.room.card_authors)
    return tuple(
        [
            Scale(phrase, values[at] if at < len(values) else None, choices if at == len(values) else ())
            for at, phrase in enumerate(phrases)
        ]
    )


def scales(context: Context, rated: tuple[Scale, ...], *, brief: bool = False) -> Scales:
    return Scales(rated, context.words("profiler.not_at_all"), context.words("profiler.completely"), brief)


def explanation(context: Context, round: RoundView) -> list[Figure]:
    if not round.explanation:
        return []
    label = context.words("profiler.explains", who=Who(round.profiler))
    return [Quote(context.presenter.person(round.profiler), round.explanation, label)]
