"""The command line, in the test's own process or in another."""

import subprocess
import time

from server.cli import main as cli
from server.doors.ssh.hostkey import host_key
from tests.inprocess import HandClock
from tests.processes import PATIENCE, environment, parlour
from tests.server.sessions.evening import gather, to_the_secret


def run(capsys, folder, *arguments):
    """The exit status, and all that was printed."""
    capsys.readouterr()
    status = cli.main([*map(str, arguments), "--data-dir", str(folder)])
    return status, "".join(capsys.readouterr())


def fail_to_serve(folder, port=0, *flags):
    """The one line that says why."""
    command = parlour("serve", "--host", "127.0.0.1", "--port", port, "--data-dir", folder, *flags)
    done = subprocess.run(command, capture_output=True, text=True, env=environment(), timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


def leave_a_game(open_hub, folder):
    """In a folder that a real server can take over. Returns what the Profiler, Ana, last saw."""
    host_key(folder)
    hub = open_hub(folder=folder, clock=HandClock(time.time()))
    ana, *_ = to_the_secret(gather(hub, keyed=True))
    update = ana.update()
    hub.crash()
    return update
