"""The question, what to press for it, the line being typed, and any refusal."""

from collections.abc import Sequence
from functools import lru_cache

from tui.editor import Editor
from tui.model.page import Page
from tui.screen.cells import start_of, text_width
from tui.screen.hints import Hint, drawn
from tui.screen.keyboard import Keyboard
from tui.screen.lines import Block, Line, Span, fit, laid_on, line, paragraph, space, width_of, wrap

_WIDEST_FIELD = 84


def field(editor: Editor, width: int, *, masked: bool = False, focused: bool = True) -> Line:
    """The text around the cursor, which never blinks: that would repaint every screen all evening."""
    text = "•" * len(editor.text) if masked else editor.text
    before, under, after = text[: editor.at], text[editor.at : editor.at + 1] or " ", text[editor.at + 1 :]
    before = before[-2 * width :]
    while before and text_width(before + under) > width:
        before = before[1:]
    after = start_of(after, width - text_width(before + under))
    return (Span(before), Span(under, "on accent" if focused else ""), Span(after))


@lru_cache(maxsize=512)
def _question_rows(text: str, role: str, main_hints: tuple[Hint, ...], width: int) -> Block:
    rows = paragraph(text, width, role, line("▶ ", "bold accent")) if text else []
    for hint in main_hints:
        button = drawn(hint)
        if rows and width_of(rows[-1] + button) + 2 <= width:
            rows[-1] += space(2) + button
        else:
            rows += paragraph(hint.label, width, "bold", space(2) + button[:1] + space(1), hint.target)
    return rows


def _with_status(rows: Block, status: str, width: int) -> list[Line]:
    if not status:
        return list(rows)
    if rows and width_of(rows[-1]) + 3 + text_width(status) <= width:
        after_button = rows[-1][-1].role == "bold" and len(rows[-1]) > 2
        return [*rows[:-1], rows[-1] + line(f" · {status}" if after_button else f" {status}", "soft")]
    return [*rows, *paragraph(status, width, "soft", space(2))]


def prompt(keyboard: Keyboard, page: Page, main_hints: Sequence[Hint], width: int) -> list[Line]:
    flow, chosen = keyboard.flow, keyboard.chosen(page)
    text, status = (chosen.confirm, "") if chosen and chosen.confirm else (page.prompt, page.status)
    role = "bold accent" if page.turn.urgent or not page.table.shown else "bold"
    if page.entry is None:
        rows = _with_status(_question_rows(text, role, tuple(main_hints), width), status, width)
    else:
        draft = keyboard.draft(page.entry)
        size = min(width, _WIDEST_FIELD) - 2
        typed = field(draft, size - 4, masked=page.entry.masked, focused=keyboard.typing_in(page) is draft)
        box = space(2) + laid_on(line(" > ", "soft") + typed, size, "felt")
        below = _with_status(_question_rows("", role, tuple(main_hints), width), status, width)
        rows = [*_question_rows(text, role, (), width), box, *below]
    if flow.message:
        sign, ink = ("✓ ", "bold good") if flow.message == flow.good_news else ("! ", "bold bad")
        rows += paragraph(flow.message, width, ink, line(sign, ink))
    return rows


def tip(text: str, width: int) -> list[Line]:
    rows = wrap(text, width - 4) if text else ()
    return [
        laid_on(fit(line(" ★" * (not at), "accent"), 3) + line(row), width, "felt")
        for at, row in enumerate(rows)
    ]
