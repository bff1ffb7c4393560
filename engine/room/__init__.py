"""A room: its members, host, settings, clocks and memory. A pure reducer, with time as an argument."""
