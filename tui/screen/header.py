"""The top row: where you are, the team's score, and the clock."""

from functools import lru_cache
from math import ceil

from tui.model.page import Page, Progress
from tui.model.talk import Clock
from tui.screen.figures.recap import meter
from tui.screen.lines import BLANK, Line, Span, apart, laid_on, line, space, width_of

# As a target, it marks the span that a tick replaces.
_CLOCK = "the clock"
_LAST_SECONDS = 10


def _clock(seconds: int, running: bool) -> Span:
    seconds = max(0, seconds)
    role = "soft on felt" if not running else "bold on bad" if seconds <= _LAST_SECONDS else "bold on key"
    return Span(f"{seconds // 60:>2}:{seconds % 60:02} ", role, _CLOCK)


@lru_cache(maxsize=512)
def _title_bar(title: str, code: str, progress: Progress | None, secret: bool, width: int) -> Line:
    left = line(f" {title} ", "bold")
    score = line(f" {progress.score}/{progress.best} ", "bold") if progress else BLANK
    right = line(f" {code} ", "soft") if code else BLANK
    if width_of(left + score + right) > width:
        right = BLANK
    size = min(24, width - width_of(left + score + right) - 4)
    if progress and size >= 6:
        score = meter(progress.score, progress.best, size) + score + space(1)
    return laid_on(apart(left, score + right, width), width, "bad" if secret else "felt")


def header(page: Page, clock: Clock | None, width: int) -> Line:
    end = (_clock(ceil(clock.seconds_left), clock.running),) if clock else BLANK
    return (
        _title_bar(page.title, page.code, page.table.progress, page.turn.secret, width - width_of(end)) + end
    )


def ticked(row: Line, seconds_left: float) -> Line:
    """The top row with this time on its clock, if it has one."""
    return (*row[:-1], _clock(ceil(seconds_left), True)) if row and row[-1].target == _CLOCK else row
