"""Results that are kept until something they were made from changes.

A change pushes word to the results that watch it, so using an unchanged result costs the same
however much it was made from.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar
from weakref import WeakSet

T = TypeVar("T")


class Watched:
    _watchers: WeakSet[Memo[Any]] | None = None

    def _changed(self) -> None:
        if self._watchers is not None:
            for memo in self.__dict__.pop("_watchers", ()):
                memo._changed()

    def _is_watched_by(self, memo: Memo[Any]) -> bool:
        """Directly or through other results."""
        return any(one is memo or one._is_watched_by(memo) for one in self._watchers or ())


class Memo(Watched, Generic[T]):
    """Holds `make(memo)`, which calls `memo.watch` on whatever it is about to read."""

    def __init__(self, make: Callable[[Memo[Any]], T]) -> None:
        self._make = make
        self._version = 0
        self._kept: tuple[int, T] | None = None

    def watch(self, *sources: Watched) -> None:
        for source in sources:
            if source._watchers is None:
                source._watchers = WeakSet()
            source._watchers.add(self)

    def get(self, reader: Memo[Any] | None = None) -> T:
        if reader:
            reader.watch(self)
        kept = self._kept
        if kept is None or kept[0] != self._version:
            # The version is read first, so a change from another thread meanwhile is not lost.
            kept = self._kept = (self._version, self._make(self))
        return kept[1]

    def _changed(self) -> None:
        self._version += 1
        super()._changed()
