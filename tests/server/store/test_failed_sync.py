"""A sync really fails, and the process is killed before any other write: was the refusal true?"""

import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from server.store.database import SERVER_DATABASE
from server.store.store import Store
from tests.processes import PATIENCE, environment, need
from tests.server.sessions.evening import code, gather
from tui.languages.words import Words

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it preloads a library")

DELETE_AND_DIE = """
import os, pathlib, sys
from server.store.people import Person
from server.store.store import Store

path, code, log, syncs = sys.argv[1:]
store = Store(pathlib.Path(path))
store.save_person(Person("id"))
if log == "empty":
    store.scrub()
os.environ["SYNCS"] = syncs
(refusal,) = store.write_together([lambda: store.delete(code)])
print(refusal.code, store.exists(code), flush=True)
os.kill(os.getpid(), 9)
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    built, source = tmp_path_factory.mktemp("sync") / "sync.so", Path(__file__).with_name("failing_sync.c")
    subprocess.run([need("cc", "gcc"), "-shared", "-fPIC", "-o", built, source], check=True)
    return str(built)


@pytest.mark.parametrize(
    ("log", "syncs", "refusal"),
    [
        ("in use", "x.", "not_saved"),
        ("in use", "x", "save_unsure"),
        # An empty log first syncs its header.
        ("empty", ".x", "save_unsure"),
        pytest.param("empty", ".x.", "not_saved", marks=pytest.mark.slow),
        pytest.param("empty", "x", "save_unsure", marks=pytest.mark.slow),
    ],
)
def test_a_deletion_that_was_refused_does_not_happen_after_a_kill(parlour, library, log, syncs, refusal):
    path, room_code = parlour.folder / SERVER_DATABASE, code(gather(parlour)[0])
    parlour.crash()
    command = [sys.executable, "-c", DELETE_AND_DIE, path, room_code, log, syncs]
    done = subprocess.run(
        command, capture_output=True, text=True, env=environment(LD_PRELOAD=library), timeout=PATIENCE
    )
    assert done.returncode == -signal.SIGKILL, done.stderr
    with closing(Store(path)) as store:
        assert store.read(room_code)
    assert done.stdout.split() == [refusal, "True"]
    assert "server" in Words()(f"refusal.{refusal}")
