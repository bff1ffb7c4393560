"""Each figure in sentences."""

from collections.abc import Iterable
from typing import assert_never

from tui.languages.words import Words, signed, unquoted
from tui.model import figures
from tui.model.people import Person

_SCORES_READ = 20
_PAWNS_READ_SINGLY = 10
_MOVING = ("forward", "back", "prems", "der")


def describe(words: Words, figure: figures.Figure) -> list[str]:
    match figure:
        case figures.Logo():
            return []
        case figures.Invitation():
            return [*(_labelled(words, way.label, way.text) for way in figure.ways), figure.note]
        case figures.Lesson():
            return [figure.title, *figure.steps]
        case figures.Notes():
            return [figure.heading, *figure.lines]
        case figures.Moment():
            # A person's name starts the sentence that the line finishes.
            stop = "." if figure.line and figure.headline[-1:].isalnum() and not figure.person else ""
            return [" ".join(filter(None, (figure.headline + stop, figure.line, figure.gain)))]
        case figures.Quote():
            return [words("plain.quote", label=figure.label, text=figure.text)]
        case figures.Crowd():
            return [_labelled(words, figure.label, _names(words, figure.people))]
        case figures.Characters():
            return _characters(words, figure)
        case figures.Spotlight():
            return [_labelled(words, figure.card.title, figure.card.about) if figure.card.about else ""]
        case figures.Scales():
            return [_scale(words, scale) for scale in figure.scales]
        case figures.Ladder():
            return [figure.line, figure.note]
        case figures.Rounds():
            return [line for at, one in enumerate(figure.rounds, 1) for line in _round(words, at, one)]
        case figures.Chart(by_month=True):
            return [_labelled(words, figure.label, ", ".join(map(str, figure.scores)))]
        case figures.Chart():
            return [
                figure.label,
                words("plain.scores", scores=", ".join(map(str, figure.scores[-_SCORES_READ:]))),
            ]
        case figures.Board(only_a_picture=True):
            return []
        case figures.Board():
            goal = words("plain.board", last=len(figure.squares) - 1)
            return [goal, *_pawns(words, figure), *_holdings(words, figure)]
        case figures.QuestionCard():
            heading = ", ".join(filter(None, (figure.heading, figure.worth)))
            return [_labelled(words, heading, figure.text), figure.credit]
        case figures.Answers():
            return _answers(words, figure)
        case figures.Slots():
            return [*(_slot(words, slot) for slot in figure.slots if slot.state != "hidden"), figure.line]
        case figures.Joks():
            held = words.listed(figure.names) or words("caractere.joks.no")
            return [f"{_labelled(words, figure.label, held)}. {figure.note}"]
        case figures.Podium():
            return [
                words(
                    "plain.places",
                    places=", ".join(f"{one.place}. {one.person.name}" for one in figure.places),
                )
            ]
        case figures.Awards():
            return [
                f"{_labelled(words, one.title, _names(words, one.people))}. {one.reason}"
                for one in figure.awards
            ]
        case figures.Grid():
            return _grid(words, figure)
        case figures.Bars():
            return [figure.title, *(_labelled(words, bar.person.name, bar.text) for bar in figure.bars)]
        case figures.Postcard():
            ratings = (_labelled(words, phrase, value) for phrase, value in figure.ratings)
            return [figure.caption, figure.text, *ratings, figure.line, figure.quote, figure.footer]
        case _:
            assert_never(figure)


def _labelled(words: Words, label: str, value: str) -> str:
    return words("labelled", label=label.rstrip(" :"), value=value)


def _names(words: Words, people: Iterable[Person]) -> str:
    return words.listed(person.name for person in people)


def _characters(words: Words, figure: figures.Characters) -> list[str]:
    lines, secrets, votes = [], [], []
    for card in figure.cards:
        key = "plain.out" if card.state in ("cleared", "out") else "profiler.character"
        lines.append(words(key, number=card.number, card=card.title, about=card.about).strip())
        if card.state == "target":
            secrets.append(words("plain.target", number=card.number, card=card.title))
        votes += [
            words("plain.vote", who=voter.name, number=card.number, card=card.title) for voter in card.voters
        ]
    return [*lines, *secrets, *votes]


def _scale(words: Words, scale: figures.Scale) -> str:
    if scale.value is None:
        return words("plain.phrase", phrase=scale.phrase)
    return words("plain.clue", phrase=scale.phrase, value=signed(scale.value))


def _round(words: Words, number: int, played: figures.PlayedRound) -> list[str]:
    title = words(
        "profiler.over.round", number=number, who=played.profiler.name, card=played.target, fate=played.fate
    )
    label = words("profiler.explains", who=played.profiler.name)
    explained = [words("plain.quote", label=label, text=played.explanation)] if played.explanation else []
    return [title, *(_scale(words, scale) for scale in played.scales), *explained]


def _joks(words: Words, colours: tuple[figures.Colour, ...]) -> str:
    return words.listed(words(f"caractere.kind_word.{one}") for one in colours) or words("caractere.joks.no")


def _pawns(words: Words, board: figures.Board) -> list[str]:
    """At a large table, those who stand alike share a line."""
    groups: dict[object, list[figures.Pawn]] = {}
    for pawn in board.pawns:
        alike = pawn.square if len(board.pawns) > _PAWNS_READ_SINGLY else pawn.person
        groups.setdefault(alike, []).append(pawn)
    lines = []
    for first, *others in groups.values():
        who, many = _names(words, (pawn.person for pawn in (first, *others))), 1 + len(others)
        at = board.squares[first.square]
        # Its meaning, such as "two squares on", would be heard as the move just made.
        square = words("plain.marked", label=at.label) if at.effect in _MOVING else at.meaning
        lines.append(words("caractere.pawn", who=who, count=many, number=first.square, square=square))
    return lines


def _holdings(words: Words, board: figures.Board) -> list[str]:
    """Apart from the squares, so that a move doesn't have them read again."""
    holders: dict[tuple[figures.Colour, ...], list[Person]] = {}
    for pawn in board.pawns:
        holders.setdefault(pawn.joks, []).append(pawn.person)
    return [
        words("plain.joks", who=_names(words, people), joks=_joks(words, joks))
        for joks, people in holders.items()
        if any(holders)
    ]


def _answers(words: Words, figure: figures.Answers) -> list[str]:
    """Those that can be chosen are read out with the question."""
    printed = figure.answers if figure.printed else ()
    listed = [f"{one.number}. {one.label}" if one.number else one.label for one in printed]
    guessed = []
    for answer in figure.answers:
        if answer.people:
            guessed.append(words("plain.guessed", who=_names(words, answer.people), answer=answer.label))
        elif not (figure.printed or answer.choice or answer.person or answer.state):
            guessed.append(words("plain.someone_guessed", answer=answer.label))
    truths = [
        words(f"plain.answer.{one.state}", answer=one.label)
        for one in figure.answers
        if one.state in ("true", "close")
    ]
    return [*listed, *guessed, *truths]


def _slot(words: Words, slot: figures.Slot) -> str:
    return (
        f"{words('caractere.truth', who=slot.person.name, answer=unquoted(slot.answer))} {slot.note}".strip()
    )


def _grid(words: Words, grid: figures.Grid) -> list[str]:
    return [
        words("plain.reading", who=reader.name, whom=subject.name, right=right, count=asked)
        for reader, row in zip(grid.people, grid.counts, strict=True)
        for subject, (right, asked) in zip(grid.people, row, strict=True)
        if asked
    ]
