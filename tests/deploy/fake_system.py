"""Stands in for the programs through which the installer changes a machine: fake_system.py NAME [ARGUMENT...]

Calls are noted in $SYSTEM_ROOT/calls. `systemctl start` really runs the unit's command, as the unit's user.
"""

import os
import pwd
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(os.environ["SYSTEM_ROOT"])
PID = ROOT / "pid"


def running():
    try:
        return psutil.Process(int(PID.read_text())).status() != psutil.STATUS_ZOMBIE
    except (FileNotFoundError, psutil.NoSuchProcess):
        return False


def start():
    unit = dict(re.findall(r"^(\w+)=(.*)", (ROOT / "etc/systemd/system/parlour.service").read_text(), re.M))
    user = pwd.getpwnam(unit["User"])
    with (ROOT / "journal").open("w") as journal:
        process = subprocess.Popen(
            shlex.split(unit["ExecStart"]),
            user=user.pw_uid,
            group=user.pw_gid,
            extra_groups=[],
            umask=int(unit["UMask"], 8),
            cwd="/",
            env={},
            stdin=subprocess.DEVNULL,
            stdout=journal,
            stderr=journal,
        )
    PID.write_text(str(process.pid))


def stop():
    if running():
        os.kill(int(PID.read_text()), signal.SIGTERM)
    deadline = time.monotonic() + 60
    while running():
        assert time.monotonic() < deadline, "the server did not stop"
        time.sleep(0.05)
    PID.unlink(missing_ok=True)


def main(*call):
    with (ROOT / "calls").open("a") as calls:
        print(*call, file=calls)
    match call:
        case ["systemctl", "start", "parlour"] if not running():
            start()
        case ["systemctl", "stop", "parlour"] | ["systemctl", "disable", *_, "--now", "parlour"]:
            stop()
        case ["systemctl", "is-active", *_]:
            return 0 if running() else 3
        case ["systemctl", "reload-or-restart", "caddy"]:
            return int((ROOT / "port-80-taken").exists())
        case ["apt-get", "install", *_, "caddy"]:
            (ROOT / "etc/caddy").mkdir(parents=True)
            (ROOT / "etc/caddy/Caddyfile").write_text(os.environ["OWN_SITE"])
        case ["journalctl", *_]:
            print((ROOT / "journal").read_text())
        case ["getent", *_]:
            return 0 if "useradd" in (ROOT / "calls").read_text() else 2
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
