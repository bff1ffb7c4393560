"""A room's page: the lobby or the game's own page, with what the room adds to it."""

from dataclasses import replace
from functools import partial
from typing import Any

from engine.actions import SeatId, Who
from engine.room.commands import Verb
from engine.room.view import RoomView
from tui.languages.words import everyone
from tui.model.figures import Lesson
from tui.model.flow import Flow
from tui.model.link import REACTIONS
from tui.model.page import Choice, Page
from tui.model.presenter import RoomPresenter, cached_per_room
from tui.model.talk import REACTION_ICONS
from tui.pages import devices, invitation, knocks, menu, players, settings
from tui.pages.game import GameContext
from tui.pages.games import GAME_PAGES
from tui.pages.help import help_command
from tui.pages.lobby import lobby
from tui.pages.posts import setup as posts
from tui.pages.scrapbook import at_table, review


def room_page(flow: Flow, room: RoomView) -> Page:
    words = flow.words
    context: GameContext[Any] = GameContext(flow, room, room.game)
    if room.stage == "lobby":
        page = review.together(flow) or lobby(flow, room)
    else:
        page = _recap(context) if room.stage == "over" else _playing(context)
    page.table.shown = True
    if flow.update.shared_screen:
        return _on_shared_screen(flow, page)
    if _may_sit(room):
        sit = "sit" if room.stage == "playing" else "sit_next"
        page.commands.insert(0, Choice(sit, words("key.sit"), flow.command(Verb.SIT), main=True))
    me = room.member(room.you)
    if (
        Verb.RETURN in room.may
        and room.stage == "playing"
        and not room.too_few_players
        and me
        and not me.away
    ):
        # Someone else at this device has stepped out, which mustn't keep the others from playing.
        away = [
            one.id
            for one in room.members
            if one.away and any(one.id == held.seat for held in flow.update.held)
        ]
        page.commands.append(
            Choice("is_back", words("key.is_back", who=everyone(away)), flow.command(Verb.RETURN))
        )
    elif Verb.RETURN in room.may:
        _instead(page, "away", words(_while_away(room)))
        page.default = Choice("return", words("key.return"), flow.command(Verb.RETURN))
    knocks.add_to(flow, page)
    if room.stage != "playing" and (room.lasting or room.host == room.you) and not room.only_practice:
        # The alert goes in front, since the last main command is the one that stands out.
        page.commands[:0] = posts.alert(flow)
        page.commands += [] if page.id.startswith("review") else devices.offer_way_back(flow)
    if page.table.reveal and not room.local and any(held.may_speak for held in flow.update.held):
        page.table.reactions = [
            Choice(name, words(f"reaction.{name}"), partial(flow.link.react, name), icon=REACTION_ICONS[name])
            for name in REACTIONS
        ]
    at_table.add_to(flow, room, page)
    _add_lesson(context, page)
    page.commands += [help_command(flow), Choice("menu", words("key.menu"), flow.open(menu.menu))]
    return page


def _while_away(room: RoomView) -> str:
    if room.stage != "playing":
        return "table.away_between"
    return (
        "table.away_stopped" if room.too_few_players else "table.away_paused" if room.paused else "table.away"
    )


def _on_shared_screen(flow: Flow, page: Page) -> Page:
    """Nothing to play with: only what concerns the screen itself, behind its menu."""
    page.choices, page.default, page.entry = (), None, None
    page.commands = [Choice("menu", flow.words("key.menu"), flow.open(_screen_menu))]
    return page


def _screen_menu(flow: Flow) -> Page:
    words, hiding = flow.words, invitation.hide_code(flow)
    choices = [
        replace(hiding, act=flow.then_close(hiding.act)),
        Choice("preferences", words("menu.settings"), flow.open(settings.preferences)),
        Choice("home", words("screens.stop"), flow.link.go_home),
    ]
    return Page("menu", words("screens.title"), choices=choices)


def _add_lesson(context: GameContext[Any], page: Page) -> None:
    flow, room, words = context.flow, context.room, context.words
    game, me = GAME_PAGES[room.game_name], room.member(room.you)
    if (
        room.stage == "over"
        or room.practice
        or page.id.startswith("review")
        or game.lesson_name(room) in flow.update.learned
    ):
        return
    step = game.lesson_step(context) if room.stage == "playing" else None
    if room.stage == "playing" and step is None and me and me.role == "player":
        return
    page.teaching.lesson = _lesson(context.presenter, step, game.lesson(room), game.lesson_icons)
    learned = partial(flow.link.mark_learned, game.lesson_name(room))
    page.teaching.put_lesson_away = Choice("put_lesson_away", words("key.got_it"), learned)


@cached_per_room
def _lesson(presenter: RoomPresenter, step: int | None, key: str, icons: tuple[str, ...]) -> Lesson:
    return Lesson(
        presenter.words(f"{key}.title"), tuple(presenter.words.paragraphs(f"{key}.steps")), icons, step
    )


def _instead(page: Page, reason: str, prompt: str) -> None:
    """The table stays in view, but the game's question gives way to the room's."""
    page.id, page.prompt, page.status, page.teaching.tip = f"{page.id}:{reason}", prompt, "", ""
    page.choices, page.default, page.entry, page.scale, page.table.reveal = (), None, None, False, False


def _playing(context: GameContext[Any]) -> Page:
    flow, room, words = context.flow, context.room, context.words
    page = GAME_PAGES[room.game_name].page(context)
    page.turn.urgent = any(prompt.needed for prompt in room.prompts)
    me = room.member(room.you)
    if me and me.role != "player":
        standing = "next" if me.role == "next" else "watching" if _may_sit(room) else "full"
        too_late = standing != "full" and not room.newcomer_plays
        page.status = words(f"table.{standing}_too_late" if too_late else f"table.{standing}")
    if room.too_few_players:
        _too_few_players(context, page)
    elif room.paused:
        _instead(page, "paused", words("table.paused"))
    elif flow.update.curtain:
        _curtain(context, page, flow.update.curtain)
    elif flow.update.shared_device and (secret := next((one for one in room.prompts if one.secret), None)):
        page.turn.secret = True
        if len(context.so_far(secret)) + 1 >= len(secret.parts):
            page.status = f"{page.status} {words('table.others_back')}".strip()
    page.commands += _passing_on(context, page)
    for verb in (Verb.RESUME, Verb.SKIP, Verb.EXTEND):
        # More time is offered once it is nearly up. The menu has it all along.
        if verb in room.may and (verb is not Verb.EXTEND or flow.nearly_up):
            name = verb.name.lower()
            page.commands.append(
                Choice(name, words(f"key.{name}"), flow.command(verb), main=verb is Verb.RESUME)
            )
    return page


def _passing_on(context: GameContext[Any], page: Page) -> list[Choice]:
    """On a shared device, the way to the next person who has something to answer or change."""
    flow, room = context.flow, context.room
    seats = [
        held.seat
        for held in flow.update.held
        if held.secret_due or held.seat == room.you or (held.may_answer and not room.one_table)
    ]
    # While a secret shows, the device stays with its owner.
    if page.turn.secret or len(seats) < 2 or room.you not in seats:
        return []
    following = seats[(seats.index(room.you) + 1) % len(seats)]
    return [
        Choice(
            "pass_to", flow.words("key.pass_to", who=Who(following)), partial(flow.link.pass_to, following)
        )
    ]


def _may_sit(room: RoomView) -> bool:
    return Verb.SIT in room.may and room.seat_free


def _too_few_players(context: GameContext[Any], page: Page) -> None:
    flow, room, words = context.flow, context.room, context.words
    decides = Verb.FILL in room.may
    advice = "short_sit" if _may_sit(room) else "short" if decides else "short_wait"
    _instead(page, f"short:{decides}", words(f"table.{advice}", needs=room.min_seats))
    if away := [member.id for member in room.members if member.away and member.role == "player"]:
        page.status = words("table.waits_for", who=everyone(away))
    if decides:
        page.commands += [
            Choice("fill", words("key.fill"), flow.command(Verb.FILL), main=True),
            Choice("end", words("key.end"), menu.ending(flow)),
        ]


def _curtain(context: GameContext[Any], page: Page, seat: SeatId) -> None:
    words, who = context.words, Who(seat)
    if not context.flow.can_erase:
        _instead(page, "cannot_erase", players.cannot_erase(context.flow))
        return
    _instead(page, f"curtain:{seat}", words("table.look_away", who=who))
    due = next((prompt.kind for prompt in context.room.prompts if prompt.secret), "")
    page.status = words(f"table.due.{due}", who=who) if due else ""
    # It is chosen and then confirmed, so no held key or double tap can lift it.
    lift = Choice(
        "lift_curtain",
        words("table.only_me", who=who),
        context.flow.link.lift_curtain,
        confirm=words("table.show", who=who),
        confirm_label=words("key.show"),
        main=True,
        person=context.presenter.person(seat),
    )
    page.turn.curtain, page.choices, page.choices_label = True, [lift], lift.label


def _recap(context: GameContext[Any]) -> Page:
    flow, room, words = context.flow, context.room, context.words
    page = GAME_PAGES[room.game_name].recap(context)
    page.table.reveal = True
    if Verb.REMATCH in room.may:
        page.commands[:0] = [
            Choice("rematch", words("key.rematch"), flow.command(Verb.REMATCH), main=True),
            Choice("lobby", words("key.lobby"), flow.command(Verb.CLOSE), main=True),
        ]
        page.prompt = words("over.practice" if room.practice else "over.host")
    else:
        page.prompt = words("over.wait", who=Who(room.controller))
    if room.left_out:
        page.status = words(
            "lobby.left_out", who=everyone(room.left_out), count=len(room.left_out), seats=room.max_seats
        )
    page.commands += at_table.after_a_game(flow)
    return page
