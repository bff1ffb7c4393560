"""What shows of a choice that no figure holds."""

from collections.abc import Mapping
from typing import NamedTuple

from tui.model.page import Page
from tui.model.people import Person
from tui.screen.chips import colour
from tui.screen.hints import lone_choice
from tui.screen.keyboard import waits_for_digits
from tui.screen.lines import Line, line


class Item(NamedTuple):
    id: str
    key: str
    label: str
    detail: str
    main: bool
    ticked: bool | None
    person: Person | None
    people: tuple[Person, ...]
    badge: str
    values: tuple[tuple[str, str, bool], ...]
    """Each one's id and label, and whether it is the present one."""
    tiles: tuple[str, ...]
    """Each value's detail, if they are to be shown as tiles."""

    def lead(self, cursor: str) -> Line:
        selected = self.id == cursor
        cap = line(f" {self.key} ", "bold on accent" if self.main or selected else "bold on key", self.id)
        return cap + line("▸" if selected else " ", "bold accent", self.id)

    def ink(self, cursor: str) -> str:
        if self.id == cursor:
            return "bold accent"
        if self.ticked is False and self.id.startswith("card:"):
            return "struck soft"
        return f"bold {colour(self.person)}" if self.person else "bold" if self.main else ""


def items(page: Page, keys: Mapping[str, str]) -> tuple[Item, ...]:
    listed = [] if lone_choice(page, keys) else page.listed_choices()
    two_digits = bool(listed) and waits_for_digits(page)

    def key_name(key: str) -> str:
        if two_digits:
            return key.rjust(2)
        return "0" if key == "10" else key if len(key) == 1 or page.scale else "·"

    return tuple(
        Item(
            choice.id,
            key_name(keys.get(choice.id, "·")),
            choice.label,
            choice.detail,
            choice.main,
            choice.ticked,
            choice.person,
            choice.people,
            choice.badge,
            tuple([(value.id, value.label, bool(value.ticked)) for value in choice.values]),
            tuple([value.detail for value in choice.values]) if choice.look == "tiles" else (),
        )
        for choice in listed
    )
