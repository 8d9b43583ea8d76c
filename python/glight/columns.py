"""A value for each of many draws, as an array. What they share is worked out once."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, count, repeat
from operator import is_
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from glight._core import Geometry
from glight.draws import Draw, Matrix

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)

_EVERYWHERE = (-np.inf,) * 3, (np.inf,) * 3


class Distinct(Generic[T]):
    """`values` has each item once, in order, and `index` says which of them each item is."""

    def __init__(self, items: Sequence[T], key: Callable[[T], Hashable] | None = None) -> None:
        keys: Sequence[Any] = items if key is None else list(map(key, items))
        if keys and all(map(is_, keys, repeat(keys[0]))):  # as is usual, and quick to tell
            self.values, self.index = [items[-1]], np.zeros(len(keys), np.intp)
            return
        found = dict(zip(keys, items, strict=True))
        self.values = list(found.values())
        numbers = dict(zip(found, count()))
        self.index = np.fromiter(map(numbers.__getitem__, keys), np.intp, len(keys))

    def map(self, function: Callable[[T], Any], dtype: DTypeLike | None = None) -> NDArray[Any]:
        """The function's result for each item."""
        return np.array(list(map(function, self.values)), dtype).take(self.index, axis=0)


def grouped(items: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    groups: dict[Key, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def runs(items: Iterable[T], sizes: Iterable[int]) -> Iterator[tuple[T, slice]]:
    """Each item with its `size` rows of some array. Those of one item in succession are joined."""
    start = end = 0
    last: Any = None
    for item, size in zip(items, sizes, strict=True):
        if item is not last and start < end:
            yield last, slice(start, end)
            start = end
        last, end = item, end + size
    if start < end:
        yield last, slice(start, end)


def vectors(rows: Sequence[Sequence[float]], width: int) -> NDArray[np.float32]:
    """(N, width). NumPy takes several times as long to find the shape for itself."""
    return np.fromiter(chain.from_iterable(rows), np.float32, len(rows) * width).reshape(-1, width)


def modelviews(draws: Iterable[Draw]) -> Matrix:
    """(D, 4, 4)."""
    return np.array([draw.modelview for draw in draws], np.float32).reshape(-1, 4, 4)


def bounds(meshes: Distinct[Geometry] | Distinct[Geometry | None]) -> NDArray[np.float32]:
    """(D, 2, 3), in object space. What has no mesh is everywhere."""
    corners = [corner for m in meshes.values for corner in (m.bounds if m else _EVERYWHERE)]
    return vectors(corners, 3).reshape(-1, 2, 3).take(meshes.index, axis=0)
