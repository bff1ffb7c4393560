"""The table in words."""

from engine.actions import SeatId, Who
from engine.caractere.view import QuestionView, SurpriseView, View
from engine.text import fold
from tui.languages.words import Words, everyone
from tui.pages.caractere.board import label
from tui.pages.game import GameContext


def question_text(t: Words, now: QuestionView | SurpriseView) -> str:
    return t.card(now.card.text, now.left, now.right)


def spelt(t: Words, now: QuestionView | SurpriseView, value: str) -> str:
    """An answer or a guess, as a person would say it."""
    if now.card.choices:
        return t.card(now.card.choices[int(value) - 1].text, now.left, now.right)
    return value if now.card.adjective else t.name(value)


def truth(view: View) -> str | None:
    """The Questioned player's answer, once the table knows it."""
    if view.question is None or view.question.last_test or view.phase in ("asking", "showing"):
        return None
    return view.question.answers.get(view.questioned)


def grouped(now: QuestionView) -> dict[str, list[SeatId]]:
    """Who guessed what. In the Last Test, who answered what."""
    groups: dict[str, list[SeatId]] = {word: [] for word in now.words}
    spellings = {fold(word): word for word in groups}
    said = {seat: now.answers[seat] for seat in now.revealed} if now.last_test else now.guesses
    for seat, value in said.items():
        groups.setdefault(spellings.setdefault(fold(value), value), []).append(seat)
    return groups


def who_knew(t: Words, now: QuestionView) -> str:
    if not now.hits:
        return t("caractere.knew.nobody")
    if len(now.hits) == len(now.guesses) > 1:
        return t("caractere.knew.everyone")
    if len(now.hits) > 3:
        return t("caractere.knew.many", count=len(now.hits))
    return t("caractere.knew.some", who=everyone(now.hits), count=len(now.hits))


def tally(t: Words, now: QuestionView) -> str:
    return t("caractere.last.tally", needs=now.needs, has=len(now.hits))


def describe(scene: GameContext[View]) -> list[str]:
    t, view, now = scene.t, scene.view, scene.view.question
    lines = [t("caractere.say.board", last=len(view.board) - 1)]
    for pawn in view.pawns:
        joks = t.listed(jok.upper() for jok in pawn.joks) or t("caractere.say.no_joks")
        square = label(view.board[pawn.square])
        square = t("caractere.say.jok_square", kind=square[:-1]) if square.endswith("*") else square
        lines.append(
            t("caractere.say.pawn", who=Who(pawn.seat), number=pawn.square, square=square, joks=joks)
        )
    if now is None:
        return lines
    kind = "LAST TEST" if now.last_test else now.card.kind.upper()
    lines.append(
        t(
            "caractere.say.question",
            kind=kind,
            who=Who(view.questioned),
            value=now.card.value,
            text=question_text(t, now),
        )
    )
    if not scene.prompt("answer", "guess", "guess_all"):
        lines += [f"{at}. {spelt(t, now, str(at))}" for at in range(1, len(now.card.choices) + 1)]
    # While guesses are secret there is only the player's own, which the prompt repeats.
    for value, seats in grouped(now).items() if view.in_turn or view.phase != "asking" else ():
        key = "answered" if now.last_test else "guessed" if seats else "someone_guessed"
        lines.append(t(f"caractere.say.{key}", who=everyone(seats), answer=spelt(t, now, value)))
    if (answer := truth(view)) is not None and view.phase != "truth":
        lines.append(t("caractere.say.answered", who=Who(view.questioned), answer=spelt(t, now, answer)))
    return lines
