import asyncio
import logging

import pytest

from tests.server.ssh.wire import Served


@pytest.fixture
async def listen(open_parlour, tmp_path, caplog):
    """Starts listeners on loopback, given config keys. An error that reaches the loop fails the test."""
    caplog.set_level(logging.INFO, "parlour")
    loop, started, errors = asyncio.get_running_loop(), [], []
    loop.set_exception_handler(lambda _, context: errors.append(context))
    loop.set_task_factory(getattr(asyncio, "eager_task_factory", None))

    async def start(**settings):
        parlour = open_parlour(tmp_path / f"data{len(started)}", host="127.0.0.1", port=0, **settings)
        started.append(await Served(parlour).start())
        return started[-1]

    yield start
    for served in started:
        await served.stop()
    assert not errors


@pytest.fixture
async def served(listen):
    return await listen()


@pytest.fixture
async def skip():
    """Moves the event loop's own clock on, where the hub's has no say."""
    loop = asyncio.get_running_loop()

    def ahead(seconds):
        time = loop.time
        loop.time = lambda: time() + seconds

    return ahead
