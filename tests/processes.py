"""Real processes for tests: the server on loopback, and programs in a terminal whose screen can be read."""

import fcntl
import os
import pty
import re
import select
import shutil
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte
import pytest

from server.cli import control

ROOT = Path(__file__).parent.parent
PATIENCE = 60
"""Only ever used up by a test that fails."""


def need(program, package):
    """An optional program's path. Without it a test skips, except in CI."""
    path = shutil.which(program, path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{program} is not installed (package {package})"
        )
    return path


def environment(**changes):
    """Nothing of the developer's own settings, keys or language."""
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "TMPDIR")}
    return {**kept, "PYTHONPATH": str(ROOT), "LANG": "C.UTF-8", "TERM": "xterm-256color", **changes}


def parlour(*arguments, seed=None, launcher="tests.launcher"):
    """The command line of the real command or, given a seed, of the launcher."""
    start = (
        [Path(sys.executable).with_name("parlour")]
        if seed is None
        else [sys.executable, "-m", launcher, seed]
    )
    return [str(word) for word in (*start, *arguments)]


def until(condition, describe=lambda: "", wait=time.sleep):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{describe()}"
        wait(0.02)
    return result


class Terminal:
    """A program in a pty. `text` is its screen and `raw` every byte that it has written."""

    open = ()

    def __init__(self, command, size=(80, 24), **variables):
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._fd, theirs = pty.openpty()
        self._set_size(*size)
        self.process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment(**variables),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)
        Terminal.open += (self,)

    def _set_size(self, width, height):
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._set_size(width, height)

    @staticmethod
    def pump(seconds=0):
        """Reads every open terminal, so that none of their programs blocks."""
        by_fd = {terminal._fd: terminal for terminal in Terminal.open}
        while by_fd and (ready := select.select(by_fd, [], [], seconds)[0]):
            seconds = 0
            for fd in ready:
                try:
                    data = os.read(fd, 65536)
                except OSError:
                    data = b""
                by_fd[fd].raw += data
                by_fd[fd]._stream.feed(data)
                if not data:
                    del by_fd[fd]

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows)

    def type(self, keys):
        os.write(self._fd, keys.encode())

    def until(self, condition):
        return until(condition, lambda: self.text, Terminal.pump)

    def expect(self, pattern):
        """The match, once the screen shows it."""
        return self.until(lambda: re.search(pattern, self.text))

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        Terminal.pump()
        return self.process.returncode

    def hang_up(self):
        """As when its window is closed."""
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(null, self._fd)
        os.close(null)

    def close(self):
        if self in Terminal.open:
            Terminal.open = tuple(other for other in Terminal.open if other is not self)
            self.process.kill()
            self.process.wait()
            os.close(self._fd)


class Server:
    """`settings` are config keys. With a seed of None it is the real command, on the real clock.

    With `web_port=0`, `url` is its home page. To restart it in the same place, pass `port` and `web_port`.
    """

    def __init__(self, folder, seed=1, launcher="tests.launcher", **settings):
        self.folder = Path(folder)
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        self._log = self.folder.with_suffix(".log")
        place = ("--host", "127.0.0.1", "--port", settings.pop("port", 0), "--data-dir", folder)
        command = parlour("serve", *place, seed=seed, launcher=launcher)
        variables = {f"PARLOUR_{key.upper()}": str(value) for key, value in settings.items()}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment(**variables)
            )
        try:
            until(lambda: "Data folder:" in self.log or self.process.poll() is not None, lambda: self.log)
            assert self.process.poll() is None, self.log
            status = control.ask(self.folder, {"ask": "status"})
            self.port, self.web_port = status["port"], status["web_port"]
            self.url = self.web_port and f"http://127.0.0.1:{self.web_port}"
        except BaseException:
            self.stop(signal.SIGKILL)
            raise

    @property
    def log(self):
        return self._log.read_text()

    def ssh_command(self, user="game", *options, key=None):
        settings = (
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "LogLevel=ERROR",
            "IdentityAgent=none",
        )
        identity = ("-i", str(key), "-o", "IdentitiesOnly=yes") if key else ("-o", "PubkeyAuthentication=no")
        fixed = [word for setting in (*settings, "SendEnv=LANG") for word in ("-o", setting)]
        ssh = need("ssh", "openssh-client")
        return [
            ssh,
            "-F",
            "/dev/null",
            "-p",
            str(self.port),
            *fixed,
            *identity,
            *options,
            f"{user}@127.0.0.1",
        ]

    def ssh(self, user="game", *options, key=None, size=(80, 24), **variables):
        return Terminal(self.ssh_command(user, *options, key=key), size, **variables)

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
        until(lambda: self.process.poll() is not None, lambda: self.log)
        return self.process.returncode
