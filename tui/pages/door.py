"""Getting in: the password, a key that is already here, the name, and a name that a room already knows."""

from functools import partial

from engine.room.claims import Claim
from tui.languages.words import LANGUAGES
from tui.model.flow import Flow
from tui.model.page import Choice, Entry, Page, numbered
from tui.pages.logo import logo


def _other_language(flow: Flow) -> Choice:
    languages = list(LANGUAGES)
    other = languages[(languages.index(flow.t.language) + 1) % len(languages)]
    return Choice("l", LANGUAGES[other], partial(flow.link.prefer, "language", other))


def password(flow: Flow) -> Page:
    t = flow.t
    entry = Entry("password", flow.link.give_password, masked=True, aside=_other_language(flow))
    return Page("password", t("title"), t("door.password"), picture=logo(t), entry=entry)


def duplicate(flow: Flow) -> Page:
    t, resolve = flow.t, flow.link.resolve_duplicate
    choices = [
        Choice("", t("door.move_here"), partial(resolve, move_here=True), t("door.move_here_detail")),
        Choice("", t("door.someone_else"), partial(resolve, move_here=False), t("door.someone_else_detail")),
    ]
    prompt = t("door.duplicate", name=flow.update.name)
    return Page("duplicate", t("title"), prompt, picture=logo(t), choices=numbered(choices))


def name(flow: Flow) -> Page:
    t = flow.t
    entry = Entry("name", flow.link.give_name, aside=_other_language(flow))
    hint = "" if flow.update.local or flow.update.keyed else t("door.or_rejoin")
    return Page("name", t("title"), t("door.name"), hint, picture=logo(t), entry=entry)


def rename(flow: Flow) -> Page:
    def submit(text: str) -> None:
        flow.link.give_name(text)
        flow.dialogs.clear()

    return Page("rename", flow.t("menu.rename"), flow.t("door.name"), entry=Entry("rename", submit))


def _rejoin(flow: Flow) -> Page:
    t = flow.t
    return Page("rejoin", t("claim.code"), t("claim.code_prompt"), entry=Entry("rejoin", flow.link.join))


def claim(flow: Flow, claim: Claim) -> Page:
    t, link = flow.t, flow.link
    choices = [Choice("1", t("claim.other_name"), flow.open(rename))]
    if not claim.bot:
        choices.append(Choice("2", t("claim.code"), flow.open(_rejoin)))
    if claim.may_knock:
        choices.append(Choice("3", t("claim.knock"), link.knock))
    if claim.may_take and claim.abandons_game:
        abandon = flow.confirming(t("claim.abandon_sure"), t("claim.abandon_yes"), link.take_name_back)
        choices.append(Choice("3", t("claim.abandon"), abandon))
    elif claim.may_take:
        choices.append(Choice("3", t("claim.take"), link.take_name_back))
    prompt = t("claim.bot" if claim.bot else "claim.prompt", name=claim.name)
    page_id = f"claim:{claim.may_knock}"
    return Page(page_id, t("room_code", code=claim.code), prompt, choices=choices, back=link.go_home)


def knocking(flow: Flow, claim: Claim) -> Page:
    t = flow.t
    return Page(
        "knocking",
        t("room_code", code=claim.code),
        t("claim.knocking", name=claim.name),
        back=flow.link.go_home,
    )
