from tests.server.hub.fixtures import open_hub, parlour  # noqa: F401
