"""Cloudflare's quick tunnel, through its own program."""

import asyncio
import os
import re
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, PIPE, STDOUT
from typing import NoReturn

from server.doors.relay import output
from server.doors.relay.tunnel import Addresses, TunnelError

DNS_SECONDS = 4
"""A name that is looked up before it exists is remembered as missing, for minutes."""
# Its log holds other links, but only this one is in a box.
_BOXED_LINK = re.compile(r"\| +(https://\S+) +\|")
_CONNECTED = "Registered tunnel connection"
_ADVICE = "A new link can take a minute to work. If it never does, use --share alone."


class CloudflaredTunnel:
    name = "cloudflared"
    silence_advice = "It needs to connect out on port 7844. If this network blocks that, use --share alone."

    def __init__(self, program: str, web_port: int) -> None:
        # With its usual config file it would follow that file's rules, which may lead to other services.
        options = "--no-autoupdate", "--config", os.devnull, "--url", f"http://127.0.0.1:{web_port}"
        self._command = program, "tunnel", *options

    async def run(self, announce: Callable[[Addresses], None]) -> NoReturn:
        try:
            process = await asyncio.create_subprocess_exec(
                *self._command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT
            )
        except OSError as error:
            raise TunnelError(f"Cannot run {self._command[0]}: {error.strerror}.") from None
        assert process.stdout
        link, last_words = None, ""
        try:
            # A line too long to read ends it.
            with suppress(ValueError):
                async for raw in process.stdout:
                    last_words = line = output.plain(raw.decode(errors="replace"))
                    if boxed := _BOXED_LINK.search(line):
                        link = output.safe_link(boxed[1])
                    elif link and _CONNECTED in line:
                        await asyncio.sleep(DNS_SECONDS)
                        announce(Addresses(link, link_advice=_ADVICE))
                        link = None
            raise TunnelError(f"cloudflared stopped.{output.quoted(last_words)}")
        finally:
            # Asked politely, it would wait half a minute for connections to end.
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
