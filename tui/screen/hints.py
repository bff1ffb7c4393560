"""The keys that work now: the main ones go by the prompt, and the rest at the foot."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tui.keys import CHAT
from tui.model.page import Choice, Entry, Page
from tui.screen.keyboard import Keyboard, waits_for_digits
from tui.screen.lines import Block, Line, cut, flowed, indented, line
from tui.screen.tabs import TAB_LOOKS

_LISTED_LAST = ("help", "menu")


class Hint(NamedTuple):
    key: str
    label: str
    target: str = ""
    """What a click on it does, as for a span."""
    main: bool = False
    reaction: bool = False


def drawn(hint: Hint, *, padded: bool = True) -> Line:
    key = f" {hint.key} " if padded else hint.key
    cap = line(key, "bold on accent" if hint.main else "bold on key", hint.target)
    return cap + line(f" {hint.label}", "bold" if hint.main else "soft", hint.target) if hint.label else cap


def lone_choice(page: Page, keys: Mapping[str, str]) -> Choice | None:
    """At the table, a single choice with a letter is a hint by the prompt, and no list."""
    lone = page.table.shown and len(page.choices) == 1 and page.choices[0].number is None
    return page.choices[0] if lone and page.choices[0].id in keys else None


def _range(page: Page, keyboard: Keyboard) -> str:
    keys = [keyboard.keys.get(choice.id, "") for choice in page.choices]
    numbers = [int(key) for key in keys if key.isdigit()]
    if page.scale:
        return "←→"
    if len(keys) == 1 and keys[0]:
        return "0" if keys == ["10"] else keys[0]
    if len(numbers) < 2:
        return "↑↓"
    first, last = min(numbers), max(numbers)
    return f"{first}-{last}" if last < 10 or waits_for_digits(page) else f"{first}-9,0"


def _while_typing(keyboard: Keyboard, page: Page, entry: Entry) -> Iterator[Hint]:
    words = keyboard.flow.words
    finish = None if keyboard.draft(entry).text.strip() else entry.finish
    yield Hint(words("key.enter"), finish.label if finish else entry.label, "<enter>", main=True)
    if entry.aside:
        yield Hint(words("key.tab"), entry.aside.label, "<tab>")
    if page.back or page.table.shown:
        yield Hint(words("key.escape"), words("key.back" if page.back else "key.other_keys"), "<escape>")
    else:
        yield Hint(words("key.interrupt"), words("key.quit"))


def _on_page(keyboard: Keyboard, page: Page) -> Iterator[Hint]:
    words, keys, chosen = keyboard.flow.words, keyboard.keys, keyboard.chosen(page)

    def of(choice: Choice) -> Hint:
        return Hint(keys.get(choice.id, ""), choice.label, choice.id, choice.main)

    if chosen and chosen.confirm:
        yield Hint(words("key.enter"), chosen.confirm_label or words("key.confirm"), "<enter>", main=True)
        yield Hint(words("key.escape"), words("key.cancel"), "<escape>")
        return
    if page.entry:
        yield Hint(words("key.enter"), words("key.type"), "<enter>", main=page.turn.urgent)
    if chosen and chosen.values:
        yield Hint("←→", words("key.change"))
    elif lone := lone_choice(page, keys):
        yield of(lone)._replace(main=page.turn.urgent or lone.main)
    elif page.choices:
        obvious = page.turn.urgent and not page.default and not chosen
        yield Hint(_range(page, keyboard), page.choices_label or words("key.choose"), main=obvious)
    if chosen and not chosen.values:
        yield Hint(
            words("key.enter"), page.choices_label or words("key.confirm"), "<enter>", main=page.table.shown
        )
    elif page.default and not chosen:
        yield Hint(words("key.enter"), page.default.label, "<enter>", main=True)
    yield from [of(one) for one in page.commands if one.id not in _LISTED_LAST and one.look not in TAB_LOOKS]
    for choice in page.table.reactions:
        yield Hint(keys.get(choice.id, ""), choice.label.strip("¡! \u00a0\u202f"), choice.id, reaction=True)
    if page.table.shown and keyboard.flow.has_chat:
        yield Hint(CHAT, words("key.chat"), f"<{CHAT}>")
    yield from [of(choice) for choice in page.commands if choice.id in _LISTED_LAST]
    if page.back:
        yield Hint(words("key.escape"), words("key.back"), "<escape>")


def hints(keyboard: Keyboard, page: Page) -> list[Hint]:
    if keyboard.in_chat(page):
        words = keyboard.flow.words
        return [Hint(words("key.escape"), words("key.to_play"), "<escape>", main=True)] * page.turn.urgent
    if page.entry and keyboard.typing_in(page):
        return list(_while_typing(keyboard, page, page.entry))
    return [hint for hint in _on_page(keyboard, page) if hint.key]


def _with_reactions_merged(listed: tuple[Hint, ...], react: str) -> list[Hint]:
    """With one hint for all the reactions."""
    reactions = [hint for hint in listed if hint.reaction]
    all_of_them = Hint(" ".join(hint.key for hint in reactions), react)
    return [all_of_them if hint.reaction else hint for hint in listed if hint not in reactions[1:]]


def _layouts(listed: tuple[Hint, ...], react: str, width: int, most_rows: int) -> Iterator[tuple[Block, int]]:
    """From the best to the worst, each with the rows that it may take."""

    def rows(shown: Iterable[Hint], gap: int, *, padded: bool = False) -> Block:
        return flowed([drawn(hint, padded=padded) for hint in shown], width, gap)

    for count in (1, 2):
        yield rows(listed, 2, padded=True), count
        yield rows(listed, 2), count
    brief = _with_reactions_merged(listed, react)
    yield rows(brief, 2), 2
    yield rows(brief, 1), 2
    yield rows(brief, 2), most_rows
    for size in (40, 16, 12, 9, 7, 5, 0):
        yield rows((hint._replace(label=cut(hint.label, size)) for hint in brief), 1), most_rows


@lru_cache(maxsize=256)
def footer(listed: tuple[Hint, ...], react: str, width: int, most_rows: int) -> Block:
    for rows, allowed in _layouts(listed, react, width - 2, most_rows):
        if len(rows) <= allowed:
            break
    return indented(rows[:most_rows], 1)
