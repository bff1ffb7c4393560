"""A game's awards in words."""

from collections.abc import Iterable, Mapping

from engine import awards as earned
from tui.model.figures import Award, Awards
from tui.model.flow import Flow


def worded(flow: Flow, game: str, awards: Iterable[earned.Award], icons: Mapping[str, str]) -> list[Awards]:
    words = flow.words
    made = tuple(
        Award(
            words(f"{game}.award.{award.code}.title"),
            (flow.presenter.person(award.seat),),
            words(f"{game}.award.{award.code}.reason", **award.params),
            icons[award.code],
        )
        for award in awards
    )
    return [Awards(made)] if made else []


def titles(flow: Flow, awards: Iterable[Awards]) -> list[str]:
    """Without their reasons, which may quote an answer, and so stay in the room."""
    words = flow.words
    return [
        words("labelled", label=award.title, value=words.listed(person.name for person in award.people))
        for figure in awards
        for award in figure.awards
    ]
