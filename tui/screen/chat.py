"""The chat and the reactions at the table, and the line on which to say something."""

from collections.abc import Sequence
from functools import lru_cache

from tui.languages.words import Words
from tui.model.link import ChatLine
from tui.model.presenter import RoomPresenter, cached_per_room
from tui.model.talk import Cheer, Remark, Voice
from tui.screen.cells import text_width
from tui.screen.chips import chip, colour
from tui.screen.hints import Hint, drawn
from tui.screen.keyboard import Keyboard
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    Span,
    fit,
    joined,
    laid_on,
    line,
    paragraph,
    space,
    width_of,
    wrap,
)
from tui.screen.prompt import field

_CHEER_COLOURS = {"laugh": "accent", "wow": "person1", "bravo": "person4", "ouch": "person0"}
_ROOM_TO_TYPE = 12
_FELT = "on felt"


@lru_cache(maxsize=2048)
def _remark(remark: Remark, width: int) -> Block:
    if remark.person is None:
        return paragraph(remark.text, width, "soft", line("· ", "soft"))
    # Indented after its first row, so that no text can pass for another player's line.
    first, *more = wrap(f"{remark.speaker}: {remark.text}", width - 2)
    end = len(remark.speaker) + 1
    start = line(first[:end], f"bold {colour(remark.person)}") + line(first[end:])
    return (start, *(line(f"  {row}") for row in more))


def said(keyboard: Keyboard, width: int, height: int) -> Block:
    """Exactly this high, with the latest line at the bottom unless the chat is scrolled back."""
    if height <= 0:
        return []
    flow = keyboard.flow
    rows, keyboard.chat_scroll = _latest(
        flow.presenter, height, width, keyboard.chat_scroll, flow.update.chat
    )
    return rows


@cached_per_room
def _latest(
    presenter: RoomPresenter, height: int, width: int, back: int, chat: Sequence[ChatLine]
) -> tuple[Block, int]:
    """The rows, and how far back they could in fact be scrolled."""
    rows: list[Line] = []
    for remark in reversed(presenter.remarks(chat, height + back)):
        more = _remark(remark, width)
        if len(rows) + len(more) > height and not back:
            # Never the end of a line without its speaker.
            rows = rows or [*more[: height - 1], fit(more[height - 1] + line("…"), width)]
            break
        rows[:0] = more
    back = max(0, min(back, len(rows) - height))
    shown = rows[: len(rows) - back][-height:]
    return [*[BLANK] * (height - len(shown)), *shown], back


def cheering(cheers: Sequence[Cheer], width: int) -> Line:
    if not cheers:
        return BLANK

    def burst(cheer: Cheer, form: str) -> Line:
        text = form.format(cheer.label, cheer.count) if cheer.count > 1 else f" {cheer.label} "
        return line(text, f"bold on {_CHEER_COLOURS.get(cheer.reaction, 'accent')}")

    roomy = joined(burst(cheer, " {} ×{} ") for cheer in cheers)
    return roomy if width_of(roomy) <= width else joined(burst(cheer, "{}×{}") for cheer in cheers)


def rule(label: Line, width: int, role: str = "faint") -> Line:
    if not label:
        return line("─" * width, role)
    left = max(0, (width - width_of(label)) // 2 - 1)
    right = max(0, width - width_of(label) - left - 2)
    return line("─" * left, role) + space(left > 0) + label + space(1) + line("─" * right, role)


@lru_cache(maxsize=256)
def _around_the_text(
    language: str, ascii_only: bool, voice: Voice | None, shared_device: bool, width: int, typed: int
) -> tuple[Line, Line, int]:
    """What stands on either side of the typed text, and the columns between them."""
    words = Words(language, ascii_only)
    start = line(f" {words('table.say')} ", "bold accent")
    offered = [
        Hint(words("key.enter"), words("key.send"), "<enter>"),
        Hint(words("key.escape"), words("key.back"), "<escape>"),
    ]
    if voice and shared_device:
        start = chip(voice.speaker, width // 3) + start
        offered[:0] = [Hint(words("key.tab"), words("key.speaker"), "<tab>")] * bool(voice.others)
    keys = [drawn(hint, padded=False) for hint in offered]
    if voice and voice.silenced:
        keys[0] = line(voice.silenced, "bold bad")
    while keys and width_of(start + joined(keys, 2)) + typed > width:
        del keys[len(keys) // 2 if len(keys) > 2 or (voice and voice.others) else 0]
    end = joined(keys, 2) + space(1)
    left, right = width_of(start), width_of(end)
    return laid_on(start, left, "felt"), laid_on(end, right, "felt"), width - left - right


def chat_line(keyboard: Keyboard, width: int) -> Line:
    flow, chat = keyboard.flow, keyboard.chat
    update, typed = flow.update, max(_ROOM_TO_TYPE, text_width(chat.text) + 2)
    ordinary = len(update.held) == 1 and update.held[0].may_speak
    voice = None if ordinary else flow.voice()
    start, end, room = _around_the_text(
        flow.words.language, flow.words.ascii_only, voice, update.shared_device, width, typed
    )
    before, under, after = field(chat, room)
    spare = space(room - text_width(before.text + under.text + after.text), _FELT)
    return (*start, Span(before.text, _FELT), under, Span(after.text, _FELT), *spare, *end)
