"""Dealing a round: the characters, replacing them, table cards, and the draw of the target."""

from collections import Counter
from dataclasses import replace

from engine.actions import Prompt, SeatId, Who
from engine.cards import Card
from engine.profiler.state import CHARACTERS, SWAPS, Character, Dealing, Rating, Round, State

MAX_TABLE_CARDS = 2


def deal(state: State) -> State:
    count = CHARACTERS + (len(state.played) if state.challenge_variant else 0)
    characters: tuple[Character, ...] = ()
    for _ in range(count):
        state, character = _draw(state, characters, state.table_cards)
        characters += (character,)
    state = state.tell("profiler.round", number=len(state.played) + 1, who=Who(state.profiler))
    return state.enter(Dealing(characters))


def _readable(state: State, card: Card) -> bool:
    if card.readable or not state.ring.bots:
        return True
    return state.profiler not in state.ring.bots and bool(state.ring.people(state.guessers))


def _stands_for(state: State, card: Card) -> SeatId | None:
    left, right = state.ring.neighbours(state.profiler)
    return {"left": left, "right": right, "profiler": state.profiler}.get(card.player or "")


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

    drawn, card = state.draw(
        "characters", fits, lambda card: card.id != instead_of, lambda card: _readable(state, card)
    )
    return drawn, Character(card.id, _stands_for(state, card))


def _swap(state: State, characters: tuple[Character, ...], at: int) -> tuple[State, tuple[Character, ...]]:
    # Never for another table card: whoever turns one down doesn't want the next.
    state, new = _draw(state, characters[:at] + characters[at + 1 :], False, characters[at].card)
    return state, (*characters[:at], new, *characters[at + 1 :])


def keep_readable(state: State, phase: Dealing) -> State:
    """When the last person guessing goes, the bots that are left need cards that they can read."""
    for at, old in enumerate(phase.characters):
        if not _readable(state, state.pack.cards[old.card]):
            drawn, characters = _swap(state, phase.characters, at)
            if state.pack.cards[characters[at].card].readable:
                phase = replace(phase, characters=characters, ready=())
                state = replace(drawn, phase=phase)
    return state


def swaps_left(state: State, phase: Dealing, seat: SeatId) -> int:
    if state.one_table:
        return max(0, SWAPS * len(state.ring.people(state.ring.present)) - len(phase.swaps))
    return SWAPS - phase.swaps.count(seat)


def prompts(state: State, phase: Dealing, seat: SeatId) -> tuple[Prompt, ...]:
    if seat not in state.asked_seats(state.ring.present):
        return ()
    asked = [
        Prompt(f"{state.step}:name:{one.card}", "name", state.ring.present, (one.card,), needed=False)
        for one in phase.characters
        if state.pack.cards[one.card].player == "fact"
    ]
    if swaps_left(state, phase, seat):
        cards = tuple(character.card for character in phase.characters)
        asked.append(state.ask("replace", choices=cards, needed=False))
    if seat not in phase.ready:
        asked.append(state.ask("ready"))
    return tuple(asked)


def replace_card(state: State, phase: Dealing, seat: SeatId, card: str) -> State:
    at = [character.card for character in phase.characters].index(card)
    state, characters = _swap(state, phase.characters, at)
    named = {fact: names for fact, names in phase.named.items() if fact != card}
    # Nobody stays ready: everyone gets to see the new card before the target is drawn.
    state = replace(state, phase=Dealing(characters, (*phase.swaps, seat), (), named))
    return state.tell("profiler.replaced", who=Who(seat), card=state.pack.cards[card].text)


def name_player(state: State, phase: Dealing, seat: SeatId, card: str, player: SeatId) -> State:
    named = {**phase.named, card: {**phase.named.get(card, {}), seat: player}}
    return replace(state, phase=replace(phase, named=named))


def draw_target(state: State, phase: Dealing) -> State:
    state, characters = _resolve_facts(state, phase)
    state, first = state.draw("phrases", lambda card: _readable(state, card))
    state, second = state.draw("phrases", lambda card: card != first, lambda card: _readable(state, card))
    target = state.chance("target").randint(1, len(characters))
    neighbours = state.ring.neighbours(state.profiler)
    return state.enter(
        Rating(Round(state.profiler, characters, target, (first.id, second.id), neighbours=neighbours))
    )


def _resolve_facts(state: State, phase: Dealing) -> tuple[State, tuple[Character, ...]]:
    characters = phase.characters
    for at, character in enumerate(phase.characters):
        card = state.pack.cards[character.card]
        if card.player != "fact":
            continue
        names = phase.named.get(card.id, {})
        counts = Counter(name for voter, name in names.items() if voter in state.ring.present)
        most = [name for name, count in counts.items() if count == max(counts.values())]
        if len(most) == 1 and most[0] not in {other.player for other in characters}:
            characters = (*characters[:at], Character(card.id, most[0]), *characters[at + 1 :])
        else:
            state, characters = _swap(state, characters, at)
            state = state.tell("profiler.fact_replaced", card=card.text)
    return state, characters
