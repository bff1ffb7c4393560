"""Reading pages out. Speech can't be skimmed, so only what is new is said."""

import re
from collections.abc import Collection

from engine.actions import SeatId, Who
from engine.room.view import RoomView
from tui.model.figures import Joks
from tui.model.flow import Flow
from tui.model.link import ChatLine
from tui.model.page import Page
from tui.model.people import Seat
from tui.model.talk import Remark
from tui.plain import question
from tui.plain.describe import describe
from tui.plain.question import Question

_WARNING_SECONDS = 15
_CHAT_ON_ARRIVAL = 5
_SEATS_COUNTED_DOWN = 10
_NUMBER = re.compile(r"\d+")


def _noted(seat: Seat, leaving_out: Collection[str] = ()) -> str:
    notes = ", ".join(note for note in seat.notes if note not in leaving_out)
    return f"{seat.person.name} ({notes})" if notes else seat.person.name


class Narrator:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._code: str | None = None
        self._last_chat: ChatLine | None = None
        self._last_cheer = 0
        self._table: list[str] = []
        """What has been said of the table and still holds. It outlasts a look at the menu or the help."""
        self._aside: list[str] = []
        """The same for a page away from the table, starting with its title."""
        self._company: list[str] = []
        self._called_absent: set[SeatId] = set()
        self._asked = Question()
        self._commands_met: set[str] = set()
        self._advice_given: set[str] = set()
        self._needed = ""
        self._warned = ""

    def ask_again(self) -> None:
        self._asked = Question()

    def news(self, *, everything: bool) -> list[str]:
        flow, page = self._flow, self._flow.page()
        room = flow.update.room
        heard = self._new_chat(room)
        if everything:
            self._table, self._aside, self._company, self._asked = [], [], [], Question()
            self._advice_given.clear()
        message, flow.message = flow.message, ""
        title, facts = self._new_facts(page)
        company = self._new_company(page, announced=any(remark.person is None for remark in heard))
        asking = self._ask(page, question.cards_listed(page, facts))
        lines = [
            message,
            title,
            *self._returns(room),
            company,
            *self._new_advice(page),
            *question.without_clashes(page, facts),
            *asking,
        ]
        if room is None:
            return lines
        chat = [*self._chat(heard, lines), *self._new_cheers()]
        return [*chat, *lines, self._call(room, page), self._clock(everything)]

    def _new_chat(self, room: RoomView | None) -> list[Remark]:
        lines, code = self._flow.update.chat, room.code if room else None
        last = self._last_chat
        count = sum(last is None or line.number > last.number for line in lines)
        # A room whose code was replaced is the same room, and still holds the last line heard.
        if code != self._code and not any(line is last for line in lines):
            count = _CHAT_ON_ARRIVAL
            self._table, self._company, self._called_absent, self._last_cheer = [], [], set(), 0
        self._code, self._last_chat = code, lines[-1] if lines else None
        latest = {line.number for line in lines[-count:]} if count else ()
        return [remark for remark in self._flow.chat(count) if remark.number in latest]

    def _chat(self, heard: list[Remark], coming: list[str]) -> list[str]:
        """The room leaves it to the page to announce what both would."""
        lines = []
        for remark in heard:
            if remark.person:
                lines.append(self._flow.words("plain.says", name=remark.speaker, text=remark.text))
            elif not any(remark.text[:-1].strip() in line for line in coming):
                lines.append(remark.text)
        return lines

    def _new_cheers(self) -> list[str]:
        """Each burst once, however it grows."""
        new = [cheer for cheer in self._flow.cheers() if cheer.number > self._last_cheer]
        self._last_cheer = max([self._last_cheer, *(cheer.number for cheer in new)])
        return [self._flow.words("plain.cheer", label=cheer.label) for cheer in new]

    def _new_advice(self, page: Page) -> list[str]:
        """What would come back with every question is said once."""
        figures = [page.teaching.lesson, *(figure for figure in page.figures if isinstance(figure, Joks))]
        advice = [
            *(line for figure in figures if figure for line in describe(self._flow.words, figure)),
            page.teaching.tip,
        ]
        new = [line for line in advice if line not in self._advice_given]
        self._advice_given.update(new)
        return new

    def _new_facts(self, page: Page) -> tuple[str, list[str]]:
        words = self._flow.words
        facts = [text.removeprefix("- ") for text in page.text]
        facts += (
            [words("plain.score", score=page.table.progress.score, best=page.table.progress.best)]
            if page.table.progress
            else []
        )
        figures = (figure for figure in page.figures if not isinstance(figure, Joks))
        facts += [line for figure in figures for line in describe(words, figure) if line]
        holding = [page.title, *facts]
        if page.table.shown:
            # A card's choices are the table's facts again once one has been picked.
            told = [*self._table, *self._asked.choices.values()]
            # So are they when they lose their numbers to a challenge.
            told += [fact.partition(" ")[2] for fact in self._table if question.is_numbered(fact)]
            if self._aside:
                told = self._table[1:]
                self.ask_again()
            if page.table.title_is_topic and self._table[:1] != [page.title]:
                told = []
            self._table, self._aside = holding, []
        else:
            told = self._aside if self._aside[:1] == [page.title] else []
            if not told:
                self.ask_again()
            self._aside = holding
        items = question.changed(list(filter(question.is_numbered, facts)), told)
        new_title = "" if page.title in told else page.title
        return new_title, [fact for fact in facts if fact not in told or fact in items]

    def _new_company(self, page: Page, *, announced: bool) -> str:
        if not page.table.shown or not page.table.seats:
            return ""
        words, seats = self._flow.words, page.table.seats
        # These change with each reload and each Profiler. The room tells of an absence that lasts.
        passing = words("standing.dropped"), words("standing.stands_in")
        old, self._company = self._company, [_noted(seat, leaving_out=passing) for seat in seats]
        # Comings and goings have a line of their own. A change of seats has none.
        if old == self._company or (old and announced):
            return ""
        self._called_absent = {seat.person.id for seat in seats if words("standing.dropped") in seat.notes}
        return words("plain.company", names=", ".join(map(_noted, seats)))

    def _returns(self, room: RoomView | None) -> list[str]:
        """The room passes over a short absence, but one that was read out needs its end."""
        members = room.members if room and self._called_absent else ()
        back = [member.id for member in members if member.online and member.id in self._called_absent]
        self._called_absent.difference_update(back)
        return [self._flow.words("room.back", who=Who(seat)) for seat in back]

    def _ask(self, page: Page, listed: list[str]) -> list[str]:
        old, new = self._asked, question.question_of(self._flow.words, page)
        self._asked = new
        turned = old.page_id != new.page_id
        asks_anew = turned and (page.turn.urgent or new.wants_text or not page.table.shown)
        prompt = "" if new.prompt in old.prompt and not asks_anew else new.prompt
        # At a large table, the count of who is waited for would be read down one by one.
        counting_down = page.table.shown and len(page.table.seats) > _SEATS_COUNTED_DOWN
        before, after = (_NUMBER.sub("", one.status) if counting_down else one.status for one in (old, new))
        status = new.status if asks_anew or after != before else ""
        main = new.main if asks_anew or new.main != old.main else ""
        return [
            " ".join(filter(None, (prompt, status, main))),
            *question.new_choices(old, new, listed),
            new.default if asks_anew or new.default != old.default else "",
            self._new_commands(page, old, new),
        ]

    def _new_commands(self, page: Page, old: Question, new: Question) -> str:
        afresh = not old.page_id or (new.wants_text and not old.wants_text)
        # The reactions come back at every reveal, where they would drown it.
        known = () if afresh else self._commands_met if page.table.reveal else old.commands
        # While a text is wanted, a slash tells a command from it.
        commands = ["/" * new.wants_text + command for command in new.commands if command not in known]
        self._commands_met.update(new.commands)
        listed = "; ".join(commands).removesuffix("!").rstrip()
        return self._flow.words("plain.commands", commands=listed) if listed else ""

    def _call(self, room: RoomView, page: Page) -> str:
        """When play starts waiting for this player: the bell, and a word if they are in a menu."""
        needed = next((prompt.id for prompt in room.prompts if prompt.needed), "")
        old, self._needed = self._needed, needed
        if needed in ("", old):
            return ""
        bell = "\a" * (self._flow.preferences["bell"] == "on")
        return bell + ("" if page.table.shown else self._flow.words("plain.your_move"))

    def seconds_to_warning(self) -> float | None:
        clock = self._flow.clock()
        if clock is None or not self._needed or clock.seconds_left <= _WARNING_SECONDS:
            return None
        return clock.seconds_left - _WARNING_SECONDS + 0.1

    def _clock(self, asked: bool) -> str:
        clock = self._flow.clock()
        if clock is None:
            return ""
        warned, self._warned = self._warned, self._needed if clock.seconds_left <= _WARNING_SECONDS else ""
        due = self._warned not in ("", warned)
        return self._flow.words("plain.seconds", count=round(clock.seconds_left)) if asked or due else ""
