import pytest

from tests.server.posts.group import Group
from tests.server.posts.services import Services


@pytest.fixture
async def services():
    started = await Services().start()
    yield started
    await started.stop()


@pytest.fixture
async def group(tmp_path, services):
    made = Group(tmp_path, services)
    yield made
    await made.hub.settled()
    made.parlour.crash()
