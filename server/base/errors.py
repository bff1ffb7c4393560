"""The error that ends a command."""


class CommandError(Exception):
    """Printed as it is, with no traceback, so its message names the cause and the fix."""
