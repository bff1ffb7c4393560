"""One import under way: what was asked for, what has been left out so far, and what must be asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from decks.format.vocabulary import plain
from decks.source.problems import DeckError, Problem, quoted
from decks.source.report import Report
from engine.cards import KINDS, Kind

Reason = Literal[
    "repeat", "too_long", "title", "not_a_card", "choices", "other_kind", "column", "which_column",
    "hidden", "formatted", "unreadable", "too_much", "remark",
]  # fmt: skip
"""Why something was left out. A `remark` is about how the rest was read."""

Topic = Literal["kind", "list", "column", "options", "confirm", "header", "encoding"]
EVERY_LIST = "*"
BRACED_COLUMN = re.compile(r"\{([^{}]+)\}")
_MAX_NAMED = 12


@dataclass(frozen=True, slots=True)
class Note(Problem):
    """Something that the list's owner should know, and that doesn't stop the import."""

    reason: Reason
    text: str


class Candidate(NamedTuple):
    """`answer` is what the option takes, such as --column, and `example` is a card that it would give."""

    answer: str
    example: str = ""

    def __str__(self) -> str:
        if self.answer.isdigit():
            return f"{self.answer} ({quoted(self.example)})"
        return f'"{self.answer}"' + " (all)" * (self.answer == EVERY_LIST)


class UnclearError(DeckError):
    """The file can be read in several ways, and only its owner knows which is right."""

    def __init__(self, problem: Problem, topic: Topic, candidates: Sequence[Candidate]) -> None:
        super().__init__([problem])
        self.topic, self.candidates = topic, candidates


@dataclass(slots=True)
class Reading:
    """`columns` are the values of --column. A `lenient` reading loses its faulty lines and goes on.

    Whoever `pasted` a list chose its parts by copying them, and is not asked again.
    """

    report: Report
    kind: Kind | None = None
    columns: list[str] = field(default_factory=list)
    strict: bool = False
    lenient: bool = False
    pasted: bool = False
    # Whether a table's first row is a header, if its owner has said.
    header: bool | None = None
    notes: list[Note] = field(default_factory=list)
    text: str = ""
    encoding: str = ""
    # The values of --column that a reader has come across.
    found: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.found.update({EVERY_LIST}.intersection(self.columns))
        self.columns = [column for column in self.columns if column != EVERY_LIST]

    def note(self, line: int, reason: Reason, text: str, message: str) -> None:
        self.notes.append(Note(self.report.file, line, message, reason, text))

    def leave_out(self, line: int, reason: Reason, what: str, text: str) -> None:
        self.note(line, reason, text, f"left out {what} {quoted(text)}")

    def leave_out_for_its_choices(self, line: int, text: str) -> None:
        self.note(line, "choices", text, f"left out {quoted(text)}, which doesn't have 3 or 4 choices")

    def ask(self, line: int, topic: Topic, doubt: str, candidates: Sequence[Candidate]) -> UnclearError:
        listed = ", ".join([*map(str, candidates[:_MAX_NAMED]), *["..."] * (len(candidates) > _MAX_NAMED)])
        option = "one more --column" if self.found else "--column"
        fix = {
            "kind": f"import it with --kind and one of: {', '.join(KINDS)}",
            "options": f"join them with {option} {listed}, or in words of your own",
            "header": "add --header if it is one, or --no-header if it is a card",
            "encoding": f"add the right one, as in --encoding {candidates[0].answer}, or save it as UTF-8",
            "confirm": f"if these are the cards, add --column {listed}",
        }.get(topic, f"choose with {option} and one of: {listed}")
        return UnclearError(Problem(self.report.file, line, f"{doubt}; {fix}"), topic, candidates)

    def needs_kind(self, line: int = 1, doubt: str = "doesn't say what kind its cards are") -> Kind:
        if self.kind is None:
            raise self.ask(line, "kind", doubt, [Candidate(kind) for kind in KINDS])
        return self.kind

    def asks_for(self, *names: str) -> bool:
        """Whether --column names any of these, alone or in braces."""
        wanted = set(map(plain, names))
        parts = {column: (column, *BRACED_COLUMN.findall(column)) for column in self.columns}
        asked = {column for column in parts if wanted.intersection(map(plain, parts[column]))}
        self.found |= asked
        return bool(asked)
