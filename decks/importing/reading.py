"""One import under way: what was asked for, and what has been left out so far."""

from dataclasses import dataclass, field
from typing import Literal

from decks.source.problems import Problem, quoted
from decks.source.report import Report
from engine.cards import KINDS, Kind

Reason = Literal[
    "repeat",
    "too_long",
    "title",
    "not_a_card",
    "choices",
    "other_kind",
    "column",
    "which_column",
    "unreadable",
    "too_much",
    "remark",
]
"""Why something was left out. A `remark` is about how the rest was read."""


@dataclass(frozen=True, slots=True)
class Note(Problem):
    """Something that the list's owner should know, and that doesn't stop the import."""

    reason: Reason
    text: str


class UnclearColumnError(Exception):
    """Several columns could hold the cards."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(slots=True)
class Reading:
    """`columns` are those asked for by name or number. A `pasted` list loses its faulty lines and goes on."""

    report: Report
    kind: Kind | None = None
    columns: tuple[str, ...] = ()
    strict: bool = False
    pasted: bool = False
    notes: list[Note] = field(default_factory=list)
    encoding: str = ""
    # Those of `columns` that a reader has come across.
    found: set[str] = field(default_factory=set)

    def note(self, line: int, reason: Reason, text: str, message: str) -> None:
        self.notes.append(Note(self.report.file, line, message, reason, text))

    def leave_out(self, line: int, reason: Reason, what: str, text: str) -> None:
        self.note(line, reason, text, f"left out {what} {quoted(text)}")

    def leave_out_for_its_choices(self, line: int, text: str) -> None:
        self.note(line, "choices", text, f"left out {quoted(text)}, which doesn't have 3 or 4 choices")

    def leave_out_unchosen(self, line: int, what: str, name: str) -> None:
        self.note(line, "column", name, f"left out {what} {quoted(name)}; --column can choose it")

    def needs_kind(self, line: int = 1) -> Kind:
        if self.kind is None:
            message = (
                f"doesn't say what kind its cards are; import it with --kind and one of: {', '.join(KINDS)}"
            )
            raise self.report.fatal(line, message)
        return self.kind

    def asks_for(self, *names: str) -> bool:
        """Whether --column names any of these."""
        names = tuple(map(_loosely, names))
        asked = {column for column in self.columns if _loosely(column) in names}
        self.found |= asked
        return bool(asked)


def _loosely(name: str) -> str:
    return " ".join(name.casefold().split())
