"""The ways into a room, for friends and for a shared screen, and the private way back to a seat."""

from functools import partial

from engine.actions import SeatId, Who
from tui.model.figures import Figure, Invitation, Way
from tui.model.flow import Flow
from tui.model.link import HeldSeat
from tui.model.page import Choice, Page, numbered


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
    return [Invitation(_known(ways), update.link, note, qr_first)]


def _known(ways: list[Way]) -> tuple[Way, ...]:
    return tuple(way for way in ways if way.text)


def _copying(flow: Flow, text: str, label: str) -> list[Choice]:
    return [Choice("copy", label, partial(flow.copy, text))] if flow.medium.copies else []


def _copy_invitation(flow: Flow) -> list[Choice]:
    text = "\n".join(filter(None, (flow.update.link, flow.update.invitation)))
    return _copying(flow, text, flow.words("invite.copy"))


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
        commands=_copy_invitation(flow),
    )


def rejoin_code(flow: Flow) -> Page | None:
    """On a shared device, it first asks whose."""
    words, held = flow.words, flow.update.held
    if len(held) < 2:
        return _own_code(flow, held[0].seat) if held else None
    people = flow.presenter.people(one.seat for one in held)
    choices = (
        Choice(
            f"whose:{person.id}", person.name, flow.open(partial(_own_code, seat=person.id)), person=person
        )
        for person in people
    )
    return Page("whose_code", words("menu.rejoin_code"), words("invite.whose"), choices=numbered(choices))


def _held(flow: Flow, seat: SeatId) -> HeldSeat | None:
    return next((held for held in flow.update.held if held.seat == seat), None)


def _own_code(flow: Flow, seat: SeatId) -> Page | None:
    words, update, held = flow.words, flow.update, _held(flow, seat)
    if held is None:
        return _moved(flow, seat)
    code = held.rejoin_code
    ways = [
        Way(words("invite.label"), update.invitation),
        *([Way(words("invite.rejoin"), code)] if code else []),
    ]
    text = [
        words("invite.keyed" if update.keyed else "invite.keyless")
        if code
        else words("invite.rejoin_unknown")
    ]
    commands = [
        Choice(
            "new_rejoin_code",
            words("invite.new_code"),
            partial(flow.link.new_rejoin_code, seat),
            main=not code,
        ),
        Choice("move_seat", words("invite.move"), partial(_start_moving, flow, seat)),
        *_copy_invitation(flow),
    ]
    figures = [Invitation(_known(ways))]
    return Page(
        f"invitation:{code}", words("menu.rejoin_code"), text=text, figures=figures, commands=commands
    )


async def _start_moving(flow: Flow, seat: SeatId) -> None:
    held = _held(flow, seat)
    if held and not held.rejoin_code:
        await flow.link.new_rejoin_code(seat)
    flow.dialogs.append(partial(_moving, seat=seat))


def _moving(flow: Flow, seat: SeatId) -> Page | None:
    words, update, held = flow.words, flow.update, _held(flow, seat)
    if held is None:
        return _moved(flow, seat)
    # After the #, the code is never part of a request, so no proxy logs it.
    link = f"{update.link}#{held.rejoin_code}" if update.link else ""
    ways = [Way(words("invite.move_browser"), link)] if link else []
    ways += [
        Way(words("invite.terminal"), update.invitation),
        Way(words("invite.move_code"), held.rejoin_code),
    ]
    return Page(
        f"moving:{held.rejoin_code}",
        words("invite.move_title", who=Who(seat)),
        figures=[Invitation(_known(ways), link, words("invite.private"), qr_first=True)],
        commands=_copying(flow, link or held.rejoin_code, words("over.copy")),
    )


def _moved(flow: Flow, seat: SeatId) -> Page | None:
    """The page under it would show another's rejoin code or secrets, with whoever has moved still looking."""
    words = flow.words
    if not flow.update.held:
        return None
    go_on = Choice("continue", words("key.continue"), flow.dialogs.clear)
    return Page(
        "moved", words("menu.title"), words("room.own_device", who=Who(seat)), default=go_on, back=go_on.act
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
    commands = _copying(flow, address, words("over.copy")) if address else []
    if any(held.seat == room.host for held in update.held):
        commands.append(hide_code(flow))
        if update.screens:
            commands.append(Choice("close_screens", words("screens.close"), flow.link.close_screens))
    figures = [Invitation((Way(words("screens.open"), address),))] if address else []
    return Page("screens", words("screens.title"), text=text, figures=figures, commands=commands)
