"""What a shared screen says in place of the chat, where the players read why the game has moved on."""

from collections.abc import Collection, Iterator
from itertools import islice, takewhile

from engine.actions import Event, SeatId
from tui.model.figures import Figure, Notes, Quote
from tui.model.flow import Flow
from tui.model.link import ChatLine

_LINES = 2
_OF_THE_ROOM = ("room.timed_out", "room.skipped", "room.last_call")


def _since(flow: Flow, codes: Collection[str]) -> Iterator[ChatLine]:
    """The latest first, back to the last of these events."""
    lines = reversed(flow.update.chat if flow.update.shared_screen else ())
    return takewhile(lambda line: isinstance(line.said, str) or line.said.code not in codes, lines)


def news(flow: Flow, told: tuple[str, ...], until: tuple[str, ...]) -> list[Figure]:
    """Events whose codes start as in `told`. Each stays up `until` play has reached one of those."""
    events = (
        line.said
        for line in _since(flow, (*until, "room.started"))
        if isinstance(line.said, Event) and line.said.code.startswith((*told, *_OF_THE_ROOM))
    )
    lines = [flow.words.event(event) for event in islice(events, _LINES)]
    return [Notes("", (" ".join(reversed(lines)),))] if lines else []


def last_words(flow: Flow, speakers: Collection[SeatId], since: str) -> list[Figure]:
    """What each of these players last typed after this event, in the order in which they did."""
    quotes: dict[SeatId, Figure] = {}
    for line in _since(flow, (since,)):
        if line.seat and line.seat in speakers and line.seat not in quotes:
            person = flow.presenter.person(line.seat)
            text = line.said if isinstance(line.said, str) else flow.words.event(line.said)
            quotes[line.seat] = Quote(person, text, person.name)
    return list(reversed(quotes.values()))
