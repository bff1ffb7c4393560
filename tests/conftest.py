import os
import signal

import pytest

from server.cli import environment

# As the command does, before anything imports Textual.
environment.scrub()

# Under nohup or in the background these are ignored, and the programs that tests start would inherit that.
# A handler that does nothing is not inherited.
for number in (signal.SIGHUP, signal.SIGINT):
    if signal.getsignal(number) is signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture
def serve(tmp_path):
    """Starts real servers, by default all on one data folder, and ends them afterwards."""
    from tests.processes import Server

    servers = []

    def start(folder=tmp_path / "data", **options):
        servers.append(Server(folder, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop(signal.SIGKILL)


@pytest.fixture(autouse=True)
def _close_terminals():
    yield
    from tests.processes import Terminal

    for terminal in Terminal.open:
        terminal.close()


@pytest.fixture
def open_parlour(tmp_path):
    """Opens hubs in this process, by default all on one data folder."""
    from tests.inprocess import Parlour

    opened = []

    def start(folder=tmp_path / "data", **options):
        opened.append(Parlour(folder, **options))
        return opened[-1]

    yield start
    for one in opened:
        one.crash()


@pytest.fixture
def parlour(open_parlour):
    return open_parlour()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("No test may skip in CI.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
