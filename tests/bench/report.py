"""The table of results, and what they were measured on."""

import os
import platform
import re
import sqlite3
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import psutil

from tests.bench.servers import CLIENT_CORE, SERVER_CORE

HEADER = "| Measure | Result | Target | |\n| --- | --- | --- | --- |"


@dataclass
class Row:
    measure: str
    result: str
    target: str = ""
    share: float | None = None
    """The result as a share of what the target allows."""

    def __str__(self):
        verdict = "" if self.share is None else "met" if self.share <= 1 else "**missed**"
        return f"| {self.measure} | {self.result} | {self.target} | {verdict} |"


def ms(seconds):
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def against_echo(measure, cpu, floor, times=None):
    result = f"{ms(cpu)}, {cpu / floor:.1f} times the echo's {ms(floor)}"
    return (
        Row(measure, result, f"at most {times} times", cpu / floor / times) if times else Row(measure, result)
    )


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def spread(times, what="keys"):
    middle, late = percentile(times, 0.5), percentile(times, 0.99)
    return f"50th {ms(middle)}, 99th {ms(late)}, worst {ms(max(times))} ({len(times):,} {what})"


def key_to_screen(measure, times, seconds):
    return Row(
        measure, spread(times), f"99th under {seconds * 1000:.0f} ms", percentile(times, 0.99) / seconds
    )


def to_last_player(playing, times, seconds=None):
    measure, result = (
        f"A move, until the last player at its table sees it, with {playing}",
        spread(times, "moves"),
    )
    if seconds is None:
        return Row(measure, result)
    return Row(measure, result, f"99th under {seconds * 1000:.0f} ms", percentile(times, 0.99) / seconds)


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = "on separate cores" if SERVER_CORE != CLIENT_CORE else "sharing one core"
    packages = ", ".join(
        f"{name} {version(name)}" for name in ("textual", "asyncssh", "aiohttp", "cryptography")
    )
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, Linux {platform.release().split('-')[0]}; "
        f"server and clients {cores}.\n"
        f"Python {platform.python_version()} ({sys.base_prefix}), "
        f"{packages}, SQLite {sqlite3.sqlite_version}."
    )
