"""What is wrong with a file, said so that its author can put it right."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from engine.text import fold, harmless

Fault = Literal["broken", "too_large", "not_a_list"]
"""The gist of an error, for someone who can't be shown its English."""

_MAX_QUOTED = 40


@dataclass(frozen=True, slots=True)
class Problem:
    """Lines count from 1, which is also the line of a problem with the whole file."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return harmless(f"{self.file}:{self.line}: {self.message}")


class DeckError(Exception):
    """Everything that is wrong with one file, from top to bottom."""

    def __init__(self, problems: Iterable[Problem], fault: Fault = "broken") -> None:
        self.fault = fault
        self.problems = tuple(sorted(dict.fromkeys(problems), key=lambda problem: problem.line))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def likely(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that this word is probably a misspelling of."""
    if len(word) > 200:
        return None
    by_fold = {fold(candidate): candidate for candidate in candidates}
    matches = difflib.get_close_matches(fold(word), by_fold, n=1, cutoff=0.7)
    return by_fold[matches[0]] if matches else None


def quoted(value: object) -> str:
    """Enough of a value to recognise it in a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    text = str(value).strip()
    return f'"{text[:_MAX_QUOTED]}..."' if len(text) > _MAX_QUOTED else f'"{text}"'


def unknown(what: str, word: str, candidates: Iterable[str]) -> str:
    """The message for a word that is none of the candidates."""
    candidates = tuple(candidates)
    guess = likely(word, candidates)
    fix = f'did you mean "{guess}"?' if guess else f"use one of: {', '.join(candidates)}"
    return f"unknown {what} {quoted(word)}; {fix}"
