"""Getting in: the password, a key that is already here, the name, and a name that a room already knows."""

from collections.abc import Callable
from functools import partial

from engine.room.claims import Claim
from tui.model.figures import Logo
from tui.model.flow import Flow
from tui.model.page import Choice, Entry, Page, numbered
from tui.pages.settings import language


def logo(flow: Flow) -> list[Logo]:
    return [Logo(flow.t("tagline"))]


def password(flow: Flow) -> Page:
    t = flow.t
    entry = Entry("password", flow.link.give_password, t("door.come_in"), masked=True, aside=language(flow))
    return Page("password", t("title"), t("door.password"), figures=logo(flow), entry=entry)


def duplicate(flow: Flow) -> Page:
    t, resolve = flow.t, flow.link.resolve_duplicate
    choices = [
        Choice(name, t(f"door.{name}"), partial(resolve, move_here=move), t(f"door.{name}_detail"), main=move)
        for name, move in (("move_here", True), ("someone_else", False))
    ]
    prompt = t("door.duplicate", name=flow.update.name)
    return Page("duplicate", t("title"), prompt, figures=logo(flow), choices=numbered(choices))


def name(flow: Flow) -> Page:
    t, update = flow.t, flow.update
    label = t("door.join_room", code=update.wants) if update.wants else t("door.come_in")
    entry = Entry("name", flow.link.give_name, label, exact=True, aside=language(flow))
    hint = "" if update.local or update.keyed else t("door.or_rejoin")
    return Page("name", t("title"), t("door.name"), hint, figures=logo(flow), entry=entry)


def rename(flow: Flow) -> Page:
    t = flow.t

    async def submit(text: str) -> None:
        await flow.link.give_name(text)
        flow.dialogs.clear()

    entry = Entry("rename", submit, t("key.confirm"), exact=True)
    return Page("rename", t("menu.rename"), t("door.name"), entry=entry)


def code_entry(flow: Flow, entry_id: str, submit: Callable[[str], object]) -> Entry:
    return Entry(entry_id, submit, flow.t("door.come_in"), exact=True)


def _rejoin(flow: Flow) -> Page:
    t = flow.t
    return Page(
        "rejoin", t("claim.code"), t("claim.code_prompt"), entry=code_entry(flow, "rejoin", flow.link.join)
    )


def claim(flow: Flow, claim: Claim) -> Page:
    t, link = flow.t, flow.link
    choices = [Choice("other_name", t("claim.other_name"), flow.open(rename))]
    if not claim.bot:
        choices.append(Choice("code", t("claim.code"), flow.open(_rejoin)))
    if claim.may_knock:
        choices.append(Choice("knock", t("claim.knock"), link.knock))
    if claim.may_take and claim.abandons_game:
        abandon = flow.confirming(t("claim.abandon_sure"), t("claim.abandon_yes"), link.take_name_back)
        choices.append(Choice("abandon", t("claim.abandon"), abandon))
    elif claim.may_take:
        choices.append(Choice("take", t("claim.take"), link.take_name_back))
    return Page(
        f"claim:{claim.may_knock}",
        t("room_code", code=claim.code),
        t("claim.bot" if claim.bot else "claim.prompt", name=claim.name),
        choices=numbered(choices),
        back=link.go_home,
    )


def knocking(flow: Flow, claim: Claim) -> Page:
    t = flow.t
    prompt = t("claim.knocking", name=claim.name)
    return Page("knocking", t("room_code", code=claim.code), prompt, back=flow.link.go_home)
