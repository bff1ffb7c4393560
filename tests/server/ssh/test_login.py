import asyncssh
import pytest

from server.base.errors import CommandError
from tests.server.ssh.wire import new_key, open_session, says, until


@pytest.mark.parametrize("kind", ["ssh-ed25519", "ecdsa-sha2-nistp256", "ssh-rsa"])
async def test_a_key_leads_straight_back_to_its_seat(served, kind):
    key = new_key(kind)
    await (await served.visit(key=key)).hosting("Ann")
    code = served.code
    await served.hang_up()
    await until(lambda: not served.hub.sessions)
    await (await served.visit("anyone", key)).sees(f"{code}@")


async def test_an_old_client_that_signs_with_sha1_is_still_known_by_its_key(served):
    key = new_key("ssh-rsa")
    await (await open_session(await served.connect(key=key, pubkey_signature_algs=["ssh-rsa"]))).named("Ann")
    assert served.hub.sessions[0].identity.key == key.get_fingerprint()


async def test_no_key_gets_in_without_a_prompt(served):
    prompts = []

    class Keyless(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return ""

        def kbdint_challenge_received(self, *challenge):
            prompts.append(challenge)
            return []

    connection = await served.connect(password=None, client_factory=Keyless)
    await (await open_session(connection)).sees(says("door.name"))
    assert not prompts


async def test_a_client_that_only_does_passwords_gets_in_with_any(served, caplog):
    connection = await served.connect(password="hunter2", preferred_auth="password")
    await (await open_session(connection)).sees(says("door.name"))
    assert "hunter2" not in caplog.text


async def test_guest_needs_no_method_and_shows_no_key(served):
    await (await open_session(await served.connect("Guest", new_key(), password=None))).named("Ann")
    assert served.hub.sessions[0].identity.key is None


async def test_other_names_are_asked_for_a_method_so_that_keys_are_seen(served):
    with pytest.raises(asyncssh.PermissionDenied):
        await served.connect(password=None)


def never_signing(key, user="game", next_method=True):
    """A client that offers `key`, and when asked to sign with it, goes on to something else."""

    class Borrower(asyncssh.SSHClient):
        def connection_made(self, connection):
            send = connection.send_userauth_request

            async def send_unless_signed(*request, **options):
                if options.get("key") and options["key"].public_data == key.public_data:
                    Borrower.was_asked, connection._username = True, user
                    connection.try_next_auth(next_method=next_method)
                else:
                    await send(*request, **options)

            connection.send_userauth_request = send_unless_signed

    return Borrower


@pytest.mark.parametrize("user", ["game", "other", "guest"])
@pytest.mark.parametrize("method", ["keyboard-interactive", "password"])
async def test_offering_a_key_without_signing_does_not_take_its_seat(served, user, method):
    key = new_key()
    await (await served.visit(key=key)).hosting("Ann")
    borrower = never_signing(key, user)
    connection = await served.connect(key=key, client_factory=borrower, preferred_auth=("publickey", method))
    await (await open_session(connection)).sees(says("door.name"))
    assert borrower.was_asked
    assert [one.identity.key for one in served.hub.sessions] == [key.get_fingerprint(), None]


async def test_the_key_that_signs_counts_rather_than_one_offered_before(served):
    theirs, own = new_key(), new_key()
    borrower = never_signing(theirs, next_method=False)
    connection = await served.connect(client_keys=[theirs, own], client_factory=borrower)
    await (await open_session(connection)).sees(says("door.name"))
    assert borrower.was_asked
    assert served.hub.sessions[0].identity.key == own.get_fingerprint()


async def test_a_signature_by_another_key_proves_nothing(served):
    (mismatched,) = asyncssh.load_keypairs([new_key()])
    mismatched.public_data = new_key().public_data
    await (await served.visit(key=mismatched)).sees(says("door.name"))
    assert served.hub.sessions[0].identity.key is None


async def test_a_key_with_a_certificate_is_known_by_the_key(served):
    key = new_key()
    await (await served.visit(key=(key, new_key().generate_user_certificate(key, "work")))).named("Ann")
    assert served.hub.sessions[0].identity.key == key.get_fingerprint()


@pytest.fixture
def allow(listen, tmp_path):
    def start(key, options="", **settings):
        path = tmp_path / "allowed"
        path.write_text(f"# friends\n\n{options}{key.export_public_key().decode()}")
        return listen(authorized_keys=str(path), **settings)

    return start


async def test_a_listed_key_gets_in_after_unlisted_ones(allow):
    key = new_key()
    served = await allow(key)
    connection = await served.connect("guest", client_keys=[*(new_key() for _ in range(20)), key])
    await (await open_session(connection)).sees(says("door.name"))
    assert served.hub.sessions[0].identity.key == key.get_fingerprint()


@pytest.mark.parametrize("user", ["game", "guest"])
async def test_the_allow_list_keeps_everyone_else_out(allow, user, caplog):
    key = new_key()
    served = await allow(key)
    for options in ({}, {"key": new_key()}, {"key": key, "client_factory": never_signing(key, user)}):
        with pytest.raises(asyncssh.PermissionDenied):
            await served.connect(user, **options)
    await until(lambda: caplog.text.count("limit=authorized_keys") == 3)


@pytest.mark.parametrize("method", [b"password", b"keyboard-interactive"])
async def test_the_allow_list_refuses_methods_that_it_never_offered(allow, method):
    class Insistent(asyncssh.SSHClient):
        def connection_made(self, connection):
            try_next = connection.try_next_auth

            def insist(**options):
                connection._auth_methods, connection.try_next_auth = [method], try_next
                try_next()

            connection.try_next_auth = insist

    with pytest.raises(asyncssh.PermissionDenied):
        await (await allow(new_key())).connect(client_factory=Insistent)


async def test_a_listed_key_can_be_tied_to_an_address(allow):
    key = new_key()
    await (await allow(key, 'from="127.0.0.1" ')).connect(key=key)
    with pytest.raises(asyncssh.PermissionDenied):
        await (await allow(key, 'from="192.0.2.1" ')).connect(key=key)


async def test_trying_keys_without_end_is_cut_short(allow):
    key = new_key()
    with pytest.raises(asyncssh.DisconnectError, match="Too many keys"):
        await (await allow(key)).connect(client_keys=[*(new_key() for _ in range(40)), key])


@pytest.mark.parametrize("content", [None, b"", b"not a key\n", b"\xff\xfe\x00"])
async def test_an_unusable_allow_list_stops_the_server_rather_than_opening_it(listen, tmp_path, content):
    path = tmp_path / "allowed"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(CommandError, match="authorized_keys"):
        await listen(authorized_keys=str(path))


@pytest.mark.parametrize("user", ["game", "guest", "plain"])
async def test_the_password_is_asked_in_the_app_and_never_shown(listen, user):
    served = await listen(password="sesame")
    client = await open_session(await served.connect(user, password="sesame"))
    await client.sees(says("door.password"))
    await client.type("barley\r").sees(says("refusal.wrong_password"))
    await client.type("sesame\r").sees(says("door.name"))
    assert b"sesame" not in client.raw
    assert b"barley" not in client.raw


async def test_a_listed_key_gives_the_password_once(allow):
    key = new_key()
    served = await allow(key, password="sesame")
    client = await (await served.visit(key=key)).sees(says("door.password"))
    await client.type("sesame\r").named("Ann")
    await served.hang_up()
    await until(lambda: not served.hub.sessions)
    await (await served.visit(key=key)).sees(says("home.new"))


async def test_a_room_code_works_as_the_user_or_the_command(served):
    await (await served.visit()).hosting("Ann")
    for name, options in (("Bob", {"user": served.code.lower()}), ("Cat", {"command": served.code})):
        await (await served.visit(**options)).type(f"{name}\r").sees(f"{served.code}@127.0.0.1")
