"""A question's checks, run in the student's own notebook or under nbgrader."""

from __future__ import annotations

import linecache
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from IPython.core.getipython import get_ipython
from IPython.display import display

from glight.grading import plain
from glight.grading.attempts import Attempt, OutOfTime, observe, out_of_time
from glight.grading.checks import Question
from glight.grading.judging import Judge
from glight.grading.limits import GradingError, Limits
from glight.grading.notebooks import EXPECTED
from glight.grading.outcomes import Result
from glight.grading.probes import Namespace
from glight.grading.reports import as_text, render
from glight.grading.snapshot import snapshot


def try_question(question: Question, namespace: Namespace) -> float:
    released = namespace.get(EXPECTED, {}).get(question.name)
    if released is None and "NBGRADER_EXECUTION" in os.environ:
        raise GradingError("give nbgrader the notebook that `glight release --nbgrader` writes")
    seconds = released[0] if released else Limits.seconds
    attempts = _attempts(question, namespace, seconds)
    if released is None:  # the instructor's notebook, whose own results are the expected ones
        expected = {name: attempt.data for name, attempt in attempts.items()}
    else:
        expected = plain.unbundle(released[1])
        compared = (case for check in question.checks if check.compares for case in check.cases)
        if any(case.identity not in expected for case in compared):
            raise GradingError("this cell has been edited: copy it again from the assignment")

    judge = Judge(attempts, expected, linecache.getline)
    result = Result([judge.outcome(question.name, check) for check in question.checks])
    if released is None:
        result.remark = "Not released yet: this notebook's own results stand as the expected ones."
    if get_ipython() is None:
        print(as_text(result))
    else:
        html = "".join(render("question.html", result=result))
        display({"text/plain": as_text(result), "text/html": html}, raw=True)
    return result.score


def _attempts(question: Question, namespace: Namespace, seconds: float) -> dict[str, Attempt]:
    restore = snapshot(namespace)
    attempts = {}
    for name, case in {c.identity: c for check in question.checks for c in check.cases}.items():
        with _time_limit(seconds):
            attempts[name] = observe(case, namespace)
        restore()
        error = attempts[name].error
        if error and error.id == "KeyboardInterrupt":
            raise KeyboardInterrupt
    return attempts


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise OutOfTime(out_of_time(seconds))

    if threading.current_thread() is not threading.main_thread():
        yield  # signals reach only the main thread
        return
    previous = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
