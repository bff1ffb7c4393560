"""A place in a file, through which the checks report what they find there."""

from collections.abc import Callable
from dataclasses import dataclass, field

from decks.source.limits import MAX_PROBLEMS
from decks.source.problems import DeckError, Fault, Problem

Trail = tuple[str | int, ...]
"""The keys and indexes that lead from the top of a document to a value."""


@dataclass(slots=True)
class Report:
    """Gathers one file's problems, so that its author gets them all at once."""

    file: str
    problems: list[Problem] = field(default_factory=list)

    def add(self, line: int, message: str) -> None:
        self.problems.append(Problem(self.file, line, message))
        if len(self.problems) >= MAX_PROBLEMS:
            raise self.fatal(line, f"stopped after {MAX_PROBLEMS:,} problems; fix these and check again")

    def fatal(self, line: int, message: str, fault: Fault = "broken") -> DeckError:
        """The error to raise when there is no point in reading on."""
        return DeckError([*self.problems, Problem(self.file, line, message)], fault)

    def raise_if_any(self) -> None:
        if self.problems:
            raise DeckError(self.problems)

    def row(self, line: int) -> "SourceLocation":
        return SourceLocation(self, lambda _trail: line)


@dataclass(slots=True)
class SourceLocation:
    """`where / key` is the location of a value inside this one. Its line is worked out only on demand."""

    report: Report
    locate: Callable[[Trail], int]
    trail: Trail = ()

    def __truediv__(self, step: str | int) -> "SourceLocation":
        return SourceLocation(self.report, self.locate, (*self.trail, step))

    @property
    def line(self) -> int:
        return self.locate(self.trail)

    def problem(self, message: str) -> None:
        self.report.add(self.line, message)
