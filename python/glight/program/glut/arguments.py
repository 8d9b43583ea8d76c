"""Checks on the arguments of GLUT's calls."""

import operator
from typing import Any

from glight.program.window import Callback, Point


def integer(call: str, value: Any) -> int:
    """A whole number. Sizes such as `width / 2` are floats, so those are cut short as in C."""
    value = getattr(value, "value", value)  # a ctypes number
    try:
        return int(value) if isinstance(value, float) else operator.index(value)
    except (TypeError, ValueError, OverflowError):
        raise TypeError(f"{call}: expected a whole number, got {value!r}") from None


def point(call: str, x: Any, y: Any) -> Point:
    return integer(call, x), integer(call, y)


def size(call: str, width: Any, height: Any) -> Point:
    checked = point(call, width, height)
    if min(checked) < 0:
        raise ValueError(f"{call}({width}, {height}): a size cannot be negative")
    return max(checked[0], 1), max(checked[1], 1)


def text(call: str, value: Any) -> str:
    value = getattr(value, "value", value)  # a ctypes string
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if not isinstance(value, str):
        raise TypeError(f"{call}: expected str or bytes, got {value!r}")
    return value


def callback(call: str, value: Any) -> Callback | None:
    if callable(value):
        return value  # type: ignore[no-any-return]
    if value is None or (isinstance(value, int) and value == 0):
        return None
    raise TypeError(f"{call}: expected a function or None, got {value!r}")
