"""The two panels beside every game: who is at the table, and the chat."""

from engine.room.view import MemberView, RoomView
from tui import chat
from tui.flow import Flow
from tui.lines import BLANK, Block, Line, apart, beside, box, cut, fit, line, paragraph, width_of, wrap
from tui.page import Badge, Page
from tui.standing import colour_of, standing
from tui.words import Words


def _listed(room: RoomView) -> list[MemberView]:
    return [member for member in room.members if member.role != "spectator"]


def _player(t: Words, room: RoomView, page: Page, member: MemberView, width: int) -> Line:
    badge = page.badge(member.id) if page.badge else Badge()
    if member.away:
        mark = line("z", "dim")
    elif not member.online:
        mark = line("!", "bad")
    else:
        mark = line("…", "warn") if member.id in room.awaited else badge.mark or line(" ")
    start = mark + line(" ") + badge.before
    space = width - width_of(start + badge.after)
    facts = standing(t, room, member)
    note = " " + ", ".join(facts) if facts else ""
    if len(note) + width_of(line(member.name)) > space:
        # Without room for words, the mark says the rest. A bot is always called one.
        note = f" {t('standing.bot')}" if member.bot else ""
    role = "dim" if member.away else f"name{colour_of(room, member.id)}"
    name = line(cut(member.name, space - len(note)), role)
    return apart(start + name + line(note, "dim"), badge.after, width)


def _watchers(t: Words, room: RoomView) -> list[MemberView]:
    return [member for member in room.members if member.role == "spectator" and not member.away]


def players(flow: Flow, room: RoomView, page: Page, width: int, height: int) -> Block:
    t, listed, watchers = flow.t, _listed(room), _watchers(flow.t, room)
    rows = height - 2
    foot = BLANK
    if len(listed) + len(watchers) <= rows:
        listed += watchers
    elif watchers:
        foot = line(t("table.watchers", count=len(watchers)), "dim")
    if len(listed) <= rows:
        inside = [_player(t, room, page, member, width - 4) for member in listed]
    else:
        half = (width - 5) // 2
        cells = [_player(t, room, page, member, half) for member in listed]
        cells += [fit(BLANK, half)] * (len(cells) % 2)
        count = len(cells) // 2
        inside = beside(cells[:count], [line(" ")] * count, cells[count:])
    return box(tuple(inside), width, height, line(t("table.title"), "bold"), foot)


def seats_shown(room: RoomView) -> int:
    return len(_listed(room))


def chat_rows(flow: Flow, room: RoomView, width: int, count: int) -> list[Line]:
    """The last `count` rows."""
    t = flow.t
    rows: list[Line] = []
    for one in reversed(flow.update.chat):
        if len(rows) >= count:
            break
        text = chat.said(t, one)
        if one.seat is None:
            rows[:0] = paragraph(text, width, "dim", line("· ", "dim"))
            continue
        # Indented after its first row, so that no text can pass for another player's line.
        name = f"{chat.speaker(t, room, one)}:"
        first, *more = wrap(f"{name} {text}", width - 2)
        head = line(first[: len(name)], f"name{colour_of(room, one.seat)}") + line(first[len(name) :])
        rows[:0] = [head, *(line(f"  {row}") for row in more)]
    return rows[-count:]


def chat_box(
    flow: Flow, room: RoomView, width: int, height: int, *, focused: bool, back: int
) -> tuple[Block, int]:
    """The box, and how far back it could in fact be scrolled."""
    t, count = flow.t, height - 2
    rows = chat_rows(flow, room, width - 4, count + back)
    title = line(t("table.log" if room.local else "table.chat"), "accent" if focused else "bold")
    foot = BLANK if room.may_speak or room.local else line(t("table.silent"), "warn")
    drawn = box(tuple(rows[:count]), width, height, title, foot, "accent" if focused else "border")
    return drawn, max(0, len(rows) - count)
