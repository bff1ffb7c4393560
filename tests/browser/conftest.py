import pytest

from tests.browser.gallery import open_chromium
from tests.browser.phone import Phone
from tests.e2e import launcher
from tests.e2e.deck import write_deck


# For a module, no longer: while Playwright is open, no other event loop can run in this thread.
@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def _close_pages(chromium):
    yield
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def serve_web(serve, tmp_path):
    def start(**settings):
        return serve(write_deck(tmp_path / "data"), launcher=launcher.NAME, **{"web_port": 0, **settings})

    return start


@pytest.fixture
def open_phone(chromium):
    """No page may raise an error, break its security policy, or ask anything of another host."""
    phones = []

    def start(address, name="Ana", **options):
        phones.append(Phone(chromium, address, name, **options))
        return phones[-1]

    yield start
    assert not [fault for phone in phones for fault in phone.faults]
