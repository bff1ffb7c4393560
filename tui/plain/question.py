"""What a page asks, in words, and how much of it needs saying again."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from tui.keys import bindings
from tui.languages.words import Words
from tui.model.figures import Scales
from tui.model.page import Choice, Page

_NUMBERED = re.compile(r"(\d+)\. (.+?)(?:\. |\.?$)")


@dataclass(frozen=True, slots=True)
class Question:
    page_id: str = ""
    prompt: str = ""
    status: str = ""
    main: str = ""
    """How to give the commands that the page puts first."""
    choices: dict[str, str] = field(default_factory=dict)
    """Each one's line, by its key."""
    default: str = ""
    commands: tuple[str, ...] = ()
    wants_text: bool = False


def question_of(words: Words, page: Page) -> Question:
    keys, entry = bindings(page), page.entry
    offered = [*page.commands, *([entry.aside] if entry and entry.aside else []), *page.table.reactions]
    commands = [
        words("labelled", label=keys[one.id], value=_label(words, one))
        for one in offered
        if one.look != "tab"
    ]
    # The room's parts are typed by name.
    commands += [one.label.lower() for one in offered if one.look == "tab" and not one.ticked]
    default = page.default or (entry.finish if entry else None)
    # While a text is wanted, a bare letter would be taken for it.
    slash = "/" if entry else ""
    main = [
        words("plain.main", key=slash + keys[one.id], label=one.label.removesuffix("!").rstrip())
        for one in page.commands
        if one.main
    ]
    return Question(
        page.id,
        page.prompt,
        _rating(words, page) if page.scale else page.status,
        " ".join(main),
        {} if page.scale else {keys[one.id]: _line(words, keys[one.id], one) for one in page.choices},
        words("plain.default", label=default.label) if default else "",
        (*commands, *([words("plain.verb.back")] if page.back else [])),
        entry is not None,
    )


def _rating(words: Words, page: Page) -> str:
    """In place of eleven choices, the range and the phrase."""
    scales = (scale for figure in page.figures if isinstance(figure, Scales) for scale in figure.scales)
    return " ".join(words("plain.rate", phrase=scale.phrase) for scale in scales if scale.choices)


def _label(words: Words, command: Choice) -> str:
    """A command that is a setting goes by the value that it would move on to."""
    ticked = [bool(value.ticked) for value in command.values]
    return command.values[(ticked.index(True) + 1) % len(ticked)].label if ticked else command.label


def _line(words: Words, key: str, choice: Choice) -> str:
    label = words("labelled", label=choice.label, value=choice.value) if choice.values else choice.label
    tick = (
        "" if choice.ticked is None else f" ({words('plain.ticked' if choice.ticked else 'plain.unticked')})"
    )
    line = f"{key}. {label}{tick}"
    stop = "" if line.endswith((".", "?", "!", "…")) else "."
    return f"{line}{stop} {choice.detail}" if choice.detail else line


def changed(lines: Sequence[str], known: Collection[str]) -> list[str]:
    """The lines of a list that are new. A list that is mostly new is another list, and comes whole."""
    new = [line for line in lines if line not in known]
    return list(lines) if 2 * len(new) > len(lines) else new


def new_choices(old: Question, new: Question, listed: Collection[str]) -> list[str]:
    """`listed` holds the keys of the cards that have just been read out as part of the table."""
    same_keys = old.choices.keys() == new.choices.keys()
    lines = changed(list(new.choices.values()), list(old.choices.values()) if same_keys else ())
    return [] if set(lines) == {new.choices.get(key) for key in listed} else lines


def is_numbered(fact: str) -> bool:
    return _NUMBERED.match(fact) is not None


def _choosable(page: Page, fact: str) -> bool:
    item = _NUMBERED.match(fact)
    return item is not None and any(
        str(one.number) == item[1] and item[2] in one.label for one in page.choices
    )


def cards_listed(page: Page, facts: Sequence[str]) -> list[str]:
    """The numbers in these facts, provided that each is the key of that very card."""
    items = list(filter(is_numbered, facts))
    return [item.partition(".")[0] for item in items] if all(_choosable(page, one) for one in items) else []


def without_clashes(page: Page, facts: Sequence[str]) -> list[str]:
    """While numbers choose something else, a list on the table goes without its own."""
    taken = not page.scale and any(one.number for one in page.choices)
    if not taken or any(_choosable(page, fact) for fact in facts):
        return list(facts)
    return [fact.partition(" ")[2] if is_numbered(fact) and fact not in page.text else fact for fact in facts]
