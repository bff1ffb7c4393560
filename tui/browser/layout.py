"""Which part of a page goes in which region of the document."""

from collections.abc import Hashable, Iterable
from itertools import takewhile

from tui.browser.drawing import Button, button, draw, draw_list, field
from tui.model import figures
from tui.model.figures import Figure
from tui.model.page import Choice, Page

Regions = dict[str, dict[str, str]]
"""By a region's id, its parts in order: each one's name, and its HTML."""

_IN_THE_TOP_BAR = ("language", "help", "menu")
# What is played on comes under the prompt. On a wide screen it stands beside what leads up to it.
_PLAYED_ON = (
    *(figures.Characters, figures.Answers, figures.Slots),
    *(figures.Awards, figures.Rounds, figures.Grid),
)
# These head a page, and nothing comes before them.
_HEADLINES = (figures.Logo, figures.Moment, figures.Lesson)
# The status then says who is at the door.
_AT_THE_DOOR = ("let_in", "was_it_you")
_ONE_ROW = 2
_REGIONS = (
    *("top", "above", "lead", "body", "below", "after"),
    *("dock", "status", "glance", "tabs", "aside", "due", "people"),
)


class _Layout:
    def __init__(self, language: str, secret: bool) -> None:
        self.language = language
        self.secret = secret
        self.regions: Regions = {region: {} for region in _REGIONS}

    def add(self, region: str, macro: str, *values: Hashable) -> None:
        parts, name = self.regions[region], macro
        while name in parts:
            name += "+"
        parts[name] = draw(macro, self.language, *values)

    def add_figures(self, region: str, shown: Iterable[Figure]) -> None:
        for figure in shown:
            self.add(region, type(figure).__name__, figure)


def lay_out(page: Page, language: str, *, secret: bool = False) -> Regions:
    """`secret` says that whatever is typed on it is one."""
    layout = _Layout(language, secret)
    _top(layout, page)
    if page.table.shown and _shows(page, figures.Invitation, figures.Logo):
        _lobby(layout, page)
    elif page.table.shown:
        _table(layout, page)
    else:
        _away_from_the_table(layout, page)
    if tabs := _tabs(page):
        layout.add("tabs", "tabs", tabs)
    if page.table.shown and page.turn.urgent:
        layout.add("due", "due", page.prompt)
    if page.table.seats:
        layout.regions["people"]["seats"] = draw_list("seats", "listed_seat", language, page.table.seats)
    if page.table.reactions:
        layout.add("glance", "reactions", _buttons(page.table.reactions), _buttons(_keeping(page)))
    elif page.table.seats:
        playing = [seat for seat in page.table.seats if not seat.watching]
        layout.regions["glance"]["faces"] = draw_list("faces", "seated_face", language, playing)
    return layout.regions


def _shows(page: Page, *kinds: type) -> bool:
    return not frozenset(kinds).isdisjoint(map(type, page.figures))


def _buttons(choices: Iterable[Choice | None]) -> tuple[Button, ...]:
    """Without those that have a place of their own."""
    return tuple(
        [button(one) for one in choices if one and one.id not in _IN_THE_TOP_BAR and one.look != "tab"]
    )


def _tabs(page: Page) -> tuple[Button, ...]:
    return tuple([button(choice) for choice in page.commands if choice.look == "tab"])


def _keeping(page: Page) -> list[Choice]:
    """A reveal soon passes, so the way to keep it stands at the foot, where it needs no scrolling."""
    at_the_foot = page.table.reactions or page.default
    return [one for one in page.commands if at_the_foot and one.id.startswith("keep_moment:")]


def _top(layout: _Layout, page: Page) -> None:
    aside = page.entry.aside if page.entry else None
    offered = {choice.id: choice for choice in (*page.commands, aside) if choice}
    corners = tuple([button(offered[name]) for name in _IN_THE_TOP_BAR if name in offered])
    layout.add(
        "top", "heading", page.title, page.back is not None, _shows(page, figures.Logo), page.table.progress
    )
    if page.code and page.table.shown:
        layout.add("top", "room_code", page.code)
    layout.add("top", "clock")
    layout.add("top", "corners", corners)
    if page.turn.reminder:
        layout.add("above", "reminder", page.turn.reminder, page.back is not None)
    if page.teaching.tip:
        layout.add("above", "tip", page.teaching.tip)


def _lobby(layout: _Layout, page: Page) -> None:
    """Who is here, the game and its style, and something to do while waiting."""
    commands = {choice.id: choice for choice in page.commands if not choice.main}
    invite, write_one = commands.pop("invite", None), commands.pop("write_one", None)
    # While people are missing, the prompt suggests a bot.
    add_bot = None if invite else commands.pop("add_bot", None)
    status = page.status
    if any(choice.id in _AT_THE_DOOR for choice in page.commands):
        layout.add("above", "at_the_door", status)
        status = ""
    layout.add_figures("lead", [figure for figure in page.figures if isinstance(figure, figures.Logo)])
    layout.add("lead", "guests", tuple(page.table.seats), invite and button(invite))
    layout.add("lead", "prompt", page.prompt, False)
    for figure in page.figures:
        if isinstance(figure, figures.Invitation):
            # Once enough people are in, inviting is no longer the main thing, and a phone folds it away.
            layout.add("lead", "Invitation", figure, invite is not None)
        elif not isinstance(figure, figures.Logo):
            layout.add_figures("body", [figure])
    # Only a shared screen has nothing to press but its menu.
    only_shown = not _buttons(page.commands)
    if page.choices:
        layout.add("body", "lobby_settings", tuple(map(button, page.choices)), status)
    elif status:
        layout.add("lead" if only_shown else "body", "status", status)
    # Whoever isn't choosing the game has the time to learn it.
    _lesson(layout, page, "after" if page.choices or only_shown else "body")
    if write_one:
        layout.add("body", "write_one", button(write_one))
    if others := _buttons(commands.values()):
        layout.add("below", "commands", others)
    _dock(layout, page, add_bot)


def _table(layout: _Layout, page: Page) -> None:
    """What leads up to the question, the question or its result, and then what it is answered on."""
    placed: dict[str, list[Figure]] = {
        "above": [],
        "lead": [],
        "result": [],
        "rating": [],
        "body": [],
        "below": [],
    }
    for figure in page.figures:
        placed[_place(figure, page, played_on=bool(placed["body"]))].append(figure)
    layout.add_figures("above", placed["above"])
    layout.add_figures("lead", placed["lead"] + placed["result"])
    # At the end of a game, the result comes before what to do next.
    region = "below" if _shows(page, figures.Podium, figures.Ladder) else "lead"
    # The status goes in the bar, unless it belongs with a field or the tabs have taken its place.
    _prompt(layout, page, region, "lead" if page.entry or page.scale or _tabs(page) else "status")
    layout.add_figures("lead", placed["rating"])
    _answering(layout, page)
    # At a curtain there are two things to do: lift it, or pass the device on.
    passing = [one for one in page.commands if page.turn.curtain and one.id == "pass_to"]
    _commands(layout, "body", passing)
    layout.add_figures("body", placed["body"])
    layout.add_figures("below", placed["below"])
    keeping = _keeping(page)
    _commands(layout, "below", page.commands, *passing, *keeping)
    _dock(layout, page, *(() if page.table.reactions else keeping))
    lesson = page.teaching.lesson
    # During play it is folded to one step. Whole, it comes last, where it pushes nothing off the screen.
    _lesson(layout, page, "above" if lesson and lesson.current is not None else "after")


def _place(figure: Figure, page: Page, *, played_on: bool) -> str:
    match figure:
        case figures.Board():
            return "above"
        case figures.Moment(grand=False) if not _shows(page, figures.Bars, figures.Chart):
            return "result"
        case figures.Answers() if page.entry:
            return "lead"
        case figures.Joks():
            return "below"
        case figures.Scales(brief=False):
            return "rating" if page.scale else "lead"
    return "body" if played_on or isinstance(figure, _PLAYED_ON) else "lead"


def _away_from_the_table(layout: _Layout, page: Page) -> None:
    if search := page.find("search"):
        layout.add("above", "search", button(search))
    # Under the search, the shelves stay put however long the prompt is.
    shelves = [one for one in page.choices if search and one.look == "row"]
    if shelves:
        layout.add("above", "choices", _buttons(shelves))
    if views := [one for one in page.commands if one.look == "row"]:
        layout.add("above", "views", _buttons(views))
    # A prompt stands over its choices. With none, it says how things stand, and so comes first.
    to_read = not (page.choices or page.entry)
    heads = list(takewhile(lambda one: isinstance(one, _HEADLINES), page.figures))
    layout.add_figures("lead", heads)
    if to_read:
        _prompt(layout, page, "lead", "lead")
    layout.add_figures("lead", page.figures[len(heads) :])
    if page.text:
        layout.add("lead", "paragraphs", tuple(page.text))
    if not to_read:
        _prompt(layout, page, "lead", "lead")
    _answering(layout, page, *shelves)
    _page_commands(
        layout, page, [one for one in page.commands if one not in (search, *views)], to_read=to_read
    )
    _dock(layout, page)
    _lesson(layout, page, "after")


def _page_commands(layout: _Layout, page: Page, commands: list[Choice], *, to_read: bool) -> None:
    """Those in the dock stay in view however long the page is."""
    buttons = _buttons([one for one in commands if not one.main])
    if _shows(page, figures.Logo):
        docked, quiet = 0, True
    elif _tabs(page):
        # The tabs leave room for one row of buttons.
        docked, quiet = _ONE_ROW if to_read and not any(one.main for one in commands) else 0, to_read
    else:
        docked, quiet = len(buttons) if to_read or (len(buttons) <= _ONE_ROW and not page.entry) else 0, False
    if buttons[:docked]:
        layout.add("dock", "commands", buttons[:docked])
    if buttons[docked:]:
        layout.add("below", "commands", buttons[docked:], quiet)


def _prompt(layout: _Layout, page: Page, region: str, status_region: str) -> None:
    if page.text and page.table.shown:
        layout.add(region, "paragraphs", tuple(page.text))
    if page.prompt:
        layout.add(region, "prompt", page.prompt, page.turn.curtain)
    if page.status:
        layout.add(status_region, "status", page.status)


def _answering(layout: _Layout, page: Page, *placed: Choice) -> None:
    if entry := page.entry:
        others = _buttons((entry.finish, entry.aside))
        layout.add("body", "entry", field(entry, secret=layout.secret), page.prompt or page.title, others)
    listed = [] if _lone_choice(page) else [one for one in page.listed_choices() if one not in placed]
    if rooms := tuple([button(choice) for choice in listed if choice.people]):
        layout.add("body", "rooms", rooms)
    if others := tuple([button(choice) for choice in listed if not choice.people]):
        layout.add("body", "choices", others)


def _lone_choice(page: Page) -> Choice | None:
    """At the table, the one alternative to going on is offered beside it."""
    if page.table.shown and len(page.choices) == 1 and not page.turn.curtain and page.listed_choices():
        return page.choices[0] if page.choices[0].ticked is None else None
    return None


def _commands(layout: _Layout, region: str, commands: Iterable[Choice], *placed: Choice | None) -> None:
    elsewhere = [one.id for one in placed if one]
    if buttons := _buttons([one for one in commands if not one.main and one.id not in elsewhere]):
        layout.add(region, "commands", buttons)


def _lesson(layout: _Layout, page: Page, region: str) -> None:
    if page.teaching.lesson:
        layout.add(
            region,
            "Lesson",
            page.teaching.lesson,
            page.teaching.put_lesson_away and button(page.teaching.put_lesson_away),
        )


def _dock(layout: _Layout, page: Page, *beside: Choice | None) -> None:
    """The main buttons, which stay at the foot of the screen. The last one stands out."""
    # Asking for time to decide never outshines what there is to decide.
    commands = sorted([one for one in page.commands if one.main], key=lambda one: one.id != "wait")
    mains = _buttons((*beside, *commands, _lone_choice(page), page.default))
    if mains:
        # During a vote the dock is empty. A button that comes later must not make it grow over the cards.
        is_vote = _shows(page, figures.Characters) and page.choices and not page.default and not page.scale
        layout.add("aside" if is_vote else "dock", "mains", mains)
    to_confirm = [choice for choice in page.offered() if choice.confirm]
    if to_confirm:
        # Where choosing is the whole task, the button waits in its place, so that nothing jumps.
        labels = {choice.confirm and choice.confirm_label for choice in page.choices}
        waits = not mains and len(page.choices) > 1 and len(labels) == 1 and all(labels)
        confirms = tuple([(one.id, one.confirm, one.confirm_label or one.label) for one in to_confirm])
        layout.add("dock", "confirmations", confirms, waits)
