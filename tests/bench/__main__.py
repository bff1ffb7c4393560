"""python -m tests.bench [SECTION...] [--quick] [--against REVISION] [--hold SECONDS]"""

import argparse
import asyncio
import gc
import os
import resource
import signal
import sys
import time
from functools import partial

from tests.bench import costs, crowds, daily, disk, distance, history, idling, report, servers, visits, web

SECTIONS = {
    "crowd": crowds.crowd,
    "700": crowds.seven_hundred,
    "1000": crowds.thousand,
    "2000": crowds.two_thousand,
    "history": history.against,
    "play": costs.play,
    "twenty": costs.twenty,
    "browsers": web.browsers,
    "daily": daily.daily_cards,
    "disk": disk.disk,
    "scale": crowds.scale,
    "connect": costs.connect,
    "idle": idling.idle,
    "visits": visits.visits,
    "distance": distance.distance,
}
_SECTION_SECONDS = 900
_LONGEST_HOLD = 600


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description="Measure Parlour's speed.")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}")
    parser.add_argument("--quick", action="store_true", help="shorter and smaller, for tuning")
    parser.add_argument(
        "--hold", type=int, metavar="SECONDS", help="only keep a crowd playing, for a profiler"
    )
    parser.add_argument(
        "--against",
        action="append",
        metavar="REVISION",
        help=f"what `history` compares with, in place of {history.LAST_RELEASE}; may be repeated",
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}; choose from {', '.join(SECTIONS)}")
    if arguments.hold is not None and (arguments.sections or not 10 <= arguments.hold <= _LONGEST_HOLD):
        parser.error(f"--hold takes 10 to {_LONGEST_HOLD} seconds, and no section")
    return arguments


def _prepare():
    os.sched_setaffinity(0, {servers.CLIENT_CORE})
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(8192, hard)), hard))
    # As Ctrl+C, so that the servers are ended on the way out.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    # A pause in the clients would be timed as the server's.
    gc.disable()


def _run(name, section, seconds):
    """Whether its load was valid. A missed target is a result, not a failure."""
    began = time.monotonic()
    try:
        rows = asyncio.run(asyncio.wait_for(section, seconds))
    except (servers.Invalid, TimeoutError, OSError) as error:
        print(f"{name} failed: {str(error) or 'it took too long'}", file=sys.stderr)
        print(report.Row(name, "**not measured**"), flush=True)
        return False
    finally:
        gc.collect()
        if not sys.stdout.isatty():
            print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(*rows, sep="\n", flush=True)
    return True


def main():
    arguments, began = _arguments(), time.monotonic()
    quick, hold, load = arguments.quick, arguments.hold, os.getloadavg()[0]
    if arguments.against:
        SECTIONS["history"] = partial(history.against, revisions=arguments.against)
    _prepare()
    print(report.HEADER, flush=True)
    if hold:
        valid = [_run("hold", crowds.hold(hold, quick), hold + _SECTION_SECONDS)]
    else:
        valid = [
            _run(name, SECTIONS[name](quick), _SECTION_SECONDS) for name in arguments.sections or SECTIONS
        ]
    kind = "A quick run" if quick else "A run"
    print(f"\n{report.machine()}")
    print(f"{kind} of {time.monotonic() - began:.0f} s, begun at a load of {load:.1f}.")
    return 0 if all(valid) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
