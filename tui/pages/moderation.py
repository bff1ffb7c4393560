"""When someone spoils a room: muting and reporting them, and what the host can do afterwards."""

from functools import partial

from engine.actions import SeatId, Who
from engine.room.commands import Command, Verb
from engine.room.view import RoomView
from tui.languages.words import everyone
from tui.model.flow import Flow
from tui.model.moderation import Reportable
from tui.model.page import Choice, Page, numbered
from tui.pages.icons import with_icons


def from_operator(flow: Flow) -> list[str]:
    """For home."""
    if flow.update.local:
        return []
    notice, contact = flow.link.moderation.notice(), flow.link.moderation.contact()
    return [*filter(None, [notice, contact and flow.words("moderation.contact", contact=contact)])]


def about(flow: Flow, room: RoomView, seat: SeatId) -> list[Choice]:
    """What anyone can do about another person."""
    words, link = flow.words, flow.link.moderation
    if room.local or any(held.seat == seat for held in flow.update.held):
        return []
    if seat in link.muted():
        mute = Choice("mute", words("moderation.unmute"), partial(link.mute, seat, muted=False))
    else:
        muting = partial(link.mute, seat, muted=True)
        mute = Choice("mute", words("moderation.mute"), muting, words("moderation.mute_detail"))
    return [mute, Choice("report", words("moderation.report"), flow.open(partial(_report, seat=seat)))]


def _report(flow: Flow, seat: SeatId) -> Page | None:
    words, room = flow.words, flow.update.room
    if room is None or not room.names.get(seat):
        return None
    choices = numbered(
        Choice(
            f"reportable:{what.kind}:{what.id}",
            what.text,
            flow.open(partial(_send_report, what=what)),
            words(f"moderation.kind.{what.kind}"),
        )
        for what in flow.link.moderation.reportable(seat)
    )
    prompt = words("moderation.report_prompt", who=Who(seat))
    # More lines make another page, so that a key meant for the last list lands on none of these.
    return Page(f"report:{seat}:{len(choices)}", words("moderation.report"), prompt, choices=choices)


def _send_report(flow: Flow, what: Reportable) -> Page:
    words = flow.words

    async def send() -> None:
        await flow.link.moderation.report(what)
        flow.show_only()
        flow.reassure(words("moderation.reported"))

    text = [
        words("moderation.quoted", who=Who(what.author), text=what.text),
        words("moderation.report_sends"),
    ]
    choices = [
        Choice("yes", words("moderation.report_yes"), send, main=True),
        Choice("no", words("key.cancel").capitalize(), flow.close),
    ]
    return Page(f"send_report:{what.kind}:{what.id}", words("moderation.report"), text=text, choices=choices)


def keep_out(flow: Flow, seat: SeatId) -> Choice:
    words, label = flow.words, flow.words("players.keep_out")

    async def then_offer() -> None:
        await flow.link.send(Command(Verb.KEEP_OUT, seat))
        flow.show_only(partial(_writings, seat=seat))

    def asking(flow: Flow) -> Page:
        choices = [
            Choice("yes", label, then_offer, main=True),
            Choice("no", words("key.cancel").capitalize(), flow.close),
        ]
        text = [words("players.keep_out_sure", who=Who(seat))]
        return Page(f"keep_out:{seat}", words("sure"), text=text, choices=choices)

    return Choice("keep_out", label, flow.open(asking))


def _writings(flow: Flow, seat: SeatId) -> Page | None:
    words, room, link = flow.words, flow.update.room, flow.link.moderation
    if room is None or seat not in room.kept_out or not link.is_kept_out(seat):
        return None
    authors, cards = link.writings(seat)

    async def remove() -> None:
        await link.remove_writings(seat)
        flow.show_only()
        flow.reassure(words("moderation.writings_removed"))

    choices = [
        Choice("yes", words("moderation.writings_yes"), remove),
        Choice("no", words("moderation.writings_no"), flow.close),
    ]
    text = [words("moderation.writings_text", who=everyone(authors), cards=cards)]
    prompt = words("moderation.writings_prompt")
    return Page(f"writings:{seat}", words.name(seat), prompt, text=text, choices=choices)


def departed_command(flow: Flow, room: RoomView) -> list[Choice]:
    if room.local or not flow.link.moderation.departed():
        return []
    return [Choice("departed", flow.words("moderation.departed"), flow.open(_departed))]


def _departed(flow: Flow) -> Page | None:
    """Leaving is no way to escape a report, or being kept out."""
    words = flow.words
    if flow.update.room is None or not (seats := flow.link.moderation.departed()):
        return None
    choices = (
        Choice(f"member:{seat}", words.name(seat), flow.open(partial(_one_who_left, seat=seat)))
        for seat in seats
    )
    return Page("departed", words("menu.players"), words("moderation.have_left"), choices=numbered(choices))


def _one_who_left(flow: Flow, seat: SeatId) -> Page | None:
    words, room, link = flow.words, flow.update.room, flow.link.moderation
    if room is None or seat not in link.departed():
        return None
    choices = about(flow, room, seat)
    if Verb.KEEP_OUT in room.may and link.is_kept_out(seat):
        offer = flow.open(partial(_writings, seat=seat))
        choices.append(Choice("remove", words("moderation.writings"), offer))
    elif Verb.KEEP_OUT in room.may:
        choices.append(keep_out(flow, seat))
    return Page(f"departed:{seat}", words.name(seat), choices=with_icons(choices))


def for_the_host(flow: Flow, room: RoomView) -> list[Choice]:
    """For the room's menu."""
    words, link = flow.words, flow.link.moderation
    if Verb.KEEP_OUT not in room.may:
        return []
    label = words("moderation.replace_code")
    posts_stop = words("moderation.posts_stop") if flow.link.posts.view().on else ""
    sure = f"{words('moderation.replace_code_sure')} {posts_stop}".strip()
    replacing = flow.confirming(sure, label, link.replace_code)
    choices = [Choice("replace_code", label, replacing)]
    if link.guarded():
        opening = flow.then_close(link.open_door, every=True)
        detail = words("moderation.open_door_detail")
        choices.insert(0, Choice("open_door", words("moderation.open_door"), opening, detail))
    return choices
