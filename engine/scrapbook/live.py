"""Moments and results from a live game. They are made only of what its spectators have been shown."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from engine.actions import SeatId
from engine.caractere import state as caractere
from engine.caractere import turns
from engine.caractere import view as caractere_view
from engine.caractere.tally import most_agreed
from engine.cards import ANY_LANGUAGE, Card
from engine.profiler import state as profiler
from engine.profiler import view as profiler_view
from engine.room.state import Room
from engine.scrapbook.entries import Moment, Result, Said

_AFTER_A_TRUTH = (
    "truth",
    "scored",
    "debate",
    "ballot",
    "ruling",
    "last_reveal",
    "last_chance",
    "last_failed",
)


def source_of_game(room: Room) -> str:
    return f"game:{room.games_started}:"


def on_show(room: Room) -> str:
    """The source of the moment that the table is looking at, if there is one."""
    match = room.playing
    if match is None or match.practice:
        return ""
    state = match.state
    if isinstance(state, profiler.State) and state.phase.tag == "debrief":
        return f"{source_of_game(room)}{len(state.played)}"
    if isinstance(state, caractere.State) and state.phase.tag in _AFTER_A_TRUTH and state.turns:
        shown = state.question.revealed or not state.question.last_test
        return f"{source_of_game(room)}{len(state.turns) - 1}" if shown else ""
    return ""


def anything_revealed(room: Room) -> bool:
    """In a game that is over."""
    state = room.match.state if room.match else None
    return bool(
        state.turns
        if isinstance(state, caractere.State)
        else isinstance(state, profiler.State) and state.played
    )


def said(card: Card, value: str) -> Said:
    if card.choices:
        return Said(card.choices[int(value) - 1].text)
    return Said({ANY_LANGUAGE: value}) if card.adjective else Said(player=value)


def surprise(misses: Mapping[SeatId, str], guessed: int) -> float:
    """Most when many guessed, all missed, and all in the same way."""
    return (3 * len(misses) + most_agreed(misses)) / (4 * (guessed + 1))


def moments(room: Room) -> list[Moment]:
    """Every turn or round that has been revealed."""
    match = room.match
    if match is None:
        return []
    state = match.state
    if isinstance(state, caractere.State):
        found = [_turn(room, state, turns.unpacked(line)) for line in state.turns]
    else:
        assert isinstance(state, profiler.State)
        found = [_round(room, one) for one in profiler_view.revealed_rounds(state)]
    return [replace(moment, source=f"{source_of_game(room)}{at}") for at, moment in enumerate(found)]


def _authors(room: Room, cards: Iterable[Card]) -> dict[str, SeatId]:
    """An empty seat stands for the author of a card that has since been erased."""
    own = room.match.state.pack.own if room.match else ()
    written = [card.id for card in cards if card.id in own]
    authors = {one.card.id: one.author for one in room.memory.own_cards} if written else {}
    return {card_id: authors.get(card_id, "") for card_id in written}


def _naming(moment: Moment, left: SeatId, right: SeatId) -> Moment:
    guesses = (guess.text for guess in moment.misses.values())
    texts = (moment.text, moment.answer.text, *guesses, *(phrase for phrase, _ in moment.ratings))
    words = " ".join(wording for text in texts for wording in text.values())
    return replace(moment, left=left if "{left}" in words else "", right=right if "{right}" in words else "")


def _turn(room: Room, state: caractere.State, turn: turns.Turn) -> Moment:
    card, guessed = state.pack.cards[turn.card], len(turn.hits) + len(turn.misses)
    moment = Moment(
        "",
        "caractere",
        turn.seat,
        card.text,
        answer=said(card, turn.answer),
        hits=turn.hits,
        misses={seat: said(card, guess) for seat, guess in turn.misses.items()},
        knew=len(turn.hits),
        guessed=guessed,
        authors=_authors(room, [card]),
        surprise=surprise(turn.misses, guessed),
    )
    return _naming(moment, turn.left, turn.right)


def _round(room: Room, played: profiler_view.RoundView) -> Moment:
    target = played.characters[(played.target or 1) - 1]
    moment = Moment(
        "",
        "profiler",
        played.profiler,
        target.card.text,
        answer=Said(player=target.player or ""),
        icon=target.card.icon,
        ratings=tuple(zip((phrase.text for phrase in played.phrases), played.values, strict=False)),
        explanation=played.explanation,
        fate="won" if played.won else "lost" if played.lost else "unfinished",
        points=played.points,
        authors=_authors(room, [target.card, *played.phrases]),
        # The sooner the table struck out the target, the less it saw it coming.
        surprise=1 - played.points / (len(played.characters) - 1) if played.lost else 0,
    )
    return _naming(moment, *played.neighbours)


def result(room: Room) -> Result | None:
    """Of a game that is over. Practice has none, nor has a game in which nothing was revealed."""
    match = room.match
    tallies = match.game.result(match.state) if match and not match.practice else None
    if match is None or tallies is None or not anything_revealed(room):
        return None
    view = match.game.view(match.state, None)
    made = Result(
        match.name,
        match.state.ring.seats,
        source=source_of_game(room),
        complete=tallies.complete,
        winners=tallies.winners,
        readings=tallies.readings,
    )
    if isinstance(view, profiler_view.View):
        made = replace(made, score=view.score, best=view.best_score, awards=view.awards)
    else:
        assert isinstance(view, caractere_view.View) and view.recap
        squares = {place.seat: place.square for place in view.recap.places}
        made = replace(made, squares=squares, awards=view.recap.awards)
        if view.team:
            made = replace(made, score=view.team.score, best=view.team.possible)
    own = [match.state.pack.cards[one] for one in match.state.pack.own if one in match.state.pack.cards]
    quoted = {}
    for award in made.awards:
        texts = [claim.params.get("card") for claim in award.claims]
        if authors := _authors(room, (card for card in own if card.text in texts)):
            quoted[award.code] = authors
    return replace(made, quoted=quoted).not_quoting("")
