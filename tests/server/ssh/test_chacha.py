"""The quicker ChaCha20-Poly1305, against asyncssh's own and against OpenSSH."""

from random import Random

import pytest
from asyncssh.encryption import get_encryption

from server.doors.ssh.chacha import ChaCha
from tests.processes import Server
from tests.server.ssh.wire import open_session, says

NAME = "chacha20-poly1305@openssh.com"
KEY = Random(1).randbytes(64)


def both():
    return ChaCha(KEY[:32], KEY[32:]), get_encryption(NAME.encode(), KEY, b"")


def opened(cipher, number, packet, tag):
    start, length = cipher.decrypt_header(number, packet[:8], 4)
    return length, cipher.decrypt_packet(number, start, packet[8:], 4, tag)


def test_it_gives_and_takes_the_same_bytes_as_asyncssh_whatever_came_before():
    chance, (ours, stock) = Random(2), both()
    for number in (*range(200), 0, 2**16, 2**32 - 1, 7, 7):
        body = chance.randbytes(chance.choice((8, 56, 64, 72, 1000, 32_768)))
        length = len(body).to_bytes(4)
        sealed = ours.encrypt_packet(number, length, body)
        assert sealed == stock.encrypt_packet(number, length, body)
        assert opened(ours, number, *sealed) == (length, body)


def test_a_packet_is_refused_if_any_byte_is_changed_or_it_comes_out_of_turn():
    ours, stock = both()
    packet, tag = stock.encrypt_packet(5, bytes(4), b"a secret answer!")
    for at in range(len(packet + tag)):
        changed = bytearray(packet + tag)
        changed[at] ^= 1
        assert opened(ours, 5, bytes(changed[:-16]), bytes(changed[-16:]))[1] is None
    assert opened(ours, 6, packet, tag)[1] is None
    assert opened(ours, 5, packet, tag)[1] == b"a secret answer!"


@pytest.mark.parametrize(("name", "quicker"), [(NAME, True), ("aes128-ctr", False)])
async def test_it_is_used_both_ways_if_the_client_chooses_it(served, name, quicker):
    await (await open_session(await served.connect(encryption_algs=[name]))).named("Ann")
    (accepted,) = served.accepted
    in_use = (accepted._send_encryption, accepted._recv_encryption)
    assert [isinstance(one, ChaCha) for one in in_use] == [quicker] * 2


def test_openssh_plays_on_through_many_changes_of_keys(tmp_path):
    server, log = Server(tmp_path / "data", seed=None), tmp_path / "ssh.log"
    try:
        options = ("-v", "-E", str(log), "-c", NAME, "-o", "RekeyLimit=1K")
        terminal = server.ssh("game", *options, HOME=str(tmp_path))
        for key, shown in (("", says("door.name")), ("Ann\r", says("home.new")), ("n", "ssh -p")):
            terminal.type(key)
            terminal.until(lambda shown=shown: shown in terminal.text)
    finally:
        server.stop()
    assert log.read_text().count("SSH2_MSG_NEWKEYS received") > 2
