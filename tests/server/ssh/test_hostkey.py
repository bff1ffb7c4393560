import shlex

import pytest

from server.base.errors import CommandError
from server.doors.ssh.hostkey import host_key
from server.store.database import HOST_KEY, SERVER_DATABASE
from tests.server.ssh.wire import new_key


def test_the_key_is_made_once_for_its_owner_only(tmp_path):
    folder = tmp_path / "data"
    key = host_key(folder)
    assert key.get_algorithm() == "ssh-ed25519"
    assert [(path.name, path.stat().st_mode & 0o777) for path in folder.iterdir()] == [(HOST_KEY, 0o600)]
    assert host_key(folder) == key


def test_a_key_that_others_could_read_is_made_private(tmp_path):
    host_key(tmp_path)
    (tmp_path / HOST_KEY).chmod(0o644)
    host_key(tmp_path)
    assert (tmp_path / HOST_KEY).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "content",
    [b"", b"rubbish", new_key().export_public_key(), new_key().export_private_key("pkcs8-pem", "phrase")],
    ids=["empty", "rubbish", "public", "passphrase"],
)
def test_an_unusable_key_is_refused_and_left_alone(tmp_path, content):
    (tmp_path / HOST_KEY).write_bytes(content)
    with pytest.raises(CommandError, match="damaged"):
        host_key(tmp_path)
    assert (tmp_path / HOST_KEY).read_bytes() == content


def test_a_key_lost_from_a_used_folder_is_not_replaced(tmp_path):
    folder = tmp_path / "Application Support"
    folder.mkdir()
    (folder / SERVER_DATABASE).touch()
    with pytest.raises(CommandError, match="missing") as refusal:
        host_key(folder)
    assert not (folder / HOST_KEY).exists()
    assert shlex.split(str(refusal.value).partition("ssh-keygen")[2])[-1] == str(folder / HOST_KEY)


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="file/data"):
        host_key(tmp_path / "file" / "data")
