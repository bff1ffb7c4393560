"""A line of chat in one reader's words."""

from engine.room.view import RoomView
from tui.languages.words import Words
from tui.model.link import ChatLine


def speaker(t: Words, room: RoomView, line: ChatLine) -> str:
    if line.seat is None:
        return ""
    member = room.member(line.seat)
    return f"{t.name(line.seat)} ({t('standing.bot')})" if member and member.bot else t.name(line.seat)


def said(t: Words, line: ChatLine) -> str:
    return line.said if isinstance(line.said, str) else t.event(line.said)
