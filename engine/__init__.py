"""The rules, with no I/O, clock or screen."""
