"""Getting in: the password, a key that is already here, the name, and a name that a room already knows."""

from collections.abc import Callable
from functools import partial

from engine.room.claims import Claim
from tui.model.figures import Logo
from tui.model.flow import Flow
from tui.model.page import Choice, Entry, Page, numbered
from tui.pages.settings import language


def logo(flow: Flow) -> list[Logo]:
    return [Logo(flow.words("tagline"))]


def password(flow: Flow) -> Page:
    words = flow.words
    entry = Entry(
        "password", flow.link.give_password, words("door.come_in"), masked=True, aside=language(flow)
    )
    return Page("password", words("title"), words("door.password"), figures=logo(flow), entry=entry)


def duplicate(flow: Flow) -> Page:
    words, resolve = flow.words, flow.link.resolve_duplicate
    choices = [
        Choice(
            name,
            words(f"door.{name}"),
            partial(resolve, move_here=move),
            words(f"door.{name}_detail"),
            main=move,
        )
        for name, move in (("move_here", True), ("someone_else", False))
    ]
    prompt = words("door.duplicate", name=flow.update.name)
    return Page("duplicate", words("title"), prompt, figures=logo(flow), choices=numbered(choices))


def name(flow: Flow) -> Page:
    words, update = flow.words, flow.update
    label = words("door.join_room", code=update.wants) if update.wants else words("door.come_in")
    entry = Entry("name", flow.link.give_name, label, exact=True, aside=language(flow))
    hint = "" if update.local or update.keyed else words("door.or_rejoin")
    return Page("name", words("title"), words("door.name"), hint, figures=logo(flow), entry=entry)


def rename(flow: Flow) -> Page:
    words = flow.words

    async def submit(text: str) -> None:
        await flow.link.give_name(text)
        flow.dialogs.clear()

    entry = Entry("rename", submit, words("key.confirm"), exact=True)
    return Page("rename", words("menu.rename"), words("door.name"), entry=entry)


def code_entry(flow: Flow, entry_id: str, submit: Callable[[str], object]) -> Entry:
    return Entry(entry_id, submit, flow.words("door.come_in"), exact=True)


def _rejoin(flow: Flow) -> Page:
    words = flow.words
    return Page(
        "rejoin",
        words("claim.code"),
        words("claim.code_prompt"),
        entry=code_entry(flow, "rejoin", flow.link.join),
    )


def claim(flow: Flow, claim: Claim) -> Page:
    words, link = flow.words, flow.link
    choices = [Choice("other_name", words("claim.other_name"), flow.open(rename))]
    if not claim.bot:
        choices.append(Choice("code", words("claim.code"), flow.open(_rejoin)))
    if claim.may_knock:
        choices.append(Choice("knock", words("claim.knock"), link.knock))
    if claim.may_take and claim.abandons_game:
        abandon = flow.confirming(
            words("claim.abandon_sure"), words("claim.abandon_yes"), link.take_name_back
        )
        choices.append(Choice("abandon", words("claim.abandon"), abandon))
    elif claim.may_take:
        choices.append(Choice("take", words("claim.take"), link.take_name_back))
    return Page(
        f"claim:{claim.may_knock}",
        words("room_code", code=claim.code),
        words("claim.bot" if claim.bot else "claim.prompt", name=claim.name),
        choices=numbered(choices),
        back=link.go_home,
    )


def knocking(flow: Flow, claim: Claim) -> Page:
    words = flow.words
    prompt = words("claim.knocking", name=claim.name)
    return Page("knocking", words("room_code", code=claim.code), prompt, back=flow.link.go_home)
