"""What the scrapbook adds to the lobby, to a reveal and to a recap."""

from functools import partial

from engine.room.view import RoomView
from engine.scrapbook.entries import Moment
from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.pages.game import GameContext
from tui.pages.games import GAME_PAGES
from tui.pages.posts import by_hand
from tui.pages.scrapbook import moments, paging, results, sharing
from tui.pages.scrapbook.front import front
from tui.pages.scrapbook.keeping import keep_choice

_SUGGESTED = 3


def add_to(flow: Flow, room: RoomView, page: Page) -> None:
    if page.id.startswith("review"):
        return
    if room.stage != "playing":
        notices = [*moments.news(flow, main=room.stage == "lobby"), *results.nearly_full(flow)]
        # In front, since the last main command is the one that stands out.
        page.commands[:0] = notices
    elif page.table.reveal and (source := flow.link.scrapbook.on_show()):
        page.commands += keep_choice(flow, source)


def after_a_game(flow: Flow) -> list[Choice]:
    words = flow.words
    turns = Choice("turns", words("scrapbook.turns"), flow.open(partial(_turns, place=paging.Place())))
    return [
        *[turns] * flow.link.scrapbook.has_turns(),
        Choice("share", words("key.share"), flow.open(_share)),
        Choice("scrapbook", words("part.scrapbook").lower(), flow.open(front)),
    ]


def _best(turns: list[tuple[Moment, Moment | None]]) -> list[Moment]:
    return sorted((fit for _, fit in turns if fit), key=lambda moment: -moment.merit)[:_SUGGESTED]


def _turns(flow: Flow, place: paging.Place) -> Page | None:
    """The best three come first, and then all the rest in the order of play."""
    words, link = flow.words, flow.link.scrapbook
    turns = link.turns()
    best = [moment.source for moment in _best(turns)]
    ordered = sorted(
        enumerate((moment for moment, _ in turns), 1),
        key=lambda turn: best.index(turn[1].source) if turn[1].source in best else _SUGGESTED,
    )
    shown, ways = paging.read(flow, place, lambda skip, most: ordered[skip : skip + most])
    choices = []
    for number, moment in shown:
        note = words("scrapbook.round" if moment.game == "profiler" else "scrapbook.turn", number=number)
        if moment.source in best:
            note = words("scrapbook.suggested", turn=note)
        if link.keeping(moment.source) == "kept":
            note = f"{note}, {words('scrapbook.kept')}"
        opening = flow.open(partial(_turn, source=moment.source))
        choices.append(moments.choice(flow, f"turn:{number}", moment, opening, note))
    title = words("scrapbook.turns_title")
    return Page(f"turns:{place.page}", title, choices=numbered(choices), commands=ways) if turns else None


def _to_share(flow: Flow, source: str) -> Moment | None:
    return next((fit for moment, fit in flow.link.scrapbook.turns() if moment.source == source), None)


def _summary(flow: Flow, room: RoomView) -> list[str]:
    return GAME_PAGES[room.game_name].summary(GameContext(flow, room, room.game))


def _turn(flow: Flow, source: str) -> Page | None:
    words, room = flow.words, flow.update.room
    found = next((turn for turn in flow.link.scrapbook.turns() if turn[0].source == source), None)
    if room is None or found is None:
        return None
    moment, fit = found
    page = Page(f"turn:{source}", words("scrapbook.turns_title"), figures=moments.figures(flow, moment))
    if fit is None:
        page.status = words("refusal.scrapbook.not_to_be_kept")
        return page
    share = sharing.of(partial(_to_share, source=source), _summary(flow, room)[0])
    page.commands = [
        *([] if room.practice else keep_choice(flow, source)),
        Choice("share_moment", words("key.share"), flow.open(share)),
    ]
    return page


def _share(flow: Flow) -> Page | None:
    words, room, link = flow.words, flow.update.room, flow.link.scrapbook
    if room is None or room.stage != "over":
        return None
    lines, turns = _summary(flow, room), link.turns()
    kept = [fit for _, fit in turns if fit and link.keeping(fit.source) == "kept"]
    offered = list({moment.source: moment for moment in (*kept, *_best(turns))}.values())[: paging.PER_PAGE]
    choices = numbered(
        moments.choice(
            flow,
            f"quote:{moment.source}",
            moment,
            flow.open(sharing.of(partial(_to_share, source=moment.source), lines[0])),
        )
        for moment in offered
    )
    return Page(
        "share",
        words("over.share_title"),
        words("scrapbook.which_to_quote") if choices else "",
        text=lines,
        choices=choices,
        commands=[*sharing.copying(flow, lines), *by_hand.posting(flow, lines, way_in=False)],
    )
