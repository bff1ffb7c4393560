"""A room's page: the lobby or the game's own page, with what the room adds to it."""

from functools import partial
from typing import Any

from engine.actions import SeatId, Who
from engine.room.commands import Verb
from engine.room.view import RoomView
from tui.model.flow import Flow
from tui.model.link import REACTIONS
from tui.model.page import Choice, Page
from tui.pages import menu, players
from tui.pages.game import GameContext
from tui.pages.games import GAME_PAGES
from tui.pages.help import help_command
from tui.pages.history import history
from tui.pages.lobby import lobby

NEARLY_UP = 30
_REACTION_KEYS = dict(zip(REACTIONS, "hwbo", strict=True))


def room_page(flow: Flow, room: RoomView) -> Page:
    t = flow.t
    scene: GameContext[Any] = GameContext(flow, room, room.game)
    if room.stage == "lobby":
        page = lobby(flow, room)
    elif room.stage == "over":
        page = _recap(scene)
    else:
        page = _playing(scene)
    page.at_table = True
    if Verb.SIT in room.may:
        page.commands.insert(
            0, Choice("s" if room.stage == "playing" else "j", t("key.sit"), flow.command(Verb.SIT))
        )
    if Verb.RETURN in room.may:
        _instead(page, "away", t("table.away"))
        page.default = Choice("", t("key.return"), flow.command(Verb.RETURN))
    for knock in flow.update.knocks[:1]:
        page.status = t("knock.status", who=Who(knock.seat))
        page.commands.insert(0, Choice("l", t("key.let_in"), flow.open(partial(players.knock, knock=knock))))
    page.commands += [help_command(flow), Choice("m", t("key.menu"), flow.open(menu.menu))]
    return page


def _instead(page: Page, reason: str, prompt: str) -> None:
    """The table stays in view, but the game's question gives way to the room's."""
    page.id, page.prompt, page.status = f"{page.id}:{reason}", prompt, ""
    page.choices, page.default, page.entry, page.scale, page.reveal = (), None, None, False, False


def _playing(scene: GameContext[Any]) -> Page:
    flow, room, t = scene.flow, scene.room, scene.t
    page = GAME_PAGES[room.game_name].page(scene)
    page.urgent = any(prompt.needed for prompt in room.prompts)
    me = room.member(room.you)
    if me and me.role != "player":
        page.status = t("table.watching" if me.role == "spectator" else "table.next")
    if room.too_few_players:
        _short(scene, page)
    elif room.paused:
        _instead(page, "paused", t("table.paused"))
    elif flow.update.curtain:
        _curtain(scene, page, flow.update.curtain)
    elif room.one_table and any(prompt.secret for prompt in room.prompts):
        page.status = f"{page.status} {t('table.others_back')}".strip()
    for verb, key in ((Verb.RESUME, "p"), (Verb.SKIP, "k"), (Verb.EXTEND, "x")):
        # More time is offered once it is nearly up. The menu has it all along.
        if verb in room.may and (verb is not Verb.EXTEND or (room.seconds_left or 0) <= NEARLY_UP):
            page.commands.append(Choice(key, t(f"key.{verb.name.lower()}"), flow.command(verb)))
    if page.reveal and room.may_speak and not room.local:
        page.reactions = [
            Choice(key, t(f"reaction.{name}"), partial(flow.link.react, name))
            for name, key in _REACTION_KEYS.items()
        ]
        page.commands += page.reactions
    return page


def _short(scene: GameContext[Any], page: Page) -> None:
    flow, room, t = scene.flow, scene.room, scene.t
    decides = Verb.FILL in room.may
    advice = "short_sit" if Verb.SIT in room.may else "short" if decides else "short_wait"
    _instead(page, f"short:{decides}", t(f"table.{advice}", needs=room.min_seats))
    if decides:
        page.commands += [
            Choice("b", t("key.fill"), flow.command(Verb.FILL)),
            Choice("e", t("key.end"), menu.ending(flow)),
        ]


def _curtain(scene: GameContext[Any], page: Page, seat: SeatId) -> None:
    t, who = scene.t, Who(seat)
    _instead(page, f"curtain:{seat}", t("table.look_away", who=who))
    # Two different keys lift it, so no held or doubled key can. No game gives y a meaning.
    page.choices = [
        Choice(
            "y", t("table.only_me", who=who), scene.flow.link.lift_curtain, confirm=t("table.show", who=who)
        )
    ]
    page.choices_label = t("table.only_me", who=who)


def _recap(scene: GameContext[Any]) -> Page:
    flow, room, t = scene.flow, scene.room, scene.t
    page = GAME_PAGES[room.game_name].recap(scene)
    if Verb.REMATCH in room.may:
        page.prompt = t("over.host")
        page.commands += [
            Choice("r", t("key.rematch"), flow.command(Verb.REMATCH)),
            Choice("n", t("key.lobby"), flow.command(Verb.CLOSE)),
        ]
    else:
        page.prompt = t("over.wait", who=Who(room.controller))
    page.tall = True
    page.commands += [
        Choice("c", t("key.share"), flow.open(_share)),
        Choice("h", t("key.history"), flow.open(history)),
    ]
    return page


def _share(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None or room.stage != "over":
        return None
    lines = GAME_PAGES[room.game_name].summary(GameContext(flow, room, room.game))
    commands = [] if flow.plain else [Choice("c", t("over.copy"), partial(flow.copy, "\n".join(lines)))]
    return Page("share", t("over.share_title"), text=lines, commands=commands)
