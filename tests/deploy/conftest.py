import shutil
import tempfile
from pathlib import Path

import pytest

from tests.deploy.tools import copy_checkout


@pytest.fixture
def scratch():
    """Unlike tmp_path, a folder that an unprivileged user can reach."""
    folder = Path(tempfile.mkdtemp(prefix="parlour-")).resolve()
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def checkout(scratch):
    return copy_checkout(scratch / "checkout")
