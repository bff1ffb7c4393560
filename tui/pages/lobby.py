"""The lobby: the invitation, the settings, and the start."""

from functools import partial

from engine.actions import Who
from engine.game import Option
from engine.room.commands import Verb
from engine.room.view import RoomView
from tui.model.flow import Flow
from tui.model.page import Choice, Look, Page, Picture, numbered
from tui.pages import cards, players
from tui.pages.history import history
from tui.pages.settings import following
from tui.screen.choices import choice_list
from tui.screen.lines import Block, box, first_that_fits, line, paragraph, spaced


def setting(flow: Flow, option: Option, value: str) -> Choice:
    t = flow.t
    key = f"setting.{option.name}"
    label = t("labelled", label=t(f"{key}.label"), value=t(f"{key}.{value}"))
    change = flow.command(Verb.SET, name=option.name, value=following(option.values, value))
    return Choice("", label, change, t(f"{key}.{value}_detail"))


def lobby(flow: Flow, room: RoomView) -> Page:
    t = flow.t
    steers = Verb.SET in room.may
    chosen = sum(deck.chosen for deck in room.decks)
    first = t.name(room.first) if room.first else t("lobby.first_random")
    settings = numbered(
        [
            *(setting(flow, option, value) for option, value in room.settings),
            Choice(
                "",
                t("lobby.decks", chosen=chosen, all=len(room.decks)),
                flow.open(cards.decks),
                t("lobby.own", count=room.own_card_count) if room.own_card_count else "",
            ),
            Choice(
                "",
                t("lobby.seats"),
                flow.open(players.players),
                t("labelled", label=t("lobby.first"), value=first),
            ),
        ]
    )
    commands = [Choice("s", t("key.start"), flow.command(Verb.START))] if Verb.START in room.may else []
    if Verb.ADD_PLAYER in room.may:
        commands.append(Choice("a", t("key.add_player"), flow.open(players.add_player)))
    if Verb.ADD_BOT in room.may:
        commands.append(Choice("b", t("key.add_bot"), flow.command(Verb.ADD_BOT)))
    commands.append(Choice("c", t("key.cards"), flow.open(cards.own_cards)))
    if room.history:
        commands.append(Choice("h", t("key.history"), flow.open(history)))
    picture = Picture(
        partial(_draw, flow, settings, steers),
        partial(_describe, flow, () if steers else settings),
        shows_choices=True,
    )
    return Page(
        f"lobby:{steers}",
        t("lobby.title"),
        _prompt(flow, room, steers),
        picture=picture,
        choices=settings if steers else (),
        choices_label=t("key.change"),
        commands=commands,
    )


def _prompt(flow: Flow, room: RoomView, steers: bool) -> str:
    t = flow.t
    game = t(f"{room.game_name}.name")
    missing = room.min_seats - sum(member.role == "player" for member in room.members)
    me = room.member(room.you)
    if missing > 0:
        advice = t("lobby.add_local" if room.local else "lobby.add" if steers else "lobby.invite")
        return f"{t('lobby.missing', count=missing, game=game)} {advice}"
    if Verb.START in room.may:
        return t("lobby.start", game=game)
    watching = t("lobby.watching") if me and me.role == "spectator" else ""
    return f"{t('lobby.wait', who=Who(room.controller), game=game)} {watching}".strip()


def _describe(flow: Flow, settings: list[Choice] | tuple[()]) -> list[str]:
    t, update = flow.t, flow.update
    lines = [] if update.local else [t("labelled", label=t("invite.label"), value=update.invitation)]
    if update.rejoin_code and not update.keyed:
        lines.append(f"{t('invite.rejoin')} {update.rejoin_code}")
    return lines + [f"{one.label}. {one.detail}" for one in settings]


def _invitation(flow: Flow, width: int) -> Block:
    t, update = flow.t, flow.update
    if update.local:
        return []
    rows = paragraph(update.invitation, width - 4, "accent")
    locked = line(t("invite.locked"), "warn") if update.room and update.room.locked else ()
    return box(tuple(rows), width, len(rows) + 2, line(t("invite.label"), "bold"), locked)


def _rejoin_code(flow: Flow, width: int) -> Block:
    """Well away from the invitation, so that nobody copies both."""
    update = flow.update
    if update.keyed or not update.rejoin_code:
        return []
    return paragraph(f"{flow.t('invite.rejoin')} {update.rejoin_code}", width, "dim", line(" "))


def _draw(flow: Flow, settings: list[Choice], steers: bool, look: Look) -> Block:
    invitation = _invitation(flow, look.width)
    bare = [Choice(one.key, one.label, one.act) for one in settings]
    lists = (choice_list(rows, look.cursor, look.width, keys=steers) for rows in (settings, bare))
    return first_that_fits(
        (spaced([invitation, rows, _rejoin_code(flow, look.width)], look.height) for rows in lists),
        look.height,
    )
