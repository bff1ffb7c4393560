"""The ways into a room, for friends and for a shared screen."""

from functools import partial

from tui.model.figures import Figure, Invitation, Way
from tui.model.flow import Flow
from tui.model.page import Choice, Page
from tui.pages.posts import by_hand


def ways_in(flow: Flow, *, qr_first: bool = False) -> list[Figure]:
    """Safe to show to anyone who may come in: no rejoin code is in it."""
    words, update = flow.words, flow.update
    if update.local or update.room is None or not (update.invitation or update.link):
        return []
    ways = [Way(words("invite.label"), update.invitation)]
    if update.link:
        ways = [Way(words("invite.browser"), update.link), Way(words("invite.terminal"), update.invitation)]
    needs_code = bool(update.held) and not update.keyed and not qr_first
    note = words("invite.locked") if update.room.locked else words("invite.no_key") if needs_code else ""
    note = note if qr_first else f"{note} {_how_long(flow)}".strip()
    return [Invitation(known(ways), update.link, note, qr_first)]


def known(ways: list[Way]) -> tuple[Way, ...]:
    return tuple(way for way in ways if way.text)


def copying(flow: Flow, text: str, label: str) -> list[Choice]:
    return [Choice("copy", label, partial(flow.copy, text))] if flow.medium.copies else []


def _copy_invitation(flow: Flow) -> list[Choice]:
    text = "\n".join(filter(None, (flow.update.link, flow.update.invitation)))
    return copying(flow, text, flow.words("invite.copy"))


def _how_long(flow: Flow) -> str:
    room = flow.update.room
    if room and room.only_practice:
        return flow.words("invite.practice")
    return flow.words("invite.kept", count=flow.update.days_kept)


def invite(flow: Flow) -> Page | None:
    if flow.update.room is None:
        return None
    figures = ways_in(flow, qr_first=True)
    return Page(
        "invite",
        flow.words("menu.invite"),
        text=[_how_long(flow)],
        figures=figures,
        commands=[*_copy_invitation(flow), *by_hand.invitation(flow)],
    )


def hide_code(flow: Flow) -> Choice:
    hidden = flow.update.code_hidden
    label = flow.words("screens.show_code" if hidden else "screens.hide_code")
    return Choice("hide_code", label, partial(flow.link.hide_code, hidden=not hidden))


def screens(flow: Flow) -> Page | None:
    words, update, room = flow.words, flow.update, flow.update.room
    if room is None:
        return None
    address = f"{update.link}/screen" if update.link else ""
    text = [words("screens.about")]
    text += [words("screens.terminal", code=room.code)] if update.invitation else []
    text += [words("screens.count", count=update.screens)] if update.screens else []
    guarded = flow.link.moderation.guarded()
    text += [words("moderation.screens_guarded")] if guarded else []
    commands = copying(flow, address, words("over.copy")) if address else []
    if any(held.seat == room.host for held in update.held):
        if guarded:
            commands.append(
                Choice("open_door", words("moderation.open_door"), flow.link.moderation.open_door)
            )
        commands.append(hide_code(flow))
        if update.screens:
            commands.append(Choice("close_screens", words("screens.close"), flow.link.close_screens))
    figures = [Invitation((Way(words("screens.open"), address),))] if address else []
    return Page("screens", words("screens.title"), text=text, figures=figures, commands=commands)
