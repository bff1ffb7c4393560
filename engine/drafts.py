"""Cards as players type them. A page checks each part as it is typed, and the room checks the whole."""

import re

from engine.actions import Refusal, checked_text
from engine.cards import ANY_LANGUAGE, KINDS, MAX_TEXT, Card, Choice, Kind, card_id
from engine.game import CardForm
from engine.games import GAMES

_NEIGHBOURS = {
    "{left}": re.compile(r"\{ ?(left|gauche|links|izquierda) ?\}", re.IGNORECASE),
    "{right}": re.compile(r"\{ ?(right|droite|rechts|derecha) ?\}", re.IGNORECASE),
}
_FORMS = {kind: form for game in GAMES.values() for kind, form in game.card_forms.items()}


def form(kind: Kind) -> CardForm:
    """What the game that plays this kind of card asks of one."""
    return _FORMS.get(kind, CardForm())


def checked_card(
    kind: Kind, text: str, choices: tuple[str, ...] = (), *, adjective: bool = False, finished: bool = True
) -> Card:
    """The card, or a Refusal. One that isn't `finished` may still be short of choices."""
    if kind not in KINDS:
        raise Refusal("not_a_choice")
    rules = form(kind)
    wording = {ANY_LANGUAGE: _with_neighbours(checked_text(text, MAX_TEXT))}
    answers = rules.checked_choices(tuple(map(_with_neighbours, choices)), finished=finished)
    parts = tuple(Choice({ANY_LANGUAGE: answer}) for answer in answers)
    adjective = adjective and rules.may_be_adjective
    return Card(card_id(kind, wording, parts), kind, wording, choices=parts, adjective=adjective)


def _with_neighbours(text: str) -> str:
    """However a player spelt {left} and {right}."""
    for placeholder, spellings in _NEIGHBOURS.items():
        text = spellings.sub(placeholder, text)
    return text
