"""The benchmark: python -m tests.bench. docs/performance.md has its method."""

# For its filter of the warnings that importing asyncssh prints.
import server.doors.ssh  # noqa: F401
