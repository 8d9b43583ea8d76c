"""Programs that run their own loop round glutMainLoopEvent.

Such a loop has to stop in the middle and go on later, so it runs on a thread that takes turns
with its caller: only one of the two runs at a time.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from queue import SimpleQueue

CALLS = ("glutMainLoopEvent", "glutCheckLoop")


class _Cancelled(BaseException):
    pass


class OwnLoop:
    def __init__(self, main: Callable[[], object]) -> None:
        self.finished = False
        self._cancelled = False
        self._process = os.getpid()
        self._turns: SimpleQueue[None] = SimpleQueue()
        self._outcomes: SimpleQueue[BaseException | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, args=[main], daemon=True)
        self._thread.start()

    def resume(self) -> None:
        """Runs the program until it pauses or ends, and raises whatever it raises."""
        if os.getpid() != self._process:
            raise RuntimeError(
                "a program with its own glutMainLoopEvent loop cannot survive a fork"
            )
        self._turns.put(None)
        try:
            error = self._outcomes.get()
        except BaseException:  # Ctrl-C, which only this thread hears
            self.cancel()
            raise
        if error:
            raise error

    def pause(self) -> None:
        """Called by the program, to give its caller a turn."""
        self._outcomes.put(None)
        self._wait()

    def cancel(self, *, wait: bool = False) -> None:
        """Unwinds the program from its pause, or from the next one."""
        self._cancelled = self.finished = True
        self._turns.put(None)
        if wait:
            self._thread.join(1)

    def _wait(self) -> None:
        if not self._cancelled:
            self._turns.get()
        if self._cancelled:
            raise _Cancelled

    def _run(self, main: Callable[[], object]) -> None:
        outcome = None
        try:
            self._wait()
            main()
        except BaseException as error:
            outcome = error
        self.finished = True
        self._outcomes.put(outcome)
