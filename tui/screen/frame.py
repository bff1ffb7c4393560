"""A whole screen of lines, from a page, the keyboard's state and the size of the window."""

from collections.abc import Mapping
from math import ceil

from engine.room.view import RoomView
from tui.model.page import Look, Page
from tui.screen import clock, footer, panels
from tui.screen.choices import choice_list
from tui.screen.keyboard import Keyboard
from tui.screen.lines import BLANK, Block, Line, apart, beside, fit, line, paragraph, width_of

MIN_WIDTH, MIN_HEIGHT = 45, 20
_STACKED_BELOW = 70
_SIDE_BY_SIDE_FROM = 116
_READING_WIDTH = 84
# Enough for the roomiest picture and its question. The chat gets the rest.
_PLAY_ROWS = 25


def frame(keyboard: Keyboard, width: int, height: int, positions: Mapping[str, int]) -> list[Line]:
    flow, page = keyboard.flow, keyboard.page()
    room = flow.update.room
    if width < MIN_WIDTH or height < MIN_HEIGHT:
        text = flow.t("too_small", width=width, height=height, min_width=MIN_WIDTH, min_height=MIN_HEIGHT)
        rows = paragraph(text, width)
    else:
        foot = (
            [footer.chat_line(keyboard, width)]
            if keyboard.in_chat(page)
            else footer.hints(keyboard, page, width)
        )
        space = height - 1 - len(foot)
        if room and page.at_table:
            middle = _at_table(keyboard, page, room, Look(width, space, keyboard.cursor, positions))
        else:
            middle = _dialog(keyboard, page, width, space)
        rows = [_header(keyboard, page, width), *middle, *foot]
    return [fit(row, width) for row in [*rows, *[BLANK] * height][:height]]


def _header(keyboard: Keyboard, page: Page, width: int) -> Line:
    t, room = keyboard.flow.t, keyboard.flow.update.room
    title = line(f" {page.title}  ", "bold")
    code = line(f"{t('room_code', code=room.code)} ", "dim") if room and not room.local else BLANK
    for left, right in ((title + page.banner, code), (title + page.banner[-1:], code)):
        if width_of(left + right) <= width:
            return apart(left, right, width)
    return apart(line(f" {page.title}", "bold"), page.banner[-1:], width)


def _prompt(keyboard: Keyboard, page: Page, width: int) -> list[Line]:
    flow, room = keyboard.flow, keyboard.flow.update.room
    chosen = keyboard.chosen(page)
    status = page.status if page.at_table else ""
    text = chosen.confirm if chosen and chosen.confirm else f"{page.prompt} {status}".strip()
    timer = clock.draw(room) if room and page.at_table else BLANK
    role = "accent" if page.urgent or not page.at_table else "bold"
    rows = paragraph(text, width - 1, role, line(" ▶ ", "accent")) if text else []
    if rows and width_of(rows[-1] + timer) > width:
        rows = paragraph(text, width - width_of(timer), role, line(" ▶ ", "accent"))
    rows[-1:] = [apart(row, timer, width) for row in rows[-1:]]
    if page.entry and (draft := keyboard.draft(page)):
        typed = footer.field(
            draft, width - 5, masked=page.entry.masked, focused=keyboard.typing_in(page) is draft
        )
        rows.append(line(" > ", "key") + typed)
    if page.status and not status:
        rows += [BLANK, *paragraph(page.status, width, "dim", line("   "))]
    sign, role = (" ✓ ", "good") if flow.message == flow.good_news else (" ! ", "bad")
    return rows + (paragraph(flow.message, width - 1, role, line(sign, role)) if flow.message else [])


def _window(keyboard: Keyboard, rows: Block, width: int, height: int) -> list[Line]:
    """Exactly `height` rows. Where there are more, the last says how to see them."""
    if len(rows) <= height:
        keyboard.scroll, keyboard.overflow = 0, 0
        return [*rows, *[BLANK] * (height - len(rows))]
    keyboard.window = shown = max(0, height - 1)
    keyboard.overflow = len(rows) - shown
    if keyboard.follow_cursor and keyboard.cursor:
        at = [at for at, row in enumerate(rows) if any(span.key == keyboard.cursor for span in row)]
        keyboard.scroll = min(at[0], max(keyboard.scroll, at[-1] + 1 - shown)) if at else keyboard.scroll
    keyboard.follow_cursor = False
    keyboard.scroll = top = min(keyboard.scroll, keyboard.overflow)
    t, typing = keyboard.flow.t, keyboard.typing_in(keyboard.page())
    more = t("more.typing" if typing else "more.below" if top < keyboard.overflow else "more.above")
    return [*rows[top : top + shown], apart(BLANK, line(f"{more} ", "key", "space"), width)][:height]


def _dialog(keyboard: Keyboard, page: Page, width: int, height: int) -> list[Line]:
    flow, room = keyboard.flow, keyboard.flow.update.room
    margin = line(" " * max(1, (width - _READING_WIDTH) // 2))
    inner = width - 2 * width_of(margin)
    above: list[Line] = [BLANK]
    if room and any(prompt.needed for prompt in room.prompts):
        above = [*paragraph(flow.t("table.your_move"), inner, "warn"), BLANK]
    body = [*page.picture.draw(Look(inner, height)), BLANK] if page.picture else []
    body += [row for text in page.text for row in _text(text, inner)] + [BLANK] * bool(page.text)
    prompt = _prompt(keyboard, page, inner)
    choices = choice_list(page.choices, keyboard.cursor, inner) if page.choices else []
    content = [*body, *prompt, *([BLANK] if prompt and choices else []), *choices]
    if len(above) + len(content) <= height:
        rows = [*above, *_window(keyboard, content, inner, height - len(above))]
    else:
        # The question, the field and any refusal stay in view while the rest scrolls.
        rows = [
            *above,
            *_window(keyboard, [*body, *choices], inner, height - len(above) - len(prompt)),
            *prompt,
        ]
    return [margin + row for row in rows]


def _text(text: str, width: int) -> list[Line]:
    return (
        paragraph(text[2:], width, "", line("• ", "accent"))
        if text.startswith("- ")
        else paragraph(text, width)
    )


def _play(keyboard: Keyboard, page: Page, look: Look, below: Block = ()) -> list[Line]:
    """The game's picture, with its question under it."""
    prompt = _prompt(keyboard, page, look.width)
    top = [BLANK] * (look.height >= 22)
    height = max(0, look.height - len(prompt) - len(top))
    picture = page.picture
    choices = (
        []
        if not page.choices or (picture and picture.shows_choices)
        else choice_list(page.choices, look.cursor, look.width)
    )
    drawn = (
        picture.draw(Look(look.width, height - len(choices) - bool(below), look.cursor, look.positions))
        if picture
        else ()
    )
    body = [*drawn, *choices]
    # Not the mere edge of what is below.
    body += [*[BLANK] * (height - len(body) == 2), *below] if below else []
    return [fit(row, look.width) for row in (*top, *_window(keyboard, body, look.width, height), *prompt)][
        : look.height
    ]


def _at_table(keyboard: Keyboard, page: Page, room: RoomView, look: Look) -> list[Line]:
    flow, width, height = keyboard.flow, look.width, look.height
    seats = panels.seats_shown(room)

    def chat(width: int, height: int) -> Block:
        drawn, keyboard.chat_scroll = panels.chat_box(
            flow, room, page, width, height, focused=keyboard.chatting, back=keyboard.chat_scroll
        )
        return drawn

    def play(width: int, height: int, below: Block = ()) -> list[Line]:
        return _play(keyboard, page, Look(width, height, look.cursor, look.positions), below)

    if width >= _SIDE_BY_SIDE_FROM and (height < _PLAY_ROWS + 6 or width >= _SIDE_BY_SIDE_FROM + 40):
        side = min(60, max(36, width // 3))
        top = min(height - 5, max(seats, sum(not member.away for member in room.members)) + 2)
        used = min(height, _PLAY_ROWS + 4)
        table = [*play(width - side, used), *[fit(BLANK, width - side)] * (height - used)]
        return beside(
            table,
            [*panels.players(flow, room, page, side, top), *chat(side, height - top)],
        )
    if width >= _STACKED_BELOW and height >= (_PLAY_ROWS + 8 if page.tall else 20):
        bottom = max(7 + max(0, height - 22) // 3, height - _PLAY_ROWS)
        left = 30 if seats <= bottom - 2 else max(44, width // 2)
        panel = panels.players(flow, room, page, left, bottom)
        return [*play(width, height - bottom), *beside(panel, chat(width - left, bottom))]
    rows = 2 + (seats if seats <= 5 else ceil(seats / 2))
    below = () if page.tall else panels.players(flow, room, page, width, rows)
    if keyboard.chatting:
        return [*play(width, height - 8, below), *chat(width, 8)]
    count = max(2, (height - 18) // 2)
    keys = [footer.reactions(page, width - 1)] if page.reactions else []
    said = panels.chat_rows(flow, room, width - 1, count - len(keys), whole=True)
    latest = [line(" ") + row for row in (*said, *keys)]
    return [*play(width, height - count, below), *latest, *[BLANK] * (count - len(latest))]
