"""The slow paths for arguments that C would take as pointers."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np


def _is_ctypes(value: object, kind: str) -> bool:
    ctypes = sys.modules.get("ctypes")
    return ctypes is not None and isinstance(value, getattr(ctypes, kind))


def prepare(value: Any, dtype: np.dtype[Any] | None, name: str) -> object:
    """A contiguous buffer, or an offset into a buffer object, or the reason why it is neither."""
    if _is_ctypes(value, "c_void_p"):
        return value.value or 0
    if isinstance(value, np.integer):
        return int(value)
    if _is_ctypes(value, "_Pointer"):
        return f"{name} must be an array; the length of the memory behind a pointer is unknown"
    if isinstance(value, str) and dtype == np.uint8:
        return value.encode("latin-1", "replace")
    if isinstance(value, bytearray) or _is_ctypes(value, "Array"):
        return value
    try:
        array = np.asarray(value)
    except ValueError:
        return f"{name} must be an array of numbers, with rows of one length"
    if array.dtype.names and not array.dtype.hasobject:
        return np.ascontiguousarray(array).reshape(-1).view(np.uint8)
    if array.dtype.kind not in "biuf":
        return f"{name} must be an array of numbers, not {type(value).__name__}"
    with np.errstate(all="ignore"):
        return np.ascontiguousarray(array, dtype)


def fill(out: Any, values: Any) -> object:
    """Stores a query's answer in its out-parameter."""
    if out is None:
        return values
    numbers = np.ravel(values).tolist()
    target = getattr(out, "_obj", out)  # ctypes.byref(x)
    if _is_ctypes(target, "_SimpleCData"):
        target.value = numbers[0]
        return out
    if _is_ctypes(target, "Array"):
        target = np.ctypeslib.as_array(target)
    if not isinstance(target, np.ndarray | list):
        raise TypeError(f"the out-parameter must be an array or a list, not {type(out).__name__}")
    if np.size(target) < len(numbers):
        raise ValueError(
            f"the out-parameter has room for {np.size(target)} of {len(numbers)} values"
        )
    (target if isinstance(target, list) else target.flat)[: len(numbers)] = numbers
    return out
