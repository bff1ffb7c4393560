"""The bottom of the screen: the keys that work now, or the line being typed."""

from rich.cells import cell_len

from tui.editor import Editor
from tui.model.page import Page
from tui.screen.keyboard import Keyboard
from tui.screen.lines import Line, Span, apart, flowed, line, width_of


def _hint(name: str, label: str, key: str) -> Line:
    return (Span(name, "key", key), Span(f" {label}", "", key))


def reactions(page: Page, width: int) -> Line:
    """Without their exclamation marks where those don't fit."""
    worded = flowed([_hint(one.key, one.label, one.key) for one in page.reactions], width, 1)
    bare = flowed([_hint(one.key, one.label.rstrip(" !"), one.key) for one in page.reactions], width, 1)
    return next(iter(worded if len(worded) == 1 else bare), ())


def field(editor: Editor, width: int, *, masked: bool = False, focused: bool = True) -> Line:
    """The text around the cursor, which never blinks: that would repaint every screen all evening."""
    text = "•" * len(editor.text) if masked else editor.text
    before, under, after = text[: editor.at], text[editor.at : editor.at + 1] or " ", text[editor.at + 1 :]
    before = before[-2 * width :]
    while before and cell_len(before + under) > width:
        before = before[1:]
    return (Span(before), Span(under, "cursor" if focused else ""), Span(after[:width]))


def chat_line(keyboard: Keyboard, width: int) -> Line:
    t = keyboard.flow.t
    urgent = keyboard.page().urgent
    start = line(f" {t('table.say')} ", "accent")
    leave = Span(
        f"{t('key.escape')} {t('key.to_play' if urgent else 'key.back')} ",
        "warn" if urgent else "dim",
        "escape",
    )
    keys: Line = (Span(f" {t('key.enter')} {t('key.send')} · ", "dim"), leave)
    if width_of(start + keys) + cell_len(keyboard.chat.text) + 2 > width:
        keys = ()
    return apart(start + field(keyboard.chat, width - width_of(start + keys) - 1), keys, width)


def hints(keyboard: Keyboard, page: Page, width: int) -> list[Line]:
    t = keyboard.flow.t
    enter, escape = t("key.enter"), t("key.escape")
    chosen = keyboard.chosen(page)
    items = []
    if page.entry and keyboard.typing_in(page):
        items.append(_hint(enter, t("key.confirm"), "enter"))
        if page.entry.aside:
            items.append(_hint("Tab", page.entry.aside.label, "tab"))
        if page.back or page.at_table:
            items.append(_hint(escape, t("key.back" if page.back else "key.other_keys"), "escape"))
        else:
            items.append(_hint("Ctrl+C", t("key.quit"), ""))
    elif chosen and chosen.confirm:
        items += [_hint(enter, t("key.confirm"), "enter"), _hint(escape, t("key.cancel"), "escape")]
    else:
        if page.entry:
            items.append(_hint(enter, t("key.type"), "enter"))
        if page.choices:
            items.append(_hint(_range(page), page.choices_label or t("key.choose"), ""))
        if chosen or page.default:
            items.append(
                _hint(enter, page.default.label if page.default and not chosen else t("key.confirm"), "enter")
            )
        own = [one for one in page.commands if one.key not in "?m" and one not in page.reactions]
        items += [_hint(one.key, one.label, one.key) for one in own]
        if page.at_table and not keyboard.flow.update.local:
            items.append(_hint("t", t("key.chat"), "t"))
        items += [_hint(one.key, one.label, one.key) for one in page.commands if one.key in "?m"]
        if page.back:
            items.append(_hint(escape, t("key.back"), "escape"))
    return [line(" ") + row for row in flowed(items, width - 1)]


def _range(page: Page) -> str:
    first, last = page.choices[0].key, page.choices[-1].key
    if page.scale:
        return "←→"
    if first == last:
        return first
    if not first.isdigit() or not last.isdigit() or int(last) > 10:
        return "↑↓"
    return f"{first}-9,0" if last == "10" else f"{first}-{last}"
