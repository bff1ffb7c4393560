"""Writing one of the room's own cards, a part at a time."""

from dataclasses import dataclass, replace
from functools import partial
from secrets import token_hex

from engine import drafts
from engine.actions import Refusal
from engine.cards import MAX_CHOICE, MAX_TEXT, Card, wording
from engine.room.commands import Command, Verb
from engine.room.view import RoomView
from tui.model.flow import Flow
from tui.model.page import Act, Choice, Entry, Page, numbered
from tui.pages.cards import pasting
from tui.pages.cards.blanks import BLANKS


@dataclass(frozen=True, slots=True)
class _Writing:
    sort: str
    starter: bool = False
    """It was begun from the lobby, with a sentence to finish."""
    replaces: str = ""
    """The card being edited, if any."""
    edit: str = ""
    """Tells one edit from the next, so that the text of an abandoned one never comes back."""
    old_parts: tuple[str, ...] = ()

    def lists(self, flow: Flow) -> tuple[list[str], list[str]]:
        """The parts that are done, and those that were done before the writer went back a step."""
        parts, key = flow.drafts.cards, _key(flow, "edit" if self.replaces else f"card:{self.sort}")
        return parts.setdefault(key, []), parts.setdefault(f"{key}:ahead", [])

    def clear(self, flow: Flow) -> None:
        for one in self.lists(flow):
            one.clear()
        if self.replaces:
            flow.drafts.cards.pop(_key(flow, "editing"), None)


def _key(flow: Flow, name: str) -> str:
    return f"{flow.update.room.you if flow.update.room else ''}:{name}"


def choose_a_kind(flow: Flow) -> Page:
    words = flow.words
    choices = (
        Choice(
            f"write:{sort}", words(f"cards.kind.{sort}"), flow.open(partial(_write, writing=_Writing(sort)))
        )
        for sort in BLANKS
    )
    text = [words("cards.intro")]
    return Page("write", words("cards.title"), words("cards.prompt"), text=text, choices=numbered(choices))


def while_you_wait(flow: Flow, room: RoomView) -> Choice:
    """The kind is one that the next game plays, so there is none to choose."""
    sort = next(kind for kind in ("characters", "melo", "ego") if kind in room.kinds)
    return Choice(
        "write_one",
        flow.words("cards.write_one"),
        flow.open(partial(_write, writing=_Writing(sort, starter=True))),
        flow.words(f"cards.starter.{sort}") + "…",
        icon="✍️",
    )


def edit(flow: Flow, card: Card) -> Act:
    def begin() -> None:
        _Writing(card.kind, replaces=card.id).clear(flow)
        flow.drafts.cards[_key(flow, "editing")] = [card.id, token_hex(4)]
        flow.close()

    return begin


def edit_under_way(flow: Flow, room: RoomView) -> Page | None:
    """It is a draft, not a dialog, so that Cards opens on it again after a reload or on another device."""
    card_id, edit = flow.drafts.cards.get(_key(flow, "editing"), ("", ""))
    card = next((own.card for own in room.own_cards if own.card.id == card_id), None)
    if card is None:
        return None
    texts = (card.text, *(choice.text for choice in card.choices))
    old_parts = tuple(wording(text, flow.words.language) for text in texts)
    writing = _Writing("adjective" if card.adjective else card.kind, False, card_id, edit, old_parts)
    page = _write(flow, writing)
    page.back = page.back or partial(writing.clear, flow)
    return page


def _write(flow: Flow, writing: _Writing) -> Page:
    words, sort = flow.words, writing.sort
    done, ahead = writing.lists(flow)
    entry = Entry(
        f"card:{sort}:{writing.replaces}:{writing.edit}:{done[:1]}:{len(done)}",
        partial(_add_part, flow, writing),
        words("key.confirm"),
        MAX_CHOICE if done else MAX_TEXT,
        (*ahead, *writing.old_parts[len(done) :], _opening_words(flow, writing))[0],
    )
    page = Page(entry.id, words(f"cards.kind.{sort}"), entry=entry)
    if done:
        page.prompt = words("cards.choice", number=len(done))
        page.text = [done[0], *(f"{number}. {choice}" for number, choice in enumerate(done[1:], 1))]
        page.back = lambda: ahead.insert(0, done.pop())
        if len(done) > drafts.form(BLANKS[sort].kind).min_choices:
            enough = Choice("enough", words("cards.enough"), partial(_save, flow, writing, done))
            page.entry = replace(entry, finish=enough)
    else:
        page.prompt = words(f"cards.starter.{sort}") + "…" if writing.starter else words("cards.type_it")
        page.text = [words(f"cards.advice.{sort}")]
        page.entry = entry if writing.replaces else replace(entry, paste=partial(pasting.preview, flow, sort))
    return page


def _opening_words(flow: Flow, writing: _Writing) -> str:
    """Only a question about the whole table has its starter as part of the card."""
    return flow.words("cards.starter.melo") + " " if writing.starter and writing.sort == "melo" else ""


async def _add_part(flow: Flow, writing: _Writing, text: str) -> None:
    (done, ahead), blank = writing.lists(flow), BLANKS[writing.sort]
    if text.strip() == _opening_words(flow, writing).strip():
        raise Refusal("empty")
    question, *choices = parts = [*done, text]
    drafts.checked_card(blank.kind, question, tuple(choices), adjective=blank.adjective, finished=False)
    if len(choices) < drafts.form(blank.kind).max_choices:
        done.append(text)
        del ahead[:1]
    else:
        await _save(flow, writing, parts)


async def _save(flow: Flow, writing: _Writing, parts: list[str]) -> None:
    card = replace(BLANKS[writing.sort], text=parts[0], choices=tuple(parts[1:]))
    if writing.replaces:
        await flow.link.send(Command(Verb.EDIT_CARD, name=writing.replaces, cards=(card,)))
    else:
        await flow.then_close(partial(flow.link.send, card))()
    writing.clear(flow)
    flow.reassure(flow.words("cards.saved", count=1))
