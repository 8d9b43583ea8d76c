"""The state of the process that a program sees, swapped in while its code runs and out again.

Modules, the search path and the working directory belong to the whole process, so one lock lets
only one program have them at a time.
"""

from __future__ import annotations

import builtins
import os
import pkgutil
import sys
import threading
from collections.abc import MutableMapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Any

from glight.program import substitutes
from glight.program.ownership import is_users_module
from glight.pyopengl.importer import StandIn

_ABSENT = object()

_lock = threading.RLock()
_entered: list[tuple[int, ExitStack]] = []  # with the thread that entered


class Surroundings:
    """`OpenGL` means glight, and no way of exiting ends the interpreter."""

    def __init__(self, shell_namespace: dict[str, Any] | None = None) -> None:
        self._stand_in = StandIn()
        self._shell_namespace = shell_namespace
        self._depth = 0

    def __enter__(self) -> None:
        _lock.acquire()
        undo = ExitStack()
        _entered.append((threading.get_ident(), undo))
        undo.callback(setattr, self, "_depth", self._depth)
        self._depth += 1
        try:
            if self._depth == 1:
                self._swap_in(undo)
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *exception: object) -> None:
        try:
            _entered.pop()[1].close()
        finally:
            _lock.release()

    def _swap_in(self, undo: ExitStack) -> None:
        undo.enter_context(self._stand_in)
        _replace(undo, vars(os), {"_exit": substitutes.exit_at_once})
        # Python's own exit() closes standard input, and IPython's stops the kernel.
        exits = {"exit": sys.exit, "quit": sys.exit}
        _replace(undo, vars(builtins), exits)
        for name in exits:
            namespace = self._shell_namespace or {}
            if type(namespace.get(name)).__name__.endswith("ExitAutocall"):
                _replace(undo, namespace, {name: sys.exit})


class ScriptSurroundings(Surroundings):
    """Also what `python script.py` gives in the script's folder, and the virtual clock."""

    def __init__(
        self, path: str | os.PathLike[str], args: Sequence[str], cwd: str | os.PathLike[str] | None
    ) -> None:
        super().__init__()
        with _lock:  # no other program has the working directory
            self.path = Path(path).expanduser().absolute()
            self._search_path = [str(self.path.resolve().parent), *sys.path]
            self._folder = str(self.path.parent if cwd is None else Path(cwd).resolve(strict=True))
        self.main = ModuleType("__main__")
        self._argv = [str(self.path), *map(str, args)]
        self._modules = {"__main__": self.main}
        self._siblings = _sibling_names(self._search_path[0])

    def _swap_in(self, undo: ExitStack) -> None:
        self._swap_modules(undo)
        super()._swap_in(undo)
        # A sibling that is edited within a second of its import would be read from a stale cache.
        system = {"argv": self._argv, "path": self._search_path, "dont_write_bytecode": True}
        _replace(undo, vars(sys), system)
        undo.callback(self._keep_lists)
        _replace(undo, vars(sys.modules["time"]), substitutes.TIME)
        undo.callback(os.chdir, os.getcwd())
        if os.path.isdir(self._folder):
            os.chdir(self._folder)
            undo.callback(self._keep_folder)

    def _keep_lists(self) -> None:
        self._argv, self._search_path = sys.argv, sys.path

    def _keep_folder(self) -> None:
        self._folder = os.getcwd()

    def _swap_modules(self, undo: ExitStack) -> None:
        """The script has its own copy of each module of the user's that it imports."""
        shadowed = {name for name in self._siblings if _can_be_set_aside(name)}
        names = (
            [n for n in sys.modules.copy() if n.partition(".")[0] in shadowed] if shadowed else []
        )
        hidden = {n: sys.modules.pop(n) for n in {*names, *self._modules} if n in sys.modules}
        before = sys.modules.copy()
        sys.modules.update(self._modules)

        def swap_out() -> None:
            if len(sys.modules) != len(before) + len(self._modules):
                for name, module in sys.modules.copy().items():
                    if name not in before and is_users_module(module):
                        self._modules[name] = module
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)

        undo.callback(swap_out)


def _sibling_names(folder: str) -> set[str]:
    sys.path_importer_cache.pop(folder, None)  # it may list the folder as it once was
    return {module.name for module in pkgutil.iter_modules([folder])}


def _can_be_set_aside(name: str) -> bool:
    module = sys.modules.get(name)
    return module is not None and is_users_module(module)


def _replace(undo: ExitStack, namespace: MutableMapping[str, Any], values: dict[str, Any]) -> None:
    originals = {name: namespace.get(name, _ABSENT) for name in values}

    def restore() -> None:
        for name, original in originals.items():
            if original is _ABSENT:
                namespace.pop(name, None)
            else:
                namespace[name] = original

    undo.callback(restore)
    namespace.update(values)


def _after_fork() -> None:
    """A thread that was running a program is gone from the child, so put back what it changed."""
    global _lock
    if not _entered or _entered[-1][0] != threading.get_ident():
        while _entered:
            _entered.pop()[1].close()
        _lock = threading.RLock()


os.register_at_fork(after_in_child=_after_fork)
