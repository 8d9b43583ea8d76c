"""Programs that open their window and call glutMainLoop on a thread that they start.

That thread makes a session of its own, which `glight.run` takes over at glutMainLoop.
"""

from __future__ import annotations

import threading
import time

from glight.program.session import Session

_PATIENCE = 10  # seconds, for threads that may never open a window
_GLANCE = 0.01


class Handover:
    """Open, in a `with` block, to the threads that start inside it."""

    def __enter__(self) -> Handover:
        self._strangers = set(threading.enumerate())
        self._session: Session | None = None
        _open.append(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _open.remove(self)

    def wait(self) -> Session | None:
        deadline = time.monotonic() + _PATIENCE
        while not self._session and time.monotonic() < deadline:
            if self._strangers.issuperset(threading.enumerate()):
                break
            time.sleep(_GLANCE)
        return self._session


_open: list[Handover] = []


def offer(session: Session) -> None:
    """Ends this thread if a program that is starting up takes its session."""
    for handover in _open[-1:]:
        if threading.current_thread() not in handover._strangers and not handover._session:
            session.detach()
            session.on_main_loop = lambda session: None
            handover._session = session
            raise SystemExit  # which `threading` passes over in silence
