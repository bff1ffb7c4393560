from tests.server.sessions.fixtures import open_hub, parlour  # noqa: F401
