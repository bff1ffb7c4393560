"""Writing one of the room's own cards a part at a time, or many at once from a pasted list."""

from dataclasses import dataclass, replace
from functools import partial

from engine import drafts
from engine.actions import Refusal
from engine.cards import KINDS, MAX_CHOICE, MAX_TEXT, Card, wording
from engine.room.commands import Command, Verb, WriteCard
from tui.model.figures import Figure, Notes
from tui.model.flow import Flow
from tui.model.link import PastedCards
from tui.model.page import Act, Choice, Entry, Page, numbered

BLANKS = {kind: WriteCard(kind, "") for kind in KINDS} | {"adjective": WriteCard("duo", "", adjective=True)}
"""An empty card of each sort that can be written."""

_LONGEST_LINE = 1000
_MOST_LINES = 500


def _sort_of(card: WriteCard) -> str:
    return "adjective" if card.adjective else card.kind


@dataclass(frozen=True, slots=True)
class _Draft:
    card: WriteCard
    """As far as it has been written."""
    typed: list[str]
    """Each part as it last stood, so that going back a step loses nothing."""
    dialogs_under: int
    replaces: str
    """The card being edited, if any."""

    @property
    def part(self) -> int:
        """The question is part 0, and its choices follow."""
        return bool(self.card.text) + len(self.card.choices)


def begin(flow: Flow, blank: WriteCard, typed: tuple[str, ...] = (), replaces: str = "") -> Act:
    def open_first_part() -> None:
        flow.dialogs.append(partial(_write, draft=_Draft(blank, list(typed), len(flow.dialogs), replaces)))

    return open_first_part


def edit(flow: Flow, card: Card) -> Act:
    blank = WriteCard(card.kind, "", adjective=card.adjective)
    texts = (card.text, *(choice.text for choice in card.choices))
    return begin(flow, blank, tuple(wording(text, flow.words.language) for text in texts), card.id)


def _write(flow: Flow, draft: _Draft) -> Page:
    words, card, sort = flow.words, draft.card, _sort_of(draft.card)
    entry = Entry(
        f"card:{sort}:{draft.replaces}:{card.text}:{draft.part}",
        partial(_add_part, flow, draft),
        words("key.confirm"),
        MAX_CHOICE if card.text else MAX_TEXT,
        draft.typed[draft.part] if draft.part < len(draft.typed) else "",
    )
    if not card.text:
        prompt, text = words("cards.type_it"), [words(f"cards.advice.{sort}")]
        entry = entry if draft.replaces else replace(entry, paste=partial(_preview, flow, card))
    else:
        prompt = words("cards.choice", number=draft.part)
        text = [card.text, *(f"{number}. {choice}" for number, choice in enumerate(card.choices, 1))]
    if card.text and len(card.choices) >= drafts.form(card.kind).min_choices:
        entry = replace(entry, finish=Choice("enough", words("cards.enough"), partial(_save, flow, draft)))
    return Page(entry.id, words(f"cards.kind.{sort}"), prompt, text=text, entry=entry)


async def _add_part(flow: Flow, draft: _Draft, text: str) -> None:
    card = draft.card
    card = replace(card, choices=(*card.choices, text)) if card.text else replace(card, text=text)
    drafts.checked_card(card.kind, card.text, card.choices, adjective=card.adjective, finished=False)
    draft.typed[draft.part : draft.part + 1] = [text]
    if len(card.choices) < drafts.form(card.kind).max_choices:
        flow.dialogs.append(partial(_write, draft=replace(draft, card=card)))
    else:
        await _save(flow, replace(draft, card=card))


async def _save(flow: Flow, draft: _Draft) -> None:
    edited = Command(Verb.EDIT_CARD, name=draft.replaces, cards=(draft.card,))
    await flow.link.send(edited if draft.replaces else draft.card)
    del flow.dialogs[draft.dialogs_under :]
    flow.reassure(flow.words("cards.saved", count=1))


def choose_what_to_paste(flow: Flow) -> Page:
    words = flow.words

    def collect(blank: WriteCard) -> None:
        flow.dialogs[-1] = partial(_collect, blank=blank, lines=[])

    choices = (
        Choice(f"write:{sort}", words(f"cards.kind.{sort}"), partial(collect, blank))
        for sort, blank in BLANKS.items()
    )
    return Page(
        "paste_sort", words("cards.paste_title"), words("cards.paste_sort"), choices=numbered(choices)
    )


def _collect(flow: Flow, blank: WriteCard, lines: list[str]) -> Page:
    """Where nothing marks a paste, its lines come one by one. Here none of them can act as a key."""
    words = flow.words

    def add(line: str) -> None:
        if len(lines) >= _MOST_LINES:
            raise Refusal("too_many_lines", limit=_MOST_LINES)
        lines.append(line)

    def preview(*more: str) -> None:
        _preview(flow, blank, "\n".join([*lines, *more]))

    done = Choice("preview", words("cards.preview"), preview, main=True)
    entry = Entry(f"paste:{_sort_of(blank)}", add, words("key.add"), _LONGEST_LINE, paste=preview, aside=done)
    count = sum(bool(line.strip()) for line in lines)
    return Page(
        entry.id,
        words(f"cards.kind.{_sort_of(blank)}"),
        words("cards.paste_prompt"),
        words("cards.lines", count=count) if count else "",
        text=[words("cards.paste_ego")] if blank.kind == "ego" else [],
        entry=entry,
    )


def _preview(flow: Flow, blank: WriteCard, text: str) -> None:
    pasted = flow.link.read_cards(blank.kind, text, adjective=blank.adjective)
    flow.dialogs.append(partial(_previewing, pasted=pasted, dialogs_under=len(flow.dialogs) - 1))


def _previewing(flow: Flow, pasted: PastedCards, dialogs_under: int) -> Page:
    words, count = flow.words, len(pasted.cards)

    async def add_all() -> None:
        await flow.link.write_cards(pasted.cards)
        del flow.dialogs[dialogs_under:]
        flow.reassure(words("cards.saved", count=count))

    figures: list[Figure] = []
    choices = [Choice("no", words("key.cancel").capitalize(), flow.close)]
    if pasted.cards:
        cards = tuple(" / ".join((card.text, *card.choices)) for card in pasted.cards)
        figures.append(Notes(words("cards.found", count=count), cards))
        choices.insert(0, Choice("yes", words("cards.add_all", count=count), add_all, main=True))
    if pasted.left_out:
        reasons = [(words(f"cards.left_out.{reason}"), line) for line, reason in pasted.left_out]
        lines = tuple(words("labelled", label=why, value=line) if line else why for why, line in reasons)
        figures.append(Notes(words("cards.left_out.heading"), lines))
    prompt = words("cards.preview_prompt" if pasted.cards else "cards.none_found")
    return Page("preview", words("cards.paste_title"), prompt, figures=figures, choices=choices)
