"""Keeps apart programs whose cells use the same global names."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_ABSENT = object()


class PrivateGlobals:
    """The notebook's variables as one program last left them.

    A name stays shared with the notebook until something else rebinds it. From then on the
    program has its own value, which is put in place only while the program runs.
    """

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._own = namespace.copy()

    @contextmanager
    def in_force(self) -> Iterator[None]:
        namespace, find = self._namespace, self._namespace.get
        rebound = {name: own for name, own in self._own.items() if find(name, _ABSENT) is not own}
        theirs = {name: find(name, _ABSENT) for name in rebound}
        namespace.update(rebound)
        try:
            yield
        finally:
            self._own = namespace.copy()
            namespace.update(theirs)
            for name, value in theirs.items():
                if value is _ABSENT:
                    del namespace[name]
