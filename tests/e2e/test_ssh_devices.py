"""One person with several SSH keys."""

import subprocess

import pytest

from tests.e2e.people import AtScreen, join, open_room, start_with_first_turn, use_only_the_test_deck
from tests.processes import need

PRIVATE_CODE = r"[A-Z]{6}(-\w{4}){3}"


@pytest.fixture
def device(server, tmp_path):
    def connect(name, code="game"):
        key = tmp_path / name
        if not key.exists():
            keygen = need("ssh-keygen", "openssh-client")
            subprocess.run([keygen, "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        return AtScreen(server.ssh(code, key=key))

    return connect


@pytest.mark.slow
def test_a_linked_key_sees_the_secret_until_it_is_signed_out_and_then_can_only_knock(server, device):
    laptop = device("laptop").gives_name()
    code = open_room(laptop)
    (ben,) = join(server, code, "Ben")
    use_only_the_test_deck(laptop)
    start_with_first_turn(laptop)
    for person in (laptop, ben):
        person.answers("", "profiler.deal.ask")
    laptop.sees("profiler.rate.ask")

    laptop.press("m", "i", "v")
    phone = device("phone")
    phone.answers(laptop.finds(PRIVATE_CODE)[0], "door.name")
    phone.pick("linking.person")
    phone.sees("profiler.rate.ask")
    laptop.sees("closed.moved")

    laptop = device("laptop")
    laptop.sees("profiler.rate.ask")
    laptop.press("m", "i", "d", "2")
    laptop.sees("devices.sure")
    laptop.press("y")
    laptop.sees("devices.prompt")

    phone = device("phone", code).gives_name()
    phone.pick("claim.knock")
    ben.sees("knock.status", who="Ana")
    assert b"Baker" not in phone.terminal.raw
    assert not phone.shows("profiler.rate.ask")
