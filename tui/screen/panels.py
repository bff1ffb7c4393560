"""The two panels beside every game: who is at the table, and the chat."""

from functools import lru_cache

from engine.room.view import MemberView, RoomView
from tui.languages.words import Words
from tui.model.flow import Flow
from tui.model.page import Badge, Page
from tui.pages import chat
from tui.pages.standing import colour_of, standing
from tui.screen import footer
from tui.screen.lines import BLANK, Block, Line, apart, beside, box, cut, fit, line, paragraph, width_of, wrap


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
        # Without room for more words, the mark says the rest.
        short = "bot" if member.bot else "you" if member.id == room.you and not room.local else ""
        note = f" {t(f'standing.{short}')}" if short else ""
    role = "dim" if member.away else f"name{colour_of(room, member.id)}"
    name = line(cut(member.name, space - len(note)), role)
    return apart(start + name + line(note, "dim"), badge.after, width)


def _watchers(room: RoomView) -> list[MemberView]:
    return [member for member in room.members if member.role == "spectator" and not member.away]


def players(flow: Flow, room: RoomView, page: Page, width: int, height: int) -> Block:
    t, listed, watchers = flow.t, _listed(room), _watchers(room)
    rows = height - 2
    title, foot = line(t("table.title"), "bold"), page.legend
    if len(listed) + len(watchers) <= rows:
        listed += watchers
    elif watchers:
        title += line(f" {t('table.watchers', count=len(watchers))}", "dim")
    if len(listed) <= rows:
        inside = [_player(t, room, page, member, width - 4) for member in listed]
    else:
        half = (width - 6) // 2
        cells = [_player(t, room, page, member, half) for member in listed]
        cells += [fit(BLANK, half)] * (len(cells) % 2)
        count = len(cells) // 2
        inside = beside(cells[:count], [line("  ")] * count, cells[count:])
    return box(tuple(inside), width, height, title, foot)


def seats_shown(room: RoomView) -> int:
    return len(_listed(room))


def chat_rows(flow: Flow, room: RoomView, width: int, count: int, *, whole: bool = False) -> list[Line]:
    """The last `count` rows. If `whole`, they start where a line of chat does."""
    t = flow.t
    rows: list[Line] = []
    for one in reversed(flow.update.chat):
        if len(rows) >= count:
            break
        role = "" if one.seat is None else f"name{colour_of(room, one.seat)}"
        more = _chat_line(chat.speaker(t, room, one), role, chat.said(t, one), width)
        if whole and len(rows) + len(more) > count:
            return rows or [*more[: count - 1], fit(more[count - 1] + line("…"), width)]
        rows[:0] = more
    return rows[-count:]


@lru_cache(maxsize=1024)
def _chat_line(speaker: str, role: str, text: str, width: int) -> Block:
    if not speaker:
        return tuple(paragraph(text, width, "dim", line("· ", "dim")))
    # Indented after its first row, so that no text can pass for another player's line.
    first, *more = wrap(f"{speaker}: {text}", width - 2)
    end = len(speaker) + 1
    return (line(first[:end], role) + line(first[end:]), *(line(f"  {row}") for row in more))


def chat_box(
    flow: Flow, room: RoomView, page: Page, width: int, height: int, *, focused: bool, back: int
) -> tuple[Block, int]:
    """The box, and how far back it could in fact be scrolled."""
    t, count = flow.t, height - 2
    rows = chat_rows(flow, room, width - 4, count + back)
    title = line(t("table.log" if room.local else "table.chat"), "accent" if focused else "bold")
    foot = BLANK if focused else footer.reactions(page, width - 4)
    if not room.may_speak and not room.local:
        foot = line(t("table.silent"), "warn")
    drawn = box(tuple(rows[:count]), width, height, title, foot, "accent" if focused else "border")
    return drawn, max(0, len(rows) - count)
