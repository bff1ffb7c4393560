"""Many cards at once: from a list that is pasted or typed, or from a file."""

from dataclasses import replace
from functools import partial

from engine.actions import Refusal
from tui.model.figures import Figure, Notes
from tui.model.flow import Flow
from tui.model.link import FileQuestion, PastedCards, Upload
from tui.model.page import Choice, Entry, Page, numbered
from tui.pages.cards.blanks import BLANKS

_LONGEST_LINE = 1000
_MOST_LINES = 500


def choose_a_kind(flow: Flow) -> Page:
    words = flow.words
    choices = (
        Choice(f"write:{sort}", words(f"cards.kind.{sort}"), flow.open(partial(_collect, sort=sort)))
        for sort in BLANKS
    )
    return Page(
        "paste_sort", words("cards.paste_title"), words("cards.paste_sort"), choices=numbered(choices)
    )


def _lines(flow: Flow, sort: str) -> list[str]:
    return flow.drafts.cards.setdefault(f"{flow.update.room.you if flow.update.room else ''}:list:{sort}", [])


def _collect(flow: Flow, sort: str) -> Page:
    """Where nothing marks a paste, its lines come one by one. Here none of them can act as a key."""
    words, lines = flow.words, _lines(flow, sort)

    def add(line: str) -> None:
        if len(lines) >= _MOST_LINES:
            raise Refusal("too_many_lines", limit=_MOST_LINES)
        lines.append(line)

    async def upload(name: str, data: bytes) -> None:
        await _read_file(flow, sort, Upload(name, data))

    done = Choice("preview", words("cards.preview"), partial(preview, flow, sort), main=True)
    entry = Entry(
        f"paste:{sort}",
        add,
        words("key.add"),
        _LONGEST_LINE,
        paste=partial(preview, flow, sort),
        upload=upload,
        aside=done,
        aside_adds_line=True,
    )
    count = sum(bool(line.strip()) for line in lines)
    return Page(
        entry.id,
        words(f"cards.kind.{sort}"),
        words("cards.paste_prompt"),
        words("cards.lines", count=count) if count else "",
        text=[words("cards.paste_deck"), *[words("cards.paste_ego")] * (sort == "ego")],
        entry=entry,
    )


async def preview(flow: Flow, sort: str, *pasted: str) -> None:
    blank, text = BLANKS[sort], "\n".join([*_lines(flow, sort), *pasted])
    cards = await flow.link.read_cards(blank.kind, text, adjective=blank.adjective)
    flow.dialogs.append(partial(_previewing, pasted=cards, sort=sort))


async def _read_file(flow: Flow, sort: str, file: Upload) -> None:
    found = await flow.link.read_file(BLANKS[sort].kind, file, adjective=BLANKS[sort].adjective)
    if isinstance(found, FileQuestion):
        flow.dialogs.append(partial(_asking, question=found, sort=sort, file=file))
    else:
        flow.dialogs.append(partial(_previewing, pasted=found, sort=sort, typed=False))


def _asking(flow: Flow, question: FileQuestion, sort: str, file: Upload) -> Page:
    words, topic = flow.words, question.topic

    def label(name: str) -> str:
        if topic in ("options", "confirm"):
            return words(f"cards.file.{topic}_yes")
        if topic == "header":
            return words(f"cards.file.header_{name}")
        return words("cards.file.all") if name == "*" else name

    choices = (
        Choice(
            f"answer:{at}",
            example if topic == "encoding" else label(name),
            partial(_read_file, flow, sort, replace(file, answer=answer)),
            name if topic == "encoding" else example,
        )
        for at, (answer, name, example) in enumerate(question.options)
    )
    prompt = words(f"cards.file.{topic}")
    return Page(f"file:{file.answer}", words("cards.paste_title"), prompt, choices=numbered(choices))


def _previewing(flow: Flow, pasted: PastedCards, sort: str, typed: bool = True) -> Page:
    words, count, lines = flow.words, len(pasted.cards), _lines(flow, sort) if typed else []

    async def add_all() -> None:
        await flow.link.write_cards(pasted.cards)
        lines.clear()
        # Back to the part that it was begun from, which from the lobby is no dialog at all.
        del flow.dialogs[int(len(flow.dialogs) > 2) :]
        flow.reassure(words("cards.saved", count=count))

    figures: list[Figure] = []
    choices = [Choice("no", words("key.back").capitalize(), flow.close)]
    if pasted.cards:
        cards = tuple(" / ".join((card.text, *card.choices)) for card in pasted.cards)
        figures.append(Notes(words("cards.found", count=count), cards))
        label = words("cards.add_these" if pasted.left_out else "cards.add_all", count=count)
        choices.insert(0, Choice("yes", label, add_all, main=True))
    if pasted.left_out:
        reasons = [(words(f"cards.left_out.{reason}"), line) for line, reason in pasted.left_out]
        notes = tuple(words("labelled", label=why, value=line) if line else why for why, line in reasons)
        figures.append(Notes(words("cards.left_out.heading"), notes))
    if lines:
        choices.append(Choice("discard", words("cards.discard"), flow.then_close(lines.clear)))
    prompt = words("cards.preview_prompt" if pasted.cards else "cards.none_found")
    return Page("preview", words("cards.paste_title"), prompt, figures=figures, choices=choices)
