"""The floor: an SSH server that lets any key in, says hello and sends back what it gets."""

import asyncio

import asyncssh

GREETING = "echo>"
_LIFE_SECONDS = 900


class _Session(asyncssh.SSHServerSession):
    def connection_made(self, chan):
        self._channel = chan

    def shell_requested(self):
        return True

    def session_started(self):
        self._channel.write(GREETING.encode())

    def data_received(self, data, datatype):
        self._channel.write(data)


class _Server(asyncssh.SSHServer):
    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        return True

    def session_requested(self):
        return _Session()


async def _serve():
    acceptor = await asyncssh.listen(
        "127.0.0.1",
        0,
        config=None,
        server_factory=_Server,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        gss_host=None,
        keepalive_interval=15,
    )
    print(f"port {acceptor.get_port()}.", flush=True)
    await asyncio.sleep(_LIFE_SECONDS)


if __name__ == "__main__":
    asyncio.run(_serve())
