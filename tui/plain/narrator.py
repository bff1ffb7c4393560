"""Reading pages out. Speech can't be skimmed, so only what is new is said."""

from engine.room.view import RoomView
from tui.model.flow import Flow
from tui.model.link import ChatLine
from tui.model.page import Page
from tui.pages import chat
from tui.pages.standing import standing
from tui.plain import question
from tui.plain.question import Question

_WARNING_SECONDS = 15
_CHAT_ON_ARRIVAL = 5


class Narrator:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._code = ""
        self._last_chat = 0
        self._table: list[str] = []
        """What has been said of the table and still holds. It outlasts a look at the menu or the help."""
        self._aside: list[str] = []
        """The same for a page away from the table, starting with its title."""
        self._company = ""
        self._asked = Question()
        self._commands_met: set[str] = set()
        self._needed = ""
        self._warned = ""

    def ask_again(self) -> None:
        self._asked = Question()

    def news(self, *, everything: bool) -> list[str]:
        flow, page = self._flow, self._flow.page()
        room = flow.update.room
        heard = self._new_chat(room)
        if everything:
            self._table, self._aside, self._company, self._asked = [], [], "", Question()
        message, flow.message = flow.message, ""
        title, facts = self._new_facts(page)
        company = self._new_company(room, page, announced=any(one.seat is None for one in heard))
        asking = self._ask(page, question.cards_listed(page, facts))
        lines = [message, title, company, *question.without_clashes(page, facts), *asking]
        if room is None:
            return lines
        return [*self._chat(room, heard, lines), *lines, self._call(room, page), self._clock(everything)]

    def _new_chat(self, room: RoomView | None) -> list[ChatLine]:
        lines, code = self._flow.update.chat, room.code if room else ""
        if code == self._code:
            new = [one for one in lines if one.number > self._last_chat]
        else:
            new = list(lines[-_CHAT_ON_ARRIVAL:])
            self._code, self._table, self._company = code, [], ""
        self._last_chat = lines[-1].number if lines else 0
        return new

    def _chat(self, room: RoomView, heard: list[ChatLine], coming: list[str]) -> list[str]:
        """The room leaves it to the page to announce what both would."""
        t, lines = self._flow.t, []
        for one in heard:
            text = chat.said(t, one)
            if one.seat:
                lines.append(t("plain.says", name=chat.speaker(t, room, one), text=text))
            elif not any(text[:-1].strip() in line for line in coming):
                lines.append(text)
        return lines

    def _new_facts(self, page: Page) -> tuple[str, list[str]]:
        facts = [text.removeprefix("- ") for text in page.text]
        facts += page.picture.describe() if page.picture else ()
        holding = [page.title, *facts]
        if page.at_table:
            # A card's choices are the table's facts again once one has been picked.
            told = [*self._table, *self._asked.choices.values()]
            if self._aside:
                told = self._table[1:]
                self.ask_again()
            self._table, self._aside = holding, []
        else:
            told = self._aside if self._aside[:1] == [page.title] else []
            if not told:
                self.ask_again()
            self._aside = holding
        items = question.changed(list(filter(question.is_numbered, facts)), told)
        return "" if page.title in told else page.title, [
            fact for fact in facts if fact not in told or fact in items
        ]

    def _new_company(self, room: RoomView | None, page: Page, *, announced: bool) -> str:
        if room is None or not page.at_table:
            return ""
        t = self._flow.t
        names = [
            f"{member.name} ({', '.join(facts)})" if (facts := standing(t, room, member)) else member.name
            for member in room.members
        ]
        old, self._company = self._company, t("plain.company", names=", ".join(names))
        # Comings and goings have a line of their own. A change of seats has none.
        return "" if old == self._company or (old and announced) else self._company

    def _ask(self, page: Page, listed: list[str]) -> list[str]:
        old, new = self._asked, question.question_of(self._flow.t, page)
        self._asked = new
        turned = old.page_id != new.page_id
        asks_anew = turned and (page.urgent or new.wants_text or not page.at_table)
        prompt = question.carried_on(old.prompt, new.prompt) if page.reveal else new.prompt
        if new.prompt in old.prompt and not asks_anew:
            prompt = ""
        status = new.status if asks_anew or new.status != old.status else ""
        return [
            f"{prompt} {status}".strip(),
            *question.new_choices(old, new, listed),
            new.default if asks_anew or new.default != old.default else "",
            self._new_commands(page, old, new),
        ]

    def _new_commands(self, page: Page, old: Question, new: Question) -> str:
        afresh = not old.page_id or (new.wants_text and not old.wants_text)
        # The reactions come back at every reveal, where they would drown it.
        known = () if afresh else self._commands_met if page.reveal else old.commands
        # While a text is wanted, a slash tells a command from it.
        commands = ["/" * new.wants_text + one for one in new.commands if one not in known]
        self._commands_met.update(new.commands)
        listed = "; ".join(commands).removesuffix("!").rstrip()
        return self._flow.t("plain.commands", commands=listed) if listed else ""

    def _call(self, room: RoomView, page: Page) -> str:
        """When play starts waiting for this player: the bell, and a word if they are in a menu."""
        needed = next((prompt.id for prompt in room.prompts if prompt.needed), "")
        old, self._needed = self._needed, needed
        if needed in ("", old):
            return ""
        bell = "\a" * (self._flow.preferences["bell"] == "on")
        return bell + ("" if page.at_table else self._flow.t("plain.your_move"))

    def seconds_to_warning(self) -> float | None:
        left = self._seconds_left()
        if left is None or not self._needed or left <= _WARNING_SECONDS:
            return None
        return left - _WARNING_SECONDS + 0.1

    def _seconds_left(self) -> float | None:
        room = self._flow.update.room
        return None if room is None or room.timer == "beat" else room.seconds_left

    def _clock(self, asked: bool) -> str:
        left = self._seconds_left()
        if left is None:
            return ""
        warned, self._warned = self._warned, self._needed if left <= _WARNING_SECONDS else ""
        due = self._warned not in ("", warned)
        return self._flow.t("plain.seconds", count=round(left)) if asked or due else ""
