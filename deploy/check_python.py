"""Says what to do if this Python can't set Parlour up. It has to parse on old versions too."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    found = ".".join(map(str, sys.version_info[:2]))
    sys.exit(
        "Parlour needs Python 3.11 or newer, and " + sys.executable + " is " + found + ".\n"
        "Install a newer one and name it, as in: PYTHON=python3.13 make serve"
    )

try:
    import ensurepip  # noqa: F401
    import venv  # noqa: F401
except ImportError:
    sys.exit(
        sys.executable + " can't make virtual environments.\n"
        "On Debian or Ubuntu, run: sudo apt-get install python3-venv"
    )
