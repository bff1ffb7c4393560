"""Dealing a round: the characters, replacing them, table cards, and the draw of the target."""

from dataclasses import replace

from engine.actions import Prompt, SeatId, Who
from engine.cards import FLIPPANT, OBSCURE, SOLEMN, Card
from engine.profiler import facts
from engine.profiler.state import (
    BIG_TABLE_SWAPS,
    SWAPS,
    Character,
    Dealing,
    Rating,
    Round,
    State,
    characters_dealt,
)

MAX_TABLE_CARDS = 2


def deal(state: State, *, asked_for: bool = False) -> State:
    """A round that the table has just `asked_for` needs no second answer, unless a fact card needs a name."""
    state = state.with_vetoes_in_force()
    characters: tuple[Character, ...] = ()
    for _ in range(characters_dealt(len(state.played), state.challenge_variant)):
        state, character = _draw(state, characters, state.table_cards)
        characters += (character,)
    state = state.tell("profiler.round", number=len(state.played) + 1, who=Who(state.profiler))
    has_questions = state.practice or any(facts.is_open(state, character) for character in characters)
    return state.enter(Dealing(characters, by_itself=asked_for and not has_questions and not state.one_table))


def _readable(state: State, card: Card) -> bool:
    """Whether the round can do without a bot that understands this card."""
    if card.readable or not state.ring.bots:
        return True
    return state.profiler not in state.ring.bots and bool(state.ring.people(state.guessers))


def _playable(state: State, card: Card) -> bool:
    return card.id in state.pack.own or _readable(state, card)


def _stands_for(state: State, card: Card) -> SeatId | None:
    left, right = state.ring.neighbours(state.profiler)
    return {"left": left, "right": right, "profiler": state.profiler}.get(card.player or "")


def _any_tagged(state: State, characters: tuple[Character, ...], tag: str) -> bool:
    return any(tag in state.pack.cards[character.card].tags for character in characters)


def _draw(
    state: State, beside: tuple[Character, ...], table_cards: bool, instead_of: str = ""
) -> tuple[State, Character]:
    on_table = {character.card for character in beside}
    players = {character.player for character in beside} - {None}
    room_for_more = sum(bool(state.pack.cards[card].player) for card in on_table) < MAX_TABLE_CARDS

    def fits(card: Card) -> bool:
        if card.id in on_table:
            return False
        return not card.player or (table_cards and room_for_more and _stands_for(state, card) not in players)

    # Whoever replaces a card they don't know must not get another such.
    only_well_known = bool(instead_of) or _any_tagged(state, beside, OBSCURE)
    drawn, card = state.draw(
        "characters",
        fits,
        lambda card: card.id != instead_of,
        lambda card: _playable(state, card),
        lambda card: not (only_well_known and OBSCURE in card.tags),
    )
    return drawn, Character(card.id, _stands_for(state, card))


def _swap(state: State, characters: tuple[Character, ...], at: int) -> tuple[State, tuple[Character, ...]]:
    # Never for another table card: whoever turns one down doesn't want the next.
    state, new = _draw(state, characters[:at] + characters[at + 1 :], False, characters[at].card)
    return state, (*characters[:at], new, *characters[at + 1 :])


def keep_readable(state: State, phase: Dealing) -> State:
    """When the last person guessing goes, the bots that are left need cards that they can read."""
    for at, old in enumerate(phase.characters):
        if not _playable(state, state.pack.cards[old.card]):
            drawn, characters = _swap(state, phase.characters, at)
            if _playable(state, state.pack.cards[characters[at].card]):
                phase = replace(phase, characters=characters, ready=())
                state = replace(drawn, phase=phase)
    return state


def swaps_left(state: State, phase: Dealing, seat: SeatId) -> int:
    for_table = table_swaps_left(state, phase)
    if state.one_table:
        assert for_table is not None
        return for_table
    own = SWAPS - phase.swaps.count(seat)
    return own if for_table is None else min(own, for_table)


def table_swaps_left(state: State, phase: Dealing) -> int | None:
    """None where only each player's own are counted."""
    if state.big_table:
        return max(0, BIG_TABLE_SWAPS - len(phase.swaps))
    if state.one_table:
        return max(0, SWAPS * len(state.ring.people(state.ring.present)) - len(phase.swaps))
    return None


def stays_ready(state: State) -> bool:
    """A big table isn't asked all over again after each replacement."""
    return state.big_table and not state.one_table


def awaited(state: State, phase: Dealing) -> tuple[SeatId, ...]:
    asked = state.asked_seats(state.ring.present)
    return tuple(
        seat for seat in asked if seat not in phase.ready and (seat in phase.waiting or not phase.by_itself)
    )


def prompts(state: State, phase: Dealing, seat: SeatId) -> tuple[Prompt, ...]:
    if seat not in state.asked_seats(state.ring.present):
        return ()
    asked = [
        Prompt(
            state.prompt_id(f"{state.step}:name:{card}"), "name", state.ring.present, (card,), needed=False
        )
        for card in (character.card for character in phase.characters if facts.is_open(state, character))
    ]
    if swaps_left(state, phase, seat):
        cards = tuple(character.card for character in phase.characters)
        asked.append(state.ask("replace", choices=cards, needed=False))
    if seat not in phase.ready:
        needed = seat in awaited(state, phase)
        asked.append(state.ask("ready", needed=needed))
        asked += [] if needed else [state.ask("wait", needed=False)]
    return tuple(asked)


def replace_card(state: State, phase: Dealing, seat: SeatId, card: str) -> State:
    at = [character.card for character in phase.characters].index(card)
    state, characters = _swap(state, phase.characters, at)
    named = {fact: names for fact, names in phase.named.items() if fact != card}
    # Everyone gets to see the new card before the target is drawn.
    ready = phase.ready if stays_ready(state) else ()
    phase = replace(phase, characters=characters, swaps=(*phase.swaps, seat), ready=ready, named=named)
    state = replace(state, phase=phase)
    return state.tell("profiler.replaced", who=Who(seat), card=state.pack.cards[card].text)


def name_player(state: State, phase: Dealing, seat: SeatId, card: str, player: SeatId) -> State:
    named = {**phase.named, card: {**phase.named.get(card, {}), seat: player}}
    return replace(state, phase=replace(phase, named=named))


def close(state: State, phase: Dealing) -> State:
    """Draw the target, unless a fact card must first be asked about, or give way to an unseen character."""
    if facts.unsettled(state, phase) and not phase.last_chance_to_name:
        return state.enter(replace(phase, ready=(), last_chance_to_name=True))
    state, characters = _resolve_facts(state, phase)
    changes = enumerate(zip(phase.characters, characters, strict=True), 1)
    stand_ins = tuple(number for number, (old, new) in changes if old.card != new.card)
    if stand_ins and any(swaps_left(state, phase, seat) for seat in state.asked_seats(state.ring.present)):
        return state.enter(Dealing(characters, phase.swaps, stand_ins=stand_ins))
    return _draw_target(state, characters)


def _draw_target(state: State, characters: tuple[Character, ...]) -> State:
    no_jokes = state.gentle and _any_tagged(state, characters, SOLEMN)

    def tactful(card: Card) -> bool:
        return not (no_jokes and FLIPPANT in card.tags)

    state, first = state.draw("phrases", tactful, lambda card: _playable(state, card))
    # A bot that can read neither phrase would have nothing at all to go on.
    suits = _playable if _readable(state, first) else _readable
    state, second = state.draw(
        "phrases", lambda card: card.id != first.id, tactful, lambda card: suits(state, card)
    )
    target = state.chance("target").randint(1, len(characters))
    neighbours = state.ring.neighbours(state.profiler)
    return state.enter(
        Rating(Round(state.profiler, characters, target, (first.id, second.id), neighbours=neighbours))
    )


def _resolve_facts(state: State, phase: Dealing) -> tuple[State, tuple[Character, ...]]:
    characters = phase.characters
    for number, fate, players in facts.outcomes(state, phase):
        at = number - 1
        card = state.pack.cards[characters[at].card]
        if fate == "named":
            characters = (*characters[:at], Character(card.id, players[0]), *characters[at + 1 :])
        else:
            state, characters = _swap(state, characters, at)
            state = state.tell(f"profiler.fact_replaced.{fate}", card=card.text, who=tuple(map(Who, players)))
    return state, characters
