"""What stands in for `os._exit` and for the `time` module's clocks while a program runs.

Other threads get the originals, and so do libraries that read a clock.
"""

import os
import sys
import time
from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn

from glight.program.clock import SECOND, Clock
from glight.program.ownership import is_users_file
from glight.program.session import running_session

# 2000-01-01 00:00 UTC, so that programs which read the date repeat exactly.
_EPOCH = 946_684_800 * SECOND

_real_exit = os._exit


def _for_the_program(original: Callable[..., Any], virtual: Callable[..., Any]) -> Any:
    @wraps(original)
    def choose(*args: Any) -> Any:
        session = running_session()
        if session and is_users_file(sys._getframe(1).f_code.co_filename):
            return virtual(session.clock, *args)
        return original(*args)

    return choose


def exit_at_once(status: int) -> NoReturn:
    session = running_session()
    if session and session.process_id == os.getpid():  # a child that it forked must really end
        raise SystemExit(status)
    _real_exit(status)


def _sleep(clock: Clock, seconds: float) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    clock.now += round(seconds * SECOND)


def _clocks(name: str, origin: int) -> dict[str, Any]:
    return {
        name: _for_the_program(vars(time)[name], lambda clock: (origin + clock.read()) / SECOND),
        f"{name}_ns": _for_the_program(
            vars(time)[f"{name}_ns"], lambda clock: (origin + clock.read()) * 1000
        ),
    }


TIME = {
    "sleep": _for_the_program(time.sleep, _sleep),
    **_clocks("time", _EPOCH),
    **_clocks("monotonic", 0),
    **_clocks("perf_counter", 0),
    **_clocks("process_time", 0),
}
