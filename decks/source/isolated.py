"""Reads a file that may be hostile in a process of its own, with limits on time and memory."""

import contextlib
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from decks.source.limits import MAX_ISOLATED_MEGABYTES, MAX_ISOLATED_SECONDS
from decks.source.problems import DeckError

P = ParamSpec("P")
T = TypeVar("T")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"
_is_isolated = False


class OverLimitError(Exception):
    """The process ran out of time or memory, or the file crashed it."""


def run_isolated(function: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """Returns what the function returns, or raises its DeckError. Safe to call from several threads."""
    if _is_isolated:
        return function(*arguments, **keywords)
    call = pickle.dumps((function, arguments, keywords))
    command = [sys.executable, "-c", _PROGRAM, *sys.path]
    try:
        done = subprocess.run(
            command, input=call, capture_output=True, timeout=MAX_ISOLATED_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        raise OverLimitError from error
    result: T | DeckError = pickle.loads(done.stdout)
    if isinstance(result, DeckError):
        raise result
    return result


def _serve() -> None:
    global _is_isolated
    _is_isolated = True
    # Windows has no such limits and macOS may decline one, which leaves the caller's limit on time.
    if sys.platform != "win32":
        import resource

        # The limit on processor time ends this process even if its caller has died.
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: MAX_ISOLATED_SECONDS,
            resource.RLIMIT_DATA: MAX_ISOLATED_MEGABYTES << 20,
        }
        for name, limit in limits.items():
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(name, (limit, limit))
    function, arguments, keywords = pickle.load(sys.stdin.buffer)
    try:
        result = function(*arguments, **keywords)
    except DeckError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
