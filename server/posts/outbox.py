"""Sends the posts that are due. A row goes only once its post has been sent or given up."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from engine.actions import Refusal
from server.base.clock import Alarm, Clock
from server.base.jobs import Jobs
from server.base.log import log, where
from server.posts.addresses import Address, allowed
from server.posts.formats import Message
from server.posts.limits import Limits
from server.posts.replies import FOR_THE_OPERATOR, WORTH_RETRYING, Outcome
from server.settings.config import Config
from server.store import outbox
from server.store.outbox import FAILURE, Post
from server.store.store import Store
from server.store.writer import Writer

RETRY_SECONDS = (15, 60, 300, 1800)
_SECONDS_APART = 1
"""Slack and Google Chat take one post a second."""
_ROOMS_A_LOOK = 100
"""After an outage, taking up every waiting room at once would hold up players' keys."""
_AT_ONCE = 8
"""For each service, so that a slow one holds up no other."""

Send = Callable[[Address, Message], Awaitable[Outcome]]


class Helpers(NamedTuple):
    """What the outbox needs from the layers above it."""

    send: Send
    ways_in: Callable[[str], tuple[str, str]]
    """A room's link and ssh command. They are asked for at the last moment, since a tunnel's link changes."""
    open_to_friends: Callable[[], bool]
    """False while a tunnel has no link to give, and then posts wait."""
    report: Callable[[str, str, str], Awaitable[None]]
    """Tells a room, by its code, of an address and its trouble, if any."""


class Outbox:
    def __init__(self, store: Store, writer: Writer, config: Config, clock: Clock, jobs: Jobs) -> None:
        self.limits = Limits(clock)
        self._store, self._writer, self._clock, self._jobs = store, writer, clock, jobs
        self._hosts = config.webhook_hosts
        self._helpers: Helpers | None = None
        self._next: Alarm | None = None
        self._busy: set[str] = set()
        """The rooms that have a post under way, or have just had one."""
        self._unrecorded: dict[tuple[str, int], Outcome] = {}
        """While the disk is full, what became of a post is kept here, so that it isn't sent again."""
        self._places: dict[str, asyncio.Semaphore] = defaultdict(partial(asyncio.Semaphore, _AT_ONCE))

    @property
    def running(self) -> bool:
        return self._helpers is not None

    def start(self, helpers: Helpers) -> None:
        self._helpers = helpers
        self._look()

    def stop(self) -> None:
        """Posts under way are finished and recorded. The rest wait for the next start."""
        self._helpers = None
        if self._next:
            self._next.cancel()

    async def send_now(self, address: Address, code: str, post: Post) -> Outcome:
        if self._helpers is None:
            raise Refusal("posts.off")
        link, command = self._helpers.ways_in(code) if post.way_in else ("", "")
        message = Message(post.lines, link, command if post.invites or not link else "")
        return await self._helpers.send(address, message)

    def _look(self) -> None:
        self._next = self._clock.call_later(_SECONDS_APART, self._look)
        if self._helpers is None or not self._helpers.open_to_friends():
            return
        due = dict.fromkeys(outbox.rooms_due(self._store, self._clock.date()))
        for code in [code for code in due if code not in self._busy][:_ROOMS_A_LOOK]:
            self._busy.add(code)
            self._jobs.start(self._serve(code))

    async def _serve(self, code: str) -> None:
        try:
            if row := outbox.next_due(self._store, code, self._clock.date()):
                async with self._places[row[2].service]:
                    # The host may have removed the address during the wait.
                    if row == outbox.next_due(self._store, code, self._clock.date()):
                        await self._deal_with(code, *row)
        finally:
            self._clock.call_later(_SECONDS_APART, partial(self._busy.discard, code))

    async def _deal_with(self, code: str, number: int, tries: int, post: Post) -> None:
        if (helpers := self._helpers) is None:
            return
        if number == FAILURE:
            await self._writer.commit(partial(outbox.delete, self._store, code, number))
            return
        if (code, number) not in self._unrecorded:
            self._unrecorded[code, number] = await self._try(code, post)
        outcome = self._unrecorded[code, number]
        await self._writer.commit(
            partial(self._record, code, number, tries, post, outcome, self._clock.date())
        )
        del self._unrecorded[code, number]
        if outcome.trouble:
            log.info("post failed service=%s trouble=%s", post.service, outcome.trouble)
        await helpers.report(code, post.address, outcome.trouble)

    async def _try(self, code: str, post: Post) -> Outcome:
        if self._clock.date() >= post.stale_at:
            return Outcome("stale")
        if (address := allowed(post.address, self._hosts)) is None:
            return Outcome("not_listed")
        try:
            return await self.send_now(address, code, post)
        except Exception as error:
            log.error("a post failed: %s", where(error))
            return Outcome("silent")

    def _record(self, code: str, number: int, tries: int, post: Post, outcome: Outcome, date: float) -> None:
        with self._store.writing() as db:
            if not outbox.holds(db, code, number):
                return
            if outcome.trouble:
                outbox.note_failure(db, code, post.service, outcome.trouble, date)
            else:
                outbox.delete(self._store, code, FAILURE)
            if outcome.trouble in WORTH_RETRYING and tries < len(RETRY_SECONDS):
                again = date + max(outcome.wait, RETRY_SECONDS[tries])
                if again < post.stale_at:
                    outbox.put_off(db, code, number, again)
                    return
            outbox.delete(self._store, code, number)

    def failing(self) -> list[dict[str, str]]:
        """For `status`: the rooms whose latest post failed, within the last week."""
        return [
            {"room": code, "service": post.service, "trouble": post.trouble, "why": why}
            for code, post in outbox.failures(self._store)
            if (why := FOR_THE_OPERATOR.get(post.trouble))
        ]
