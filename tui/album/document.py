"""One page that needs no server, script or outside address. It never holds the room's code."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from engine.room.history import Record
from engine.scrapbook.entries import Moment, Result
from engine.scrapbook.standings import Months, during
from tui.languages.words import Words
from tui.model.presenter import RoomPresenter
from tui.pages.scrapbook import drawing
from tui.plain.describe import describe


class Contents(NamedTuple):
    name: str
    zone: str
    results: Iterable[Result]
    moments: Sequence[Moment]
    months: Months
    earlier: Mapping[str, Record]


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("tui.album", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("album.html")


def render(contents: Contents, words: Words) -> str:
    presenter, zone, months = RoomPresenter(words, ()), contents.zone, contents.months
    years = sorted({month[:4] for month in months}, reverse=True)
    periods = {words("scrapbook.period.ever"): ""} | {year: year for year in years if len(years) > 1}
    standings = {name: drawing.standings(presenter, during(months, one)) for name, one in periods.items()}
    return _template().render(
        words=words,
        name=contents.name or words("title"),
        how_much=drawing.how_much(words, during(months, ""), len(contents.moments)),
        moments=[
            (
                drawing.postcard(presenter, one, drawing.when(words, one, zone)),
                drawing.wrong_guesses(words, one),
            )
            for one in contents.moments
        ],
        standings={name: figures for name, figures in standings.items() if figures},
        results=[
            (drawing.result_title(words, result, zone), drawing.result_figures(presenter, result))
            for result in contents.results
        ],
        earlier=drawing.earlier(presenter, contents.earlier),
        in_sentences=partial(describe, words),
    )
