"""One player's way through the pages, whichever medium shows them."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from inspect import isawaitable

from engine.actions import Event, Prompt, Refusal, SeatId
from engine.room.commands import Command, Verb
from tui.languages.words import Words
from tui.model import preferences
from tui.model.drafts import Drafts, Parts
from tui.model.link import Link, Update
from tui.model.medium import Medium
from tui.model.page import Act, Choice, Page
from tui.model.presenter import RoomPresenter
from tui.model.talk import REACTION_ICONS, Cheer, Clock, Remark, Voice

NEARLY_UP = 30
"""With this many seconds left, a page offers more time."""

_NO_WAY_BACK = (
    "closed.moved",
    "closed.signed_out",
    "closed.relinked",
    "closed.erased_elsewhere",
    "closed.banned",
)

Dialog = Callable[["Flow"], Page | None]
"""Built afresh from each update. One that no longer applies returns None, and closes."""


async def perform(act: Act) -> None:
    if isawaitable(result := act()):
        await result


class Flow:
    def __init__(
        self,
        link: Link,
        medium: Medium,
        guessed: Mapping[str, str],
        show: Callable[["Flow"], Page],
        shown_at_table: frozenset[str],
    ) -> None:
        self.link = link
        self.medium = medium
        self.message = ""
        """A refusal or other short news. The medium clears it once it has been seen."""
        self.good_news = ""
        """The message, if it is not a complaint."""
        self.clipboard = ""
        """For the medium to copy, and then clear."""
        self.download: tuple[str, str] | None = None
        """A file's name and text, for the medium to hand over, and then clear."""
        self.drafts = Drafts(link)
        self.dialogs: list[Dialog] = []
        self.speaker: SeatId = ""
        """On a shared device, who last chose to speak."""
        self.can_erase = True
        """What is shown can be taken off the screen again, as a shared device needs."""
        self.guessed = dict(guessed)
        self.update: Update = link.update()
        self.preferences = preferences.in_force(guessed, self.update.preferences)
        self.words = Words()
        self.presenter = RoomPresenter(self.words, (), shown_at_table)
        self._show = show
        self._page: Page | None = None
        self._stale = True
        self._notice: Event | None = None
        self._last_in_room: Update | None = None

    @property
    def parts(self) -> Parts:
        return self.drafts.moves

    def stale(self) -> None:
        """The link has news, or time has passed."""
        self._stale = True

    def rebuild(self) -> None:
        """Something that the link doesn't know of has changed, such as a dialog."""
        self._page, self._stale = None, True

    def catch_up(self) -> None:
        if self._stale:
            self._pull()

    def page(self) -> Page:
        """The very same object for as long as nothing on it has changed."""
        self.catch_up()
        if self._page is None:
            self._page = self._show(self)
        return self._page

    def _pull(self) -> None:
        old, was_nearly_up = self.update, self.nearly_up
        self.update = new = self.link.update()
        self._stale = False
        same = self._page is not None and new.room is old.room and new == old
        # A shared screen has no chat beside its page, so the page tells what was said.
        same = same and not (new.shared_screen and new.chat is not old.chat)
        if same and self.nearly_up == was_nearly_up:
            return
        if new.preferences is not old.preferences:
            self.preferences = preferences.in_force(self.guessed, new.preferences)
        self._page = None
        self.presenter = self.presenter.following(self.preferences, new.room)
        self.words = self.presenter.words
        if new.stage != old.stage or new.offer != old.offer:
            self.dialogs.clear()
        self.drafts.follow(new)
        if new.room and old.room and new.room.you != old.room.you:
            # The chat goes with the device to whoever has it now.
            self.speaker = ""
        if new.room and old.room and new.room.stage != old.room.stage and self.message == self.good_news:
            # A terminal shows it until the next key, and it would read as news of the new game.
            self.message = ""
        if new.notice is not self._notice and new.notice and new.stage != "closed":
            self.message = self.words.event(new.notice)
        self._notice = new.notice
        if new.stage != "closed":
            self._last_in_room = new if new.held else None

    @property
    def closed(self) -> bool:
        return self.update.stage == "closed"

    def farewell(self) -> str:
        """What stays on the terminal afterwards."""
        self._pull()
        words, why, last = self.words, self.update.notice, self._last_in_room
        lines = [words.event(why) if why else words("closed.bye")]
        if last and last.room and last.room.only_practice:
            return lines[0]
        if last and last.local:
            lines.append(words("closed.saved"))
        elif last and not last.borrowed and not (why and why.code.startswith(_NO_WAY_BACK)):
            way_back = last.way_back
            if self.medium.name == "plain" and last.room:
                # The room's own line would bring them back to the full screen.
                way_back = way_back.replace(f"{last.room.code}@", "plain@")
            lines.append(words("closed.way_back", invitation=way_back))
            if not last.keyed and (code := last.held[0].rejoin_code):
                lines += [words("closed.code_advice"), words("closed.code", code=code)]
        return "\n".join(lines)

    # Beside the page. These read the update that `page` last pulled.

    @property
    def nearly_up(self) -> bool:
        return (self.update.seconds_left or 0) <= NEARLY_UP

    def clock(self) -> Clock | None:
        """Once it has run down to NEARLY_UP, the medium calls `stale`."""
        room, left = self.update.room, self.update.seconds_left
        if room is None or left is None or room.timer == "beat":
            return None
        stands = room.paused or room.too_few_players or self.update.cannot_save
        return Clock(left, running=self.presenter.anyone_here and not stands)

    def chat(self, most: int, *, with_game: bool = False) -> list[Remark]:
        """The latest lines. What the table shows of the game is left out, unless it is asked for."""
        return self.presenter.remarks(self.update.chat, most, with_game=with_game)

    def cheers(self) -> list[Cheer]:
        return [
            Cheer(
                one.number,
                one.reaction,
                self.words(f"reaction.{one.reaction}"),
                REACTION_ICONS[one.reaction],
                one.count,
            )
            for one in self.update.bursts
        ]

    @property
    def has_chat(self) -> bool:
        update = self.update
        return update.room is not None and bool(update.held) and not update.local

    def voice(self) -> Voice | None:
        """None where there is no chat."""
        if not self.has_chat:
            return None
        held = self.update.held
        free = [one.seat for one in held if one.may_speak]
        if not free:
            return Voice(self.presenter.person(held[0].seat), (), self.words("table.silent"))
        you = self.update.room.you if self.update.room else ""
        speaker = next(seat for seat in (self.speaker, you, *free) if seat in free)
        at = free.index(speaker)
        return Voice(self.presenter.person(speaker), self.presenter.people(free[at + 1 :] + free[:at]))

    async def say(self, text: str) -> None:
        voice = self.voice()
        await self.link.say(text, voice.speaker.id if voice else None)

    # Acts

    async def attempt(self, act: Act, *, changes_page: bool = True) -> bool:
        """Whether it happened. A medium takes one at a time, and keeps showing news while it waits."""
        self.message = ""
        before = self.drafts.copy()
        try:
            await perform(act)
            await self.drafts.save_changes(before)
        except Refusal as refusal:
            self.message = self.words(f"refusal.{refusal.code}", **refusal.params)
            return False
        finally:
            self.stale()
            if changes_page:
                self.rebuild()
        return True

    def open(self, dialog: Dialog) -> Act:
        return partial(self.dialogs.append, dialog)

    def show_only(self, *dialogs: Dialog) -> None:
        self.dialogs[:] = dialogs

    def close(self) -> None:
        del self.dialogs[-1:]

    def then_close(self, act: Act, *, every: bool = False) -> Callable[[], Awaitable[None]]:
        """The dialog stays open if the act is refused."""

        async def both() -> None:
            # Counted first, since the dialog may close by itself while the act is under way.
            under = 0 if every else max(0, len(self.dialogs) - 1)
            await perform(act)
            del self.dialogs[under:]

        return both

    def command(self, verb: Verb, seat: str = "", name: str = "", value: str = "") -> Act:
        return partial(self.link.send, Command(verb, seat, name, value))

    def confirming(
        self, question: str, yes: str, act: Act, prompt: Prompt | None = None, *, closes_all: bool = True
    ) -> Act:
        """The question lapses with the game that it was asked in, or with the prompt that it would answer."""
        stage = self.update.room and self.update.room.stage

        def dialog(flow: Flow) -> Page | None:
            room = flow.update.room
            if room and (room.stage != stage or (prompt and prompt not in room.prompts)):
                return None
            choices = [
                Choice("yes", yes, flow.then_close(act, every=closes_all), main=True),
                Choice("no", flow.words("key.cancel").capitalize(), flow.close),
            ]
            return Page(f"confirm:{question}", flow.words("sure"), text=[question], choices=choices)

        return self.open(dialog)

    def ask_to_quit(self) -> Act:
        """Asked a second time, it quits."""
        asked = self.dialogs[-1:] == [_way_out]
        return self.link.close if asked else self.open(_way_out)

    def copy(self, text: str) -> None:
        self.clipboard = text
        self.reassure(self.words("copied"))

    def reassure(self, text: str) -> None:
        self.message = self.good_news = text


def _way_out(flow: Flow) -> Page:
    words, update = flow.words, flow.update
    text = [words("quit.saved" if update.local else "quit.seat_kept")] if update.held else []
    choices = [
        Choice("yes", words("quit.yes"), flow.link.close, main=True),
        Choice("no", words("quit.no"), flow.close),
    ]
    return Page("quit", words("menu.quit"), words("quit.prompt"), text=text, choices=choices)
