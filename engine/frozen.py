"""`dataclasses.replace`, made quicker for a room and a game's state, which each move copies several times."""

import dataclasses
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _plain_fields(kind: Any) -> frozenset[str]:
    """Empty for a class whose copies must go through its __init__."""
    if hasattr(kind, "__slots__") or hasattr(kind, "__post_init__"):
        return frozenset()
    return frozenset(field.name for field in dataclasses.fields(kind))


def _replace(original: Any, /, **changes: Any) -> Any:
    kind: Any = type(original)
    names = _plain_fields(kind)
    if not names or not names.issuperset(changes):
        return dataclasses.replace(original, **changes)
    copy = object.__new__(kind)
    values = vars(copy)
    values.update(vars(original), **changes)
    # What a cached property worked out for the original may not hold for the copy.
    for cached in values.keys() - names:
        del values[cached]
    return copy


if TYPE_CHECKING:
    # mypy checks the arguments of this one.
    from dataclasses import replace
else:
    replace = _replace
