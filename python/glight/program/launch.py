"""Starts a program and runs it as far as its main loop."""

from __future__ import annotations

import os
import sys
import weakref
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from glight.context import checked_size
from glight.program.control import Program, start
from glight.program.handover import Handover
from glight.program.own_loop import CALLS, OwnLoop
from glight.program.session import Session, running_session
from glight.program.surroundings import ScriptSurroundings, Surroundings
from glight.program.window import Point


class _MainLoopReached(BaseException):
    """Unwinds the program from glutMainLoop, which in GLUT never returns."""


def run(
    program: str | os.PathLike[str] | Callable[[], object],
    size: Point | None = None,
    *,
    args: Sequence[str] = (),
    cwd: str | os.PathLike[str] | None = None,
) -> Program:
    """Runs a GLUT script, or a main function, up to its first frame in glutMainLoop.

    `size` overrides the size of its window, and `args` become a script's `sys.argv[1:]`.
    A script works in `cwd`, by default its own folder.
    While the program's code runs, `OpenGL` means glight.
    """
    if callable(program):
        if args or cwd:
            raise TypeError("args and cwd are for a script, not for a function")
        namespace = getattr(program, "__globals__", {})
        _refuse_pyopengl(namespace)
        return _launch(program, getattr(program, "__code__", None), namespace, size, Surroundings())
    if isinstance(args, str):
        raise TypeError(f"args is a list of strings, such as [{args!r}]")
    surroundings = ScriptSurroundings(program, args, cwd)
    return launch_script(surroundings.path, surroundings.main, size, surroundings)


def launch_script(
    path: Path, module: ModuleType, size: Point | None, surroundings: Surroundings | None = None
) -> Program:
    code = compile(path.read_bytes(), path, "exec", dont_inherit=True)
    module.__file__ = str(path)
    return _launch(partial(exec, code, vars(module)), code, vars(module), size, surroundings)


def _launch(
    main: Callable[[], object],
    code: CodeType | None,
    namespace: dict[str, Any],
    size: Point | None,
    surroundings: Surroundings | None,
) -> Program:
    session = Session(None if size is None else checked_size(size))
    session.on_main_loop = _unwind
    program = Program(session, surroundings, namespace)
    begin = partial(_run_to_main_loop, main, session)
    if code and _mentions_own_loop(code):
        session.own_loop = OwnLoop(begin)
        weakref.finalize(program, session.own_loop.cancel).atexit = False
    try:
        with (
            surroundings or nullcontext(),
            Handover() if surroundings else nullcontext() as threads,
        ):
            session.own_loop.resume() if session.own_loop else begin()
            is_windowless = not session.windows and session.last_frame is None
            of_a_thread = threads.wait() if threads and is_windowless else None
        if of_a_thread:
            program = Program(of_a_thread, surroundings, namespace)
            return start(program).resize(*size) if size else start(program)
        if is_windowless:
            ending = f"exited with {session.exit_code!r}" if session.exit_code else "ended"
            raise RuntimeError(
                f"the program {ending} without calling glutCreateWindow. Only GLUT programs can "
                "be run; to draw with a plain function, use glight.render(draw)"
            )
        return start(program)
    except BaseException:
        program.close()
        raise


def _run_to_main_loop(main: Callable[[], object], session: Session) -> None:
    with session.running():
        try:
            main()
        except BaseException as error:
            # Past glutMainLoop, the program's `except` and `finally` blocks count for nothing.
            if running_session() is session:
                if not isinstance(error, SystemExit):
                    raise
                session.exit_code = error.code
        finally:
            session.leaving = running_session() is session


def _mentions_own_loop(code: CodeType) -> bool:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return any(call in code.co_names for call in CALLS) or any(map(_mentions_own_loop, inner))


def _unwind(session: Session) -> None:
    session.detach()
    raise _MainLoopReached


def _refuse_pyopengl(namespace: dict[str, Any]) -> None:
    """Real freeglut would end the process for want of a display."""
    real = sys.modules.get("OpenGL.GLUT.special")
    if real is None or not hasattr(real, "GLUTCallback"):
        return
    names = ("glutInit", "glutDisplayFunc")
    theirs = [sys.modules["OpenGL"], sys.modules["OpenGL.GLUT"], *(vars(real)[n] for n in names)]
    if any(value is their for value in namespace.values() for their in theirs):
        raise RuntimeError(
            "this function's module has already imported the real PyOpenGL: pass the script's "
            "path to glight.run, or in a notebook run %load_ext glight and import it again"
        )
