"""A range takes no memory until it is converted, and then it can take all that there is."""

from __future__ import annotations

from typing import TypeVar

T = TypeVar("T")

_LONGEST = 1 << 25  # as many as one draw's indices


def bounded(value: T) -> T:
    """A caller's `value`, before NumPy or `list` is given it."""
    if isinstance(value, range) and value[_LONGEST:]:
        raise ValueError(f"{value} has more than {_LONGEST:,} numbers, which is the limit")
    return value
