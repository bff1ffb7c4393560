"""Keeping a tunnel open, and knowing all the while whether friends can get in."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NoReturn
from urllib.parse import urlsplit

from server.base.log import log, where
from server.doors.relay.check import Checker, Problem
from server.doors.relay.tunnel import Addresses, SshAddress, Tunnel, TunnelError

ADDRESS_SECONDS = 30
"""How long a relay has to give a link."""
RECHECK_SECONDS = 120
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1, 30
SETTLE_SECONDS = 0.3
"""A relay names its addresses one at a time."""
_FAILURES_TO_TELL, _FAILURES_TO_REOPEN = 2, 4
_PLACEHOLDER = re.compile(r"(.*\.)?example(\.com|\.net|\.org)?")
REACHED = "Friends can reach this."


@dataclass(frozen=True, slots=True)
class Reach:
    """What is known of the way in."""

    text: str
    reachable: bool | None = None
    """None while it is being found out."""
    link: str = ""
    ssh: SshAddress | None = None
    """Only an address that has passed the check."""


class Watch:
    def __init__(self, checker: Checker, report: Callable[[Reach], None]) -> None:
        """`report` is called at each change."""
        self._checker = checker
        self._report = report
        self._reach = Reach("")

    async def keep_open(self, tunnel: Tunnel) -> NoReturn:
        self._set(Reach(f"Connecting to {tunnel.name}..."))
        clock, wait = asyncio.get_running_loop().time, FIRST_RETRY_SECONDS
        while True:
            began = clock()
            try:
                await self._run_once(tunnel)
            except TunnelError as error:
                why = str(error)
            except Exception as error:
                log.error("the tunnel failed: %s", where(error))
                why = "The tunnel failed; the log says where."
            if self._reach.reachable and clock() - began > LONGEST_RETRY_SECONDS:
                wait = FIRST_RETRY_SECONDS
            text = f"Friends can't get in, and Parlour keeps trying. Games are kept. {why}"
            # Invitations keep the last addresses, which many relays give back.
            self._set(replace(self._reach, text=text, reachable=False))
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_RETRY_SECONDS)

    async def _run_once(self, tunnel: Tunnel) -> NoReturn:
        current: Addresses | None = None
        checking: asyncio.Task[None] | None = None

        def announce(addresses: Addresses) -> None:
            nonlocal current, checking
            if addresses != current and not deadline.expired():
                deadline.reschedule(None)
                if checking:
                    checking.cancel()
                current = addresses
                checking = asyncio.create_task(self.keep_checking(addresses, lambda: deadline.reschedule(0)))

        try:
            async with asyncio.timeout(ADDRESS_SECONDS) as deadline:
                await tunnel.run(announce)
        except TimeoutError:
            if current:
                raise TunnelError(f"{tunnel.name} no longer passes on the link.") from None
            raise TunnelError(f"{tunnel.name} gave no link in time. {tunnel.silence_advice}") from None
        finally:
            if checking:
                checking.cancel()

    async def keep_checking(self, addresses: Addresses, reopen: Callable[[], None] | None = None) -> None:
        """`reopen` asks for a new tunnel, when a relay has dropped the link but not the connection."""
        await asyncio.sleep(SETTLE_SECONDS)
        host = urlsplit(addresses.link).hostname or (addresses.ssh.host if addresses.ssh else "")
        if _PLACEHOLDER.fullmatch(host):
            self._set(
                Reach(f"{host} is only an example: put your own name in its place.", False, addresses.link)
            )
            return
        self._set(Reach(f"Checking {addresses.link or host} from outside...", link=addresses.link))
        failures, has_worked = 0, False
        while True:
            problem = await self._check(addresses)
            if problem is None:
                failures, has_worked = 0, True
                await asyncio.sleep(RECHECK_SECONDS)
                continue
            failures += 1
            if failures >= _FAILURES_TO_TELL:
                text = f"Friends can't reach {addresses.link or host}: {problem.cause}. {problem.advice}"
                self._set(replace(self._reach, text=text, reachable=False))
            if reopen and has_worked and problem.answered and failures >= _FAILURES_TO_REOPEN:
                reopen()
                return
            await asyncio.sleep(min(FIRST_RETRY_SECONDS * 2 ** min(failures - 1, 10), LONGEST_RETRY_SECONDS))

    async def _check(self, addresses: Addresses) -> Problem | None:
        """Reports a success. With a link that works, a failure of SSH is only a note."""
        checker, link, ssh = self._checker, addresses.link, addresses.ssh
        if link and (problem := await checker.link_problem(addresses)):
            return problem
        text = REACHED
        if ssh and (problem := await checker.ssh_problem(addresses)):
            if not link:
                return problem
            text += f" But not by ssh, at {ssh.host} port {ssh.port}: {problem.cause}. {problem.advice}"
            ssh = None
        if link.startswith("https:") and not checker.sees_visitors:
            text += " No trusted proxy sends X-Forwarded-For, so they all share one address's limits."
        self._set(Reach(text, True, link, ssh))
        return None

    def _set(self, reach: Reach) -> None:
        if reach != self._reach:
            self._reach = reach
            self._report(reach)
