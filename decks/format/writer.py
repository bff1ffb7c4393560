"""Cards as TOML that someone would want to edit."""

from collections.abc import Sequence

import tomli_w

from decks.format.cards import own_id
from decks.format.values import escaped
from decks.format.vocabulary import DEFAULT_LANGUAGE
from engine.cards import ANY_LANGUAGE, KINDS, MAX_TEXT, Card, Text
from engine.text import clean

_TOP = "# A Parlour deck. After editing it, run `parlour decks check` on it."


def to_toml(cards: Sequence[Card], name: str = "") -> str:
    """Holds what a spreadsheet or a room can say, so no traits. A deck needs at least one card."""
    name = clean(name)[:MAX_TEXT]
    top = f"name = {_text({ANY_LANGUAGE: name})}" if name else '# name = "Shown in the lobby"'
    lists: list[str] = []
    blocks: list[str] = []
    for kind in KINDS:
        of_kind = [card for card in cards if card.kind == kind]
        bodies = [_body(card) for card in of_kind]
        # Outside `text`, Indonesian's code would read as a card's id.
        if any(len(body) > 1 for body in bodies) or any("id" in card.text for card in of_kind):
            blocks += (
                "\n".join([f"[[{kind}]]", *(f"{k} = {v}" for k, v in body.items())]) for body in bodies
            )
        elif bodies:
            lists.append(f"{kind} = {_column([body['text'] for body in bodies])}")
    # Lists first: below a [[heading]] they would belong to that card.
    return "\n\n".join([f"{_TOP}\n{top}", *lists, *blocks]) + "\n"


def _body(card: Card) -> dict[str, str]:
    body = {
        "id": _string(own_id(card)) if own_id(card) else "",
        "text": _text(card.text),
        "about": _text(card.about) if card.about else "",
        "icon": _string(card.icon) if card.icon else "",
        "choices": _column([_text(choice.text) for choice in card.choices]) if card.choices else "",
        "value": str(card.value) if card.value != 1 else "",
        "answer": _string("adjective") if card.adjective else "",
        "player": _string(card.player) if card.player else "",
        "tags": f"[{', '.join(map(_string, card.tags))}]" if card.tags else "",
    }
    return {key: value for key, value in body.items() if value}


def _column(items: Sequence[str]) -> str:
    return "".join(["[\n", *(f"    {item},\n" for item in items), "]"])


def _text(text: Text) -> str:
    if text.keys() == {ANY_LANGUAGE}:
        return _string(escaped(text[ANY_LANGUAGE]))
    # tomli-w would give each table of languages a heading of its own.
    pairs = (
        f"{language or DEFAULT_LANGUAGE} = {_string(escaped(text[language]))}" for language in sorted(text)
    )
    return f"{{ {', '.join(pairs)} }}"


def _string(text: str) -> str:
    return tomli_w.dumps({"key": text}).removeprefix("key = ").removesuffix("\n")
