"""glutMainLoop in a program that `glight.run` did not start: a notebook cell or a plain script."""

import sys
import tempfile
from typing import Any

from glight.program.control import Program, start
from glight.program.session import Session
from glight.program.surroundings import Surroundings

_last: Program | None = None


def last_program() -> Program:
    """The program of the notebook cell that last called glutMainLoop."""
    if _last is None:
        raise RuntimeError("no cell has called glutMainLoop yet")
    return _last


def main_loop(session: Session, namespace: dict[str, Any]) -> None:
    global _last
    session.detach()
    session.on_main_loop = lambda session: None
    program = start(Program(session, Surroundings(namespace), namespace))
    if "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        _last = program
        _show(program)
    else:
        _save(program)


def _show(program: Program) -> None:
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    if hasattr(get_ipython(), "kernel"):
        from glight.viewer import Viewer

        display(Viewer(program))
    else:  # a terminal or the grader, where nothing can be live
        display(program.frame())


def _save(program: Program) -> None:
    with (
        program,
        tempfile.NamedTemporaryFile(prefix="glight-", suffix=".png", delete=False) as file,
    ):
        program.frame().save(file.name)
    print(
        f"glight opens no window, so the first frame is in {file.name}\n"
        "For events, animation or another file name, see `glight run --help`.",
        file=sys.stderr,
    )
