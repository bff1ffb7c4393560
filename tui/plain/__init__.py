"""Plain mode: the same pages as sentences and numbered choices, a line at a time."""

from tui.plain.conversation import Plain, converse

__all__ = ["Plain", "converse"]
