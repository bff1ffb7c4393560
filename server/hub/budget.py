"""Moved to server.access.budget."""

from server.access.budget import Budget, Budgets, per_minute

__all__ = ["Budget", "Budgets", "per_minute"]
