"""The ways into a room, for friends and for a shared screen, and the private way back to a seat."""

from functools import partial

from engine.actions import SeatId, Who
from tui.model.figures import Figure, Invitation, Way
from tui.model.flow import Flow
from tui.model.link import HeldSeat
from tui.model.page import Choice, Page, numbered


def ways_in(flow: Flow, *, qr_first: bool = False) -> list[Figure]:
    """Safe to show to anyone who may come in: no rejoin code is in it."""
    t, update = flow.t, flow.update
    if update.local or update.room is None or not update.invitation:
        return []
    ways = [Way(t("invite.label"), update.invitation)]
    if update.link:
        ways = [Way(t("invite.browser"), update.link), Way(t("invite.terminal"), update.invitation)]
    needs_code = bool(update.held) and not update.keyed and not qr_first
    note = t("invite.locked") if update.room.locked else t("invite.no_key") if needs_code else ""
    return [Invitation(tuple(ways), update.link, note, qr_first)]


def _copying(flow: Flow, text: str, label: str) -> list[Choice]:
    return [Choice("copy", label, partial(flow.copy, text))] if flow.medium.copies else []


def _copy_invitation(flow: Flow) -> list[Choice]:
    text = "\n".join(filter(None, (flow.update.link, flow.update.invitation)))
    return _copying(flow, text, flow.t("invite.copy"))


def invite(flow: Flow) -> Page | None:
    if flow.update.room is None:
        return None
    figures = ways_in(flow, qr_first=True)
    return Page("invite", flow.t("menu.invite"), figures=figures, commands=_copy_invitation(flow))


def rejoin_code(flow: Flow) -> Page | None:
    """On a shared device, it first asks whose."""
    t, held = flow.t, flow.update.held
    if len(held) < 2:
        return _own_code(flow, held[0].seat) if held else None
    people = flow.company.people(one.seat for one in held)
    choices = (
        Choice(
            f"whose:{person.id}", person.name, flow.open(partial(_own_code, seat=person.id)), person=person
        )
        for person in people
    )
    return Page("whose_code", t("menu.rejoin_code"), t("invite.whose"), choices=numbered(choices))


def _held(flow: Flow, seat: SeatId) -> HeldSeat | None:
    return next((held for held in flow.update.held if held.seat == seat), None)


def _own_code(flow: Flow, seat: SeatId) -> Page | None:
    t, update, held = flow.t, flow.update, _held(flow, seat)
    if held is None:
        return _moved(flow, seat)
    code = held.rejoin_code
    ways = [Way(t("invite.label"), update.invitation), *([Way(t("invite.rejoin"), code)] if code else [])]
    text = [t("invite.keyed" if update.keyed else "invite.keyless") if code else t("invite.rejoin_unknown")]
    commands = [
        Choice(
            "new_rejoin_code", t("invite.new_code"), partial(flow.link.new_rejoin_code, seat), main=not code
        ),
        Choice("move_seat", t("invite.move"), partial(_start_moving, flow, seat)),
        *_copy_invitation(flow),
    ]
    figures = [Invitation(tuple(ways))]
    return Page(f"invitation:{code}", t("menu.rejoin_code"), text=text, figures=figures, commands=commands)


async def _start_moving(flow: Flow, seat: SeatId) -> None:
    held = _held(flow, seat)
    if held and not held.rejoin_code:
        await flow.link.new_rejoin_code(seat)
    flow.dialogs.append(partial(_moving, seat=seat))


def _moving(flow: Flow, seat: SeatId) -> Page | None:
    t, update, held = flow.t, flow.update, _held(flow, seat)
    if held is None:
        return _moved(flow, seat)
    # After the #, the code is never part of a request, so no proxy logs it.
    link = f"{update.link}#{held.rejoin_code}" if update.link else ""
    ways = [Way(t("invite.move_browser"), link)] if link else []
    ways += [Way(t("invite.terminal"), update.invitation), Way(t("invite.move_code"), held.rejoin_code)]
    return Page(
        f"moving:{held.rejoin_code}",
        t("invite.move_title", who=Who(seat)),
        figures=[Invitation(tuple(ways), link, t("invite.private"), qr_first=True)],
        commands=_copying(flow, link or held.rejoin_code, t("over.copy")),
    )


def _moved(flow: Flow, seat: SeatId) -> Page | None:
    """The page under it would show another's rejoin code or secrets, with whoever has moved still looking."""
    t = flow.t
    if not flow.update.held:
        return None
    go_on = Choice("continue", t("key.continue"), flow.dialogs.clear)
    return Page("moved", t("menu.title"), t("room.own_device", who=Who(seat)), default=go_on, back=go_on.act)


def hide_code(flow: Flow) -> Choice:
    hidden = flow.update.code_hidden
    label = flow.t("screens.show_code" if hidden else "screens.hide_code")
    return Choice("hide_code", label, partial(flow.link.hide_code, hidden=not hidden))


def screens(flow: Flow) -> Page | None:
    t, update, room = flow.t, flow.update, flow.update.room
    if room is None:
        return None
    address = f"{update.link}/screen" if update.link else ""
    text = [t("screens.about"), t("screens.terminal", code=room.code)]
    text += [t("screens.count", count=update.screens)] if update.screens else []
    commands = _copying(flow, address, t("over.copy")) if address else []
    if any(held.seat == room.controller for held in update.held):
        commands.append(hide_code(flow))
        if update.screens:
            commands.append(Choice("close_screens", t("screens.close"), flow.link.close_screens))
    figures = [Invitation((Way(t("screens.open"), address),))] if address else []
    return Page("screens", t("screens.title"), text=text, figures=figures, commands=commands)
