"""Plain mode: the same pages as sentences and numbered choices, a line at a time."""

from tui.plain.conversation import PLAIN, Plain, converse

__all__ = ["PLAIN", "Plain", "converse"]
