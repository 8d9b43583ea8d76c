"""What a live picture needs from the kernel: its cell, and a turn between cells."""

from __future__ import annotations

import asyncio
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

_cleanups: dict[str, list[Callable[[], None]]] = {}  # by the id of a cell


def notebook_namespace() -> dict[str, Any] | None:
    return getattr(get_ipython(), "user_ns", None)


def when_cell_goes(cleanup: Callable[[], None]) -> None:
    """Calls `cleanup` when the running cell is run again or has been deleted."""
    shell = get_ipython()
    if cell := _request_metadata(shell).get("cellId"):
        _watch_cells(shell)
        _cleanups.setdefault(cell, []).append(cleanup)


def _request_metadata(shell: Any) -> dict[str, Any]:
    kernel = getattr(shell, "kernel", None)
    return dict(kernel.get_parent().get("metadata") or {}) if kernel else {}


@cache
def _watch_cells(shell: Any) -> None:
    def before_cell(info: object) -> None:
        request = _request_metadata(shell)
        for cell in request.get("cellId"), *request.get("deletedCells", ()):
            for cleanup in _cleanups.pop(cell or "", ()):
                cleanup()

    shell.events.register("pre_run_cell", before_cell)


def between_cells() -> Callable[[Callable[[], None]], None]:
    """Returns a function that has a job done by this thread, when it is running no cell.

    JupyterLab's widget messages arrive on another thread, even in the middle of a cell, but a
    program's callbacks borrow the globals and the working directory of the whole process.
    """
    thread = threading.current_thread()
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        return lambda job: job()

    def schedule(job: Callable[[], None]) -> None:
        if threading.current_thread() is thread:
            job()
        else:
            loop.call_soon_threadsafe(job)

    return schedule


@contextmanager
def interruptible() -> Iterator[None]:
    """Lets the stop button end a callback that never returns. An idle kernel ignores it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
