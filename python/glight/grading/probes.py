"""What a check asks of a notebook: a value, a picture, or a program after some events."""

from __future__ import annotations

import ast
import copy
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

import glight
from glight.context import borrowed
from glight.grading.limits import GradingError

Namespace = dict[str, Any]
CHECK_FILE = "<check>"


class Probe(ABC):
    """Code to run among the notebook's names. It is text, so it can travel to their process."""

    def __init__(self, code: str) -> None:
        if not isinstance(code, str):
            raise GradingError(
                f'{type(self).__name__} takes its code as text, such as "draw_sun()", '
                f"not {type(code).__name__}"
            )
        try:
            ast.parse(code)
        except SyntaxError as error:
            raise GradingError(f"{code!r} is not Python: {error.msg}") from None
        self.code = code

    def __str__(self) -> str:
        return self.code

    @property
    def identity(self) -> str:
        """The same for probes that give the same result."""
        return f"{type(self).__name__} {self}"

    @abstractmethod
    def take(self, namespace: Namespace) -> object: ...

    def _run(self, namespace: Namespace) -> object:
        """Runs the code as a cell is run: its value is that of its last expression."""
        module = ast.parse(self.code)
        last = module.body[-1] if module.body else None
        if isinstance(last, ast.Expr):
            module.body.pop()
        exec(compile(module, CHECK_FILE, "exec"), namespace)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), CHECK_FILE, "eval"), namespace)
        return None


class Value(Probe):
    """The value of `code`: numbers, text, arrays, and lists, dicts or dataclasses of them.

    Numbers match within `tolerance`, which is absolute below 1 and relative above.
    """

    def __init__(self, code: str, *, tolerance: float = 1e-5) -> None:
        super().__init__(code)
        if not tolerance >= 0:
            raise GradingError(f"the tolerance of {code!r} must be 0 or more, not {tolerance}")
        self.tolerance = tolerance

    def take(self, namespace: Namespace) -> object:
        with borrowed((1, 1)):  # so that the code may set and query GL state
            return self._run(namespace)


class Picture(Probe):
    """What `code` draws from OpenGL's default state, or the Frame or Scene that it gives."""

    def __init__(self, code: str, *, size: tuple[int, int] = (256, 256)) -> None:
        super().__init__(code)
        self.size = (int(size[0]), int(size[1]))

    @property
    def identity(self) -> str:
        return f"{super().identity} {self.size}"

    def take(self, namespace: Namespace) -> object:
        from glight.scene import Scene

        values = []
        frame = glight.render(lambda: values.append(self._run(namespace)), size=self.size)
        if isinstance(values[0], Scene):
            return values[0].render(self.size)
        return values[0] if isinstance(values[0], glight.Frame) else frame


class Play(Probe):
    """The picture of the GLUT program that `code` starts, after some events.

    The events take the arguments of `Program`'s, and chain: `Play("main()").key("l").step(10)`.
    """

    _events: tuple[tuple[str, tuple[object, ...], dict[str, object]], ...] = ()

    def key(self, *args: object, **options: object) -> Play:
        return self._then("key", args, options)

    def click(self, *args: object, **options: object) -> Play:
        return self._then("click", args, options)

    def send(self, events: str) -> Play:
        return self._then("send", (events,), {})

    def drag(self, *args: object, **options: object) -> Play:
        return self._then("drag", args, options)

    def step(self, *args: object, **options: object) -> Play:
        return self._then("step", args, options)

    def __str__(self) -> str:
        def call(name: str, args: tuple[object, ...], options: dict[str, object]) -> str:
            words = [*map(repr, args), *(f"{key}={value!r}" for key, value in options.items())]
            return f"{name}({', '.join(words)})"

        return ", then ".join([self.code, *(call(*event) for event in self._events)])

    def take(self, namespace: Namespace) -> object:
        with glight.run(lambda: self._run(namespace)) as program:
            for name, args, options in self._events:
                getattr(program, name)(*args, **options)
            return program.frame()

    def _then(self, name: str, args: tuple[object, ...], options: dict[str, object]) -> Play:
        def native(value: object) -> object:  # NumPy 1 and 2 print their scalars differently
            return value.item() if isinstance(value, np.generic) else value

        event = (name, tuple(map(native, args)), {k: native(v) for k, v in options.items()})
        longer = copy.copy(self)
        longer._events = (*self._events, event)
        return longer
