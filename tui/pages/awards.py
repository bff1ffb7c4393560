"""A game's awards in words."""

from collections.abc import Iterable, Mapping

from engine import awards as earned
from tui.languages.words import Words
from tui.model.figures import Award, Awards
from tui.model.presenter import RoomPresenter

# Those who tie for these were right equally often, though perhaps not out of as many guesses.
_WON_BY_COUNT = ("mind_reader", "soulmates")


def worded(
    presenter: RoomPresenter, game: str, awards: Iterable[earned.Award], icons: Mapping[str, str]
) -> list[Awards]:
    made = tuple(
        Award(
            presenter.words(f"{game}.award.{award.code}.title"),
            presenter.people(award.seats),
            _reason(presenter.words, f"{game}.award.{award.code}.reason", award),
            icons[award.code],
        )
        for award in awards
    )
    return [Awards(made)] if made else []


def _reason(words: Words, key: str, award: earned.Award) -> str:
    """After a tie, each holder's own reason, unless one is true of them all. Tied pairs are told apart."""
    reasons = [words(key, **claim.params) for claim in award.claims]
    if len(set(reasons)) > 1 and award.code in _WON_BY_COUNT:
        reasons = [words(f"{key}_tied", **claim.params) for claim in award.claims]
    if len(reasons) == 1 or (len(set(reasons)) == 1 and len(award.claims[0].seats) == 1):
        return reasons[0]
    holders = [words.listed(map(words.name, claim.seats)) for claim in award.claims]
    if len(set(reasons)) == 1:
        return f"{reasons[0]} ({'; '.join(holders)})"
    return ". ".join(f"{reason} ({names})" for reason, names in zip(reasons, holders, strict=True))


def titles(presenter: RoomPresenter, awards: Iterable[Awards]) -> list[str]:
    """Without their reasons, which may quote an answer, and so stay in the room."""
    words = presenter.words
    return [
        words("labelled", label=award.title, value=words.listed(person.name for person in award.people))
        for figure in awards
        for award in figure.awards
    ]
