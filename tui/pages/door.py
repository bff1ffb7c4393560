"""Getting in: the password, a key that is already here, the name, and a room's door."""

from collections.abc import Callable
from functools import partial

from engine.room.claims import Claim
from tui.model.figures import Invitation, Logo, Way
from tui.model.flow import Flow
from tui.model.link import Keeping
from tui.model.page import Act, Choice, Entry, Page, numbered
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
    if flow.medium.name == "screen" and not update.local:
        hint = f"{hint} {words('door.screen_reader')}".strip()
    return Page("name", words("title"), words("door.name"), hint, figures=logo(flow), entry=entry)


def rename(flow: Flow) -> Page:
    words = flow.words

    async def submit(text: str) -> None:
        stage = flow.update.stage
        await flow.link.give_name(text)
        elsewhere = stage in ("home", "room") and flow.link.count_rooms() > (stage == "room")
        flow.show_only(*[_rename_in_rooms] * (elsewhere and not flow.update.local))

    entry = Entry("rename", submit, words("key.confirm"), exact=True)
    return Page("rename", words("menu.rename"), words("door.name"), entry=entry)


def _rename_in_rooms(flow: Flow) -> Page:
    words = flow.words

    async def everywhere() -> None:
        refused = await flow.link.rename_in_rooms()
        flow.close()
        if refused:
            flow.message = words("profile.not_renamed", rooms=words.listed(refused))

    choices = [
        Choice("yes", words("profile.rename_yes"), everywhere, main=True),
        Choice("no", words("profile.rename_no"), flow.close),
    ]
    prompt = words("profile.rename_prompt", name=flow.update.name)
    return Page("rename_in_rooms", words("menu.rename"), prompt, choices=choices)


def linking(flow: Flow) -> Page:
    """A private code has been given on a device that could remember it."""
    words, offer = flow.words, flow.update.offer
    assert offer is not None
    reach, owned = "person" if offer.whole_person else "seat", "_owned" if offer.owner else ""

    def choice(keeping: Keeping, key: str) -> Choice:
        label, detail = (words(text, name=offer.name, owner=offer.owner) for text in (key, f"{key}_detail"))
        act: Act = partial(flow.link.accept_link, keeping)
        if offer.whole_person and offer.owner and keeping != "borrowed":
            sure = words(f"{key}_sure", name=offer.name, owner=offer.owner)
            if keeping == "both_mine" and offer.two_ways_back:
                sure += " " + words("linking.one_way_back")
            act = flow.confirming(sure, label, act)
        return Choice(keeping, label, act, detail)

    choices = [choice("mine", f"linking.{reach}{owned}")]
    if offer.whole_person and offer.owner:
        choices.insert(0, choice("both_mine", "linking.both"))
    if offer.has_seat:
        # On somebody else's device, the answer that costs them nothing comes first.
        first = offer.whole_person and offer.owner not in ("", offer.name)
        choices.insert(0 if first else len(choices), choice("borrowed", "linking.borrowed"))
    return Page(
        "linking",
        words("title"),
        words("linking.prompt", name=offer.name),
        text=[words("linking.owned", owner=offer.owner)] if offer.owner else [],
        choices=numbered(choices),
        back=flow.link.go_home,
    )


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
    if claim.newcomer:
        return _guarded_door(flow, claim)
    words, link = flow.words, flow.link
    choices = [Choice("other_name", words("claim.other_name"), flow.open(rename))]
    if not claim.bot:
        choices.append(Choice("code", words("claim.code"), flow.open(_rejoin)))
        choices.append(Choice("knock", words("claim.knock"), link.knock))
    if claim.may_take and claim.abandons_game:
        abandon = flow.confirming(
            words("claim.abandon_sure"), words("claim.abandon_yes"), link.take_name_back
        )
        choices.append(Choice("abandon", words("claim.abandon"), abandon))
    elif claim.may_take:
        choices.append(Choice("take", words("claim.take"), link.take_name_back))
    return Page(
        f"claim:{claim.may_take}",
        words("room_code", code=claim.code),
        words("claim.bot" if claim.bot else "claim.prompt", name=claim.name),
        choices=numbered(choices),
        back=link.go_home,
    )


def _guarded_door(flow: Flow, claim: Claim) -> Page:
    words, link = flow.words, flow.link
    if claim.guarded:
        way_in = Choice("knock", words("moderation.knock", name=claim.name), link.knock, main=True)
    else:
        entering = partial(link.give_name, claim.name)
        way_in = Choice("come_in", words("door.come_in").capitalize(), entering, main=True)
    return Page(
        f"guarded:{claim.guarded}",
        words("room_code", code=claim.code),
        words("moderation.door_guarded" if claim.guarded else "moderation.door_open"),
        choices=numbered([way_in, Choice("code", words("moderation.have_code"), flow.open(_rejoin))]),
        back=link.go_home,
    )


def knocking(flow: Flow, claim: Claim) -> Page:
    words, update = flow.words, flow.update
    waits = "moderation.knock_waits" if claim.newcomer else "claim.waits"
    text = [words(waits if update.keyed else "claim.waits_keyless")]
    return Page(
        "knocking",
        words("room_code", code=claim.code),
        words("claim.knocking", name=claim.name, number=update.knock),
        "" if claim.anyone_in else words("claim.nobody_in"),
        text=text,
        figures=[Invitation((Way(words("invite.rejoin"), update.knock_code),))] if update.knock_code else [],
        commands=[Choice("withdraw", words("claim.withdraw"), flow.link.withdraw_knock)],
        back=flow.link.go_home,
    )
