"""Prints a key of a config file as this version reads it, or an empty line if it is unset.

Usage: print_setting.py CONFIG KEY
"""

import sys
from pathlib import Path

from server.base.errors import CommandError
from server.settings.config import load_config


def print_setting(file: str, key: str) -> None:
    try:
        config = load_config({}, {}, Path(file))
    except CommandError as error:
        sys.exit(str(error))
    print(config.folder() if key == "data_dir" else getattr(config, key) or "")


if __name__ == "__main__":
    print_setting(*sys.argv[1:])
