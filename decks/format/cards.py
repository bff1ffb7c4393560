"""From cards as they were written, in TOML or in a spreadsheet, to the engine's cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from decks.format.ratings import MAX_RATING, Characters
from decks.format.values import (
    as_number,
    read_icon,
    read_line,
    read_number,
    read_text,
    read_weights,
    read_word,
    read_words,
)
from decks.format.vocabulary import kind_of, language_of, match, plain
from decks.source.limits import MAX_ID
from decks.source.problems import likely, quoted, unknown
from decks.source.report import SourceLocation
from engine.cards import (
    ALIKE,
    CHARACTER_TAGS,
    CHOICE_COUNTS,
    CROWD,
    FLIPPANT,
    FRIENDS,
    MAX_CHOICE,
    MAX_TEXT,
    OBSCURE,
    OPPOSITE,
    POINTED,
    SOLEMN,
    TRAITS,
    VALUES,
    Card,
    Choice,
    Kind,
    Player,
    Text,
    Traits,
    card_id,
    wording,
)

MAX_TRAIT = 3

_ONLY_ON: dict[str, Kind] = {
    "choices": "ego",
    "answer": "duo",
    "player": "characters",
    "baseline": "phrases",
    "overrides": "phrases",
    "ratings": "phrases",
    "icon": "characters",
}
_TAGS_ONLY_ON: dict[Kind, tuple[str, ...]] = {
    "characters": (OBSCURE, SOLEMN, *CHARACTER_TAGS),
    "phrases": (FLIPPANT,),
    "duo": (ALIKE, OPPOSITE),
}
_TAGS_ON_ANY = (POINTED, FRIENDS, CROWD)
TAGS = (*_TAGS_ON_ANY, *(tag for tags in _TAGS_ONLY_ON.values() for tag in tags))
_CARD_KEYS = ("text", "id", "about", "tags", "traits", "value", *_ONLY_ON)
_CHOICE_KEYS = ("text", "traits")
_PLAYERS: dict[str, Player] = {player: player for player in get_args(Player)}

_Fields = dict[str, tuple[object, SourceLocation]]


class Entry(NamedTuple):
    """A card as it was written."""

    kind: Kind
    raw: object
    where: SourceLocation


def read_cards(entries: Iterable[Entry], id_prefix: str, beside: Sequence[Card] = ()) -> tuple[Card, ...]:
    """The cards, which are sound only if nothing was reported."""
    cards: list[Card] = []
    wordings: dict[tuple[str, ...], SourceLocation] = {}
    ids: dict[str, SourceLocation] = {}
    unresolved: dict[int, tuple[object, SourceLocation]] = {}
    for kind, raw, where in entries:
        fields = _card_fields(kind, raw, where)
        card = _card(kind, fields, where, id_prefix)
        if not card.text:
            continue
        if "ratings" in fields:
            unresolved[len(cards)] = fields["ratings"]
        cards.append(card)
        if (first := wordings.setdefault(sameness(card), where)) is not where:
            where.problem(f"{quoted(wording(card.text, 'en'))} repeats line {first.line}; remove one")
        elif (first := ids.setdefault(card.id, where)) is not where:
            where.problem(f"id {quoted(own_id(card) or card.id)} is also on line {first.line}; change one")
    if unresolved:
        characters = Characters([*beside, *cards])
        for index, ratings in unresolved.items():
            cards[index] = replace(cards[index], ratings=characters.read_ratings(*ratings))
    return tuple(cards)


def sameness(card: Card) -> tuple[str, ...]:
    """What no two cards of one deck may share."""
    texts = (card.text, *(choice.text for choice in card.choices))
    return (card.kind, *(wording(text, "en").casefold() for text in texts))


def own_id(card: Card) -> str:
    """The id that the card's author gave it, if any."""
    return card.id.partition(":")[2]


def _card_fields(kind: Kind, raw: object, where: SourceLocation) -> _Fields:
    fields = _fields(raw, where, _CARD_KEYS)
    for key, only_on in _ONLY_ON.items():
        if key in fields and kind != only_on:
            fields.pop(key)[1].problem(f'"{key}" is only for {only_on}, not {kind}; remove it')
    return fields


def _card(kind: Kind, fields: _Fields, where: SourceLocation, id_prefix: str) -> Card:
    text = _text(fields, "text", MAX_TEXT)
    choices = _choices(*fields.get("choices", ([], where))) if kind == "ego" else ()
    name = read_line(*fields["id"], "id", MAX_ID) if "id" in fields else ""
    answer = read_word(*fields["answer"], "answer", ("adjective", "player")) if "answer" in fields else None
    player = read_word(*fields["player"], "player", _PLAYERS) if "player" in fields else None
    return Card(
        id=id_prefix + name if name else card_id(kind, text, choices),
        kind=kind,
        text=text,
        about=read_text(*fields["about"], "about", MAX_TEXT, required=False) if "about" in fields else {},
        tags=_tags(kind, *fields["tags"]) if "tags" in fields else (),
        traits=_traits(fields),
        value=_value(*fields["value"]) if "value" in fields else 1,
        choices=choices,
        adjective=answer == "adjective",
        player=_PLAYERS[player] if player else None,
        icon=read_icon(*fields["icon"]) if "icon" in fields else "",
        baseline=read_number(*fields["baseline"], "baseline", MAX_RATING) if "baseline" in fields else 0,
        overrides=(
            read_weights(*fields["overrides"], "override", CHARACTER_TAGS, MAX_RATING)
            if "overrides" in fields
            else {}
        ),
    )


def _fields(raw: object, where: SourceLocation, keys: tuple[str, ...]) -> _Fields:
    """A card's or a choice's values by key, whichever of the three forms it takes."""
    if not isinstance(raw, dict):
        return {"text": (raw, where)}
    fields: _Fields = {}
    wordings: dict[str, object] = {}
    misspelt_text = False
    for written, value in raw.items():
        key = match(written, keys)
        if key in fields:
            (where / written).problem(f'"{key}" is given twice; keep one')
        elif key:
            fields[key] = (value, where / written)
        elif _is_language(written, keys):
            wordings[written] = value
        else:
            (where / written).problem(_stray(written, keys))
            misspelt_text = misspelt_text or likely(written, keys) == "text"
    if "text" in fields:
        for written in wordings:
            fix = 'a translation goes in text = { en = "...", fr = "..." }'
            (where / written).problem(f"unknown key {quoted(written)}; {fix}")
    elif wordings:
        fields["text"] = (wordings, where)
        if fields.keys() == {"text", "id"}:
            where.problem('"id" could be an id or Indonesian here; put the languages in text = { ... }')
    elif not misspelt_text:
        where.problem('the text is missing; add it under "text"')
    return fields


def _is_language(written: str, keys: tuple[str, ...]) -> bool:
    # "txt" has the shape of a language code too.
    return language_of(written) is not None and (len(plain(written)) == 2 or not likely(written, keys))


def _stray(written: str, keys: tuple[str, ...]) -> str:
    if kind_of(written) or plain(written) == "name":
        # TOML gives every key below a [[heading]] to that card.
        return (
            f"{quoted(written)} is inside a card; move it above the first [[heading]] if it belongs to "
            'the deck, or call it "text"'
        )
    return unknown("key", written, keys)


def _text(fields: _Fields, what: str, limit: int) -> Text:
    return read_text(*fields["text"], what, limit) if "text" in fields else {}


def _tags(kind: Kind, raw: object, where: SourceLocation) -> tuple[str, ...]:
    tags = read_words(raw, where, "tag", (*_TAGS_ON_ANY, *_TAGS_ONLY_ON.get(kind, ())))
    if ALIKE in tags and OPPOSITE in tags:
        where.problem(f'a card can\'t be both "{ALIKE}" and "{OPPOSITE}"; keep one')
    return tags


def _traits(fields: _Fields) -> Traits:
    return read_weights(*fields["traits"], "trait", TRAITS, MAX_TRAIT) if "traits" in fields else {}


def _value(raw: object, where: SourceLocation) -> int:
    number = as_number(raw)
    if number is None or number not in VALUES:
        where.problem(f"value can't be {quoted(raw)}; use a whole number from {VALUES[0]} to {VALUES[-1]}")
        return 1
    return int(number)


def _choices(raw: object, where: SourceLocation) -> tuple[Choice, ...]:
    if not isinstance(raw, list):
        where.problem(f'choices must be a list, not {quoted(raw)}; write ["one", "two", "three"]')
        return ()
    if len(raw) not in CHOICE_COUNTS:
        fix = "add some" if len(raw) < min(CHOICE_COUNTS) else "remove some"
        counts = " or ".join(map(str, CHOICE_COUNTS))
        where.problem(f"an ego card needs {counts} choices and this one has {len(raw)}; {fix}")
    choices: list[Choice] = []
    seen: set[str] = set()
    for index, item in enumerate(raw[: 2 * max(CHOICE_COUNTS)]):
        fields = _fields(item, where / index, _CHOICE_KEYS)
        choices.append(Choice(_text(fields, f"choice {index + 1}", MAX_CHOICE), _traits(fields)))
        said = wording(choices[-1].text, "en")
        if said and said.casefold() in seen:
            (where / index).problem(f"the choice {quoted(said)} is given twice; change one")
        seen.add(said.casefold())
    return tuple(choices)
