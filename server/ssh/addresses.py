"""Moved to server.access.addresses."""

from server.access.addresses import network_of, own_address

__all__ = ["network_of", "own_address"]
