"""The table in words."""

from engine.actions import Who
from engine.cards import Text
from engine.profiler.view import CharacterView, RoundView, View
from tui.languages.words import everyone
from tui.pages.game import GameContext


def signed(value: int) -> str:
    return f"{value:+d}" if value else "0"


def worded(scene: GameContext[View], now: RoundView, text: Text) -> str:
    """A card's text, in which left and right are the Profiler's neighbours."""
    return scene.t.card(text, *now.neighbours)


def title_of(scene: GameContext[View], now: RoundView, character: CharacterView) -> str:
    """A table card goes by its player's name once that is known."""
    return scene.t.name(character.player) if character.player else worded(scene, now, character.card.text)


def about(scene: GameContext[View], now: RoundView, character: CharacterView) -> str:
    if character.player:
        return worded(scene, now, character.card.text)
    named = list(scene.view.named.get(character.card.id, {}).values())
    if named:
        return ", ".join(f"{scene.t.name(seat)} ×{named.count(seat)}" for seat in dict.fromkeys(named))
    return worded(scene, now, character.card.about)


def clues(scene: GameContext[View], now: RoundView) -> list[str]:
    phrases = [worded(scene, now, phrase.text) for phrase in now.phrases]
    if not now.values:
        return [scene.t("profiler.say.phrase", phrase=phrase) for phrase in phrases]
    rated = zip(phrases, now.values, strict=True)
    return [scene.t("profiler.say.clue", phrase=phrase, value=signed(value)) for phrase, value in rated]


def describe(scene: GameContext[View]) -> list[str]:
    t, view, now = scene.t, scene.view, scene.view.round
    lines = [t("profiler.say.score", score=view.score, best=view.best_score)]
    if now is None:
        return lines
    lines.append(t("profiler.say.profiler", who=Who(now.profiler)))
    for one in now.characters:
        key = "profiler.say.out" if one.out else "profiler.say.character"
        lines.append(
            t(key, number=one.number, card=title_of(scene, now, one), about=about(scene, now, one)).strip()
        )
    if now.target:
        lines.append(
            t(
                "profiler.say.target",
                number=now.target,
                card=title_of(scene, now, now.characters[now.target - 1]),
            )
        )
    lines += clues(scene, now)
    for seat, number in view.vote.votes.items():
        lines.append(
            t(
                "profiler.say.vote",
                who=Who(seat),
                number=number,
                card=title_of(scene, now, now.characters[number - 1]),
            )
        )
    if view.vote.callers:
        lines.append(t("profiler.say.called", who=everyone(view.vote.callers)))
    if now.explanation:
        lines.append(t("profiler.explanation", who=Who(now.profiler), text=now.explanation))
    return lines
