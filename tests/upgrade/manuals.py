"""What each release's manual shows, read from the history."""

import re

import pytest

from tests.deploy.tools import attempt
from tests.processes import ROOT, need

RELEASES = ("a52906d", "47466b9")


def shown(release, path):
    done = attempt(need("git", "git"), "show", f"{release}:{path}", cwd=ROOT)
    if done.returncode and attempt("git", "cat-file", "-e", release, cwd=ROOT).returncode:
        pytest.skip("this copy has no history")
    assert not done.returncode, done.stdout
    return done.stdout


def examples(release, path, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", shown(release, path), re.MULTILINE | re.DOTALL)
    return [text for kind, text in found if kind == language]
