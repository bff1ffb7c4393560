"""A person's devices, and their private ways back in."""

from collections.abc import Callable
from functools import partial

from engine.actions import SeatId, Who
from tui.model.figures import Invitation, Way
from tui.model.flow import Flow
from tui.model.link import DeviceEntry, HeldSeat
from tui.model.page import Act, Choice, Page, numbered
from tui.pages.invitation import copying, known


def choices(flow: Flow) -> list[Choice]:
    words, update = flow.words, flow.update
    if update.borrowed:
        label = words("devices.give_back")
        return [
            Choice(
                "sign_out", label, flow.confirming(words("devices.give_back_sure"), label, flow.link.sign_out)
            )
        ]
    linking = _for_whom(flow, "devices.link", lambda seat: partial(_start_linking, flow, seat))
    rejoining = _for_whom(flow, "menu.rejoin_code", lambda seat: flow.open(partial(_rejoin_code, seat=seat)))
    offers = (
        (update.keyed or update.held, Choice("link_device", words("devices.link"), linking)),
        (update.keyed, Choice("devices", words("devices.title"), flow.open(_devices))),
        (update.keyed, Choice("way_back", words("way_back.title"), flow.open(_way_back))),
        (update.held, Choice("rejoin_code", words("menu.rejoin_code"), rejoining)),
    )
    return [choice for offered, choice in offers if offered]


def _for_whom(flow: Flow, title: str, act: Callable[[SeatId], Act]) -> Act:
    """On a shared device, it first asks."""
    held = flow.update.held
    if len(held) < 2:
        return act(held[0].seat if held else "")

    def ask(flow: Flow) -> Page:
        people = flow.presenter.people(one.seat for one in flow.update.held)
        names = (Choice(f"whose:{one.id}", one.name, act(one.id), person=one) for one in people)
        return Page("whose_code", flow.words(title), flow.words("invite.whose"), choices=numbered(names))

    return flow.open(ask)


def _private(flow: Flow, code: str, note: str) -> tuple[Invitation, list[Choice]]:
    words, (web_address, command) = flow.words, flow.link.addresses()
    # After the #, the code is never part of a request, so no proxy logs it.
    link = f"{web_address}/{code.partition('-')[0]}#{code}" if web_address else ""
    ways = [
        Way(words("invite.move_browser"), link),
        Way(words("invite.terminal"), command),
        Way(words("invite.move_code"), code),
    ]
    return Invitation(known(ways), link, note, qr_first=True), copying(flow, link or code, words("over.copy"))


async def _start_linking(flow: Flow, seat: SeatId) -> None:
    await flow.link.make_link(seat or None)
    flow.dialogs.append(partial(_linking, seat=seat))


def _linking(flow: Flow, seat: SeatId) -> Page | None:
    words, code = flow.words, flow.update.link_code
    if seat and _held(flow, seat) is None:
        return _moved(flow, seat)
    if not code:
        again = Choice("link_device", words("devices.link_again"), partial(flow.link.make_link, seat or None))
        return Page("link_spent", words("devices.link"), text=[words("devices.link_spent")], commands=[again])
    figure, commands = _private(flow, code, words("devices.link_note"))
    title = words("invite.move_title", who=Who(seat)) if flow.update.shared_device else words("devices.link")
    return Page(f"linking:{code}", title, figures=[figure], commands=commands)


def _held(flow: Flow, seat: SeatId) -> HeldSeat | None:
    return next((held for held in flow.update.held if held.seat == seat), None)


def _moved(flow: Flow, seat: SeatId) -> Page | None:
    """The page under it would show another's rejoin code, with whoever has moved still looking."""
    words = flow.words
    if not flow.update.held:
        return None
    go_on = Choice("continue", words("key.continue"), flow.dialogs.clear)
    return Page(
        "moved", words("menu.title"), words("room.own_device", who=Who(seat)), default=go_on, back=go_on.act
    )


def _rejoin_code(flow: Flow, seat: SeatId) -> Page | None:
    words, update, held = flow.words, flow.update, _held(flow, seat)
    if held is None:
        return _moved(flow, seat)
    code, renew = held.rejoin_code, partial(flow.link.new_rejoin_code, seat)
    ways = [
        Way(words("invite.browser"), update.link),
        Way(words("invite.terminal"), update.invitation),
        Way(words("invite.rejoin"), code),
    ]
    text = "invite.rejoin_unknown" if not code else "invite.keyed" if update.keyed else "invite.keyless"
    asking = flow.confirming(words("invite.new_code_sure"), words("invite.new_code"), renew, closes_all=False)
    return Page(
        f"rejoin_code:{code}",
        words("menu.rejoin_code"),
        text=[words(text)],
        figures=[Invitation(known(ways))],
        commands=[
            Choice("new_rejoin_code", words("invite.new_code"), asking),
            *(copying(flow, code, words("over.copy")) if code else []),
        ],
    )


def _devices(flow: Flow) -> Page:
    words, entries = flow.words, flow.link.devices()
    only_way_in = sum(not entry.only_in for entry in entries) == 1 and flow.update.way_back_state != "kept"

    def row(entry: DeviceEntry) -> Choice:
        sure = (
            "devices.sure_seat" if entry.only_in else "devices.sure_last" if only_way_in else "devices.sure"
        )
        act = partial(flow.link.sign_out, entry.id)
        asking = flow.confirming(words(sure), words("devices.sign_out"), act, closes_all=False)
        return Choice(
            f"device:{entry.id}",
            words(f"devices.kind.{entry.kind or 'unknown'}"),
            asking,
            _about(flow, entry),
        )

    return Page(
        "devices", words("devices.title"), words("devices.prompt"), choices=numbered(map(row, entries))
    )


def _about(flow: Flow, entry: DeviceEntry) -> str:
    words = flow.words
    used = (
        words("devices.used", count=entry.days_unused) if entry.days_unused else words("devices.used_today")
    )
    notes = (
        words("devices.this") if entry.this else used,
        words("devices.borrowed") if entry.borrowed else "",
        words("devices.only_in", room=entry.only_in) if entry.only_in else "",
    )
    return " · ".join(filter(None, notes))


def offer_way_back(flow: Flow) -> list[Choice]:
    """Until it has been taken or turned down."""
    update = flow.update
    if update.local or update.borrowed or not update.keyed or update.way_back_state:
        return []
    return [Choice("way_back", flow.words("way_back.offer"), flow.open(_way_back), icon="🔑")]


def _way_back(flow: Flow) -> Page:
    words, state = flow.words, flow.update.way_back_state

    async def make() -> None:
        code = await flow.link.new_way_back()
        # This page is gone if they lost their seat meanwhile, and the code must still be shown.
        flow.dialogs[-1:] = [partial(_new_way_back, code=code)]

    offers = [
        Choice(
            "yes",
            words("way_back.replace" if state == "kept" else "way_back.make"),
            make,
            main=state != "kept",
        )
    ]
    offers.append(
        Choice(
            "no",
            words("way_back.not_now" if not state else "key.cancel").capitalize(),
            flow.then_close(flow.link.decline_way_back),
        )
    )
    text = [words("way_back.about"), *([words("way_back.have_one")] if state == "kept" else [])]
    return Page("way_back", words("way_back.title"), text=text, choices=offers)


def _new_way_back(flow: Flow, code: str) -> Page:
    figure, commands = _private(flow, code, flow.words("way_back.note"))
    return Page(f"way_back:{code}", flow.words("way_back.title"), figures=[figure], commands=commands)
