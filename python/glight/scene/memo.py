"""Results that are kept until something they were made from changes.

A change pushes word to the results that watch it, so using an unchanged result costs the same
however much it was made from.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar
from weakref import ref

T = TypeVar("T")


class Watched:
    _watchers: set[ref[Memo[Any]]] | None = None  # a WeakSet is slow to make, for each shape

    def _changed(self) -> None:
        for memo in _alive(self.__dict__.pop("_watchers", None)):
            memo._changed()

    def _is_watched_by(self, memo: Memo[Any]) -> bool:
        """Directly or through other results."""
        return any(one is memo or one._is_watched_by(memo) for one in _alive(self._watchers))


def _alive(watchers: set[ref[Memo[Any]]] | None) -> list[Memo[Any]]:
    return [memo for watcher in tuple(watchers or ()) if (memo := watcher())]


class Memo(Watched, Generic[T]):
    """Holds `make(memo)`, which calls `memo.watch` on whatever it is about to read."""

    def __init__(self, make: Callable[[Memo[Any]], T]) -> None:
        self._make = make
        self._version = 0
        self._kept: tuple[int, T] | None = None

    def watch(self, *sources: Watched) -> None:
        watcher = ref(self)
        for source in sources:
            watchers = source._watchers
            if watchers is None:
                source.__dict__["_watchers"] = {watcher}
            elif watcher not in watchers:
                watchers.add(watcher)
                if len(watchers).bit_count() == 1:  # each time it doubles, the dead are let go
                    watchers -= {one for one in tuple(watchers) if one() is None}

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
