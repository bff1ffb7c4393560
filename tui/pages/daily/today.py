"""Which page of the daily card a player is on."""

from functools import partial

from engine.actions import SeatId, Who
from engine.daily.view import DailyView
from engine.room.view import RoomView
from tui.model.figures import Lesson
from tui.model.flow import Dialog, Flow
from tui.model.page import Choice, Page, numbered
from tui.pages import devices, knocks, players
from tui.pages.daily import playing, results, setup, sharing, times
from tui.pages.daily.visit import Context, Visit, hosts
from tui.pages.posts import setup as posts


def offered(room: RoomView) -> bool:
    """People at one terminal are never apart, and a practice is thrown away."""
    return not (room.local or room.only_practice)


def opens_on_arrival(flow: Flow) -> bool:
    """If a card waits, or they were cut off in the middle of a visit."""
    room, link = flow.update.room, flow.link.daily
    if room is None or not link.just_arrived() or room.stage == "playing":
        return False
    seats = (held.seat for held in flow.update.held)
    return any(
        playing.step(Context(flow, room, seat, link.view(seat), Visit(room.game_id))) for seat in seats
    )


def new_page(room: RoomView) -> Dialog:
    return partial(_today, visit=Visit(room.game_id))


def _called_to_the_table(room: RoomView, visit: Visit) -> bool:
    return room.stage == "playing" and room.game_id != visit.game_id


def _today(flow: Flow, visit: Visit) -> Page | None:
    room, held = flow.update.room, flow.update.held
    if room is None or not held or not offered(room) or _called_to_the_table(room, visit):
        return None
    visit.shared = visit.shared or flow.update.shared_device
    if visit.shared:
        view = flow.link.daily.view(None)
        page = _whose_go(flow, view)
    else:
        view = flow.link.daily.view(held[0].seat, visit.offered)
        context = Context(flow, room, held[0].seat, view, visit)
        if step := playing.step(context):
            return step
        page = results.results(context)
    if not view.on:
        return _switched_off(flow, room, page)
    if view.rests:
        page.prompt = flow.words(f"daily.rests.{view.rests}")
        waking = partial(flow.link.daily.turn_now, view.turned)
        page.commands.insert(0, Choice("start", flow.words("daily.wake"), waking, main=True))
    page.commands.append(Choice("daily_remind", flow.words("daily.remind"), partial(sharing.remind, flow)))
    # Someone who only comes for the daily card never sees the lobby.
    knocks.add_to(flow, page)
    page.commands += devices.offer_way_back(flow) + posts.alert(flow)
    if hosts(flow, room):
        page.commands.append(
            Choice("daily_settings", flow.words("daily.settings"), flow.open(setup.settings))
        )
    return page


def _switched_off(flow: Flow, room: RoomView, page: Page) -> Page:
    words = flow.words
    page.id = "daily:off"
    if not page.figures:
        page.figures = [
            Lesson(
                words("daily.lesson.title"), tuple(words.paragraphs("daily.lesson.steps")), ("☀️", "🔮", "🏁")
            )
        ]
    if hosts(flow, room):
        page.prompt = words("daily.off.host")
        page.status = words("daily.off.needs_server") if flow.link.daily.hosted_for_the_evening() else ""
        page.choices = numbered([*setup.schedule_choices(flow), *page.choices])
        page.commands.insert(0, setup.switch_on(flow))
    else:
        page.prompt = words("daily.off.member", who=Who(room.host))
    return page


def _whose_go(flow: Flow, view: DailyView) -> Page:
    """On a shared device each visit is behind the curtain, and only the room's score is outside it."""
    words, waiting = flow.words, flow.link.daily.waiting()
    page = Page("daily:whose", words("part.today"), figures=results.the_room(flow, view))
    page.status = times.next_turn(flow, view)
    if not flow.can_erase:
        page.prompt = players.cannot_erase(flow)
    elif view.turned:
        page.prompt = words("daily.ask.whose")
        page.choices = numbered(
            Choice(
                f"player:{person.id}",
                person.name,
                flow.open(partial(_curtain, seat=person.id)),
                words("daily.waits") if person.id in waiting else "",
                person=person,
            )
            for person in flow.presenter.people(held.seat for held in flow.update.held)
        )
    return page


def _curtain(flow: Flow, seat: SeatId) -> Page | None:
    if (room := flow.update.room) is None:
        return None

    def lift() -> None:
        # In place of the curtain, so that a browser's reload never comes back to what is behind it.
        flow.dialogs[-1] = partial(_behind_the_curtain, seat=seat, visit=Visit(room.game_id))

    words, who = flow.words, Who(seat)
    only_me = Choice(
        "lift_curtain",
        words("table.only_me", who=who),
        lift,
        confirm=words("table.show", who=who),
        confirm_label=words("key.show"),
        main=True,
        person=flow.presenter.person(seat),
    )
    page = Page(f"daily:curtain:{seat}", words("part.today"), words("table.look_away", who=who))
    page.choices, page.choices_label = [only_me], only_me.label
    page.turn.curtain = page.table.shown = True
    return page


def _behind_the_curtain(flow: Flow, seat: SeatId, visit: Visit) -> Page | None:
    words, room = flow.words, flow.update.room
    if (
        room is None
        or all(held.seat != seat for held in flow.update.held)
        or _called_to_the_table(room, visit)
    ):
        return None
    context = Context(flow, room, seat, flow.link.daily.view(seat, visit.offered), visit)
    page = playing.step(context)
    if page is None:
        page = results.results(context)
        page.default = Choice("done", words("daily.hand_on"), flow.close)
    page.title = words("labelled", label=words.name(seat), value=page.title)
    page.turn.secret = True
    return page
