"""Offscreen OpenGL contexts, and `render`, which lends one for a single picture."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from glight import _core
from glight.frame import Frame

# A context takes milliseconds to make and keeps the shaders that it has compiled, so `render`
# reuses them. The limits keep idle ones from holding much memory.
_idle: list[Context] = []
_MOST_IDLE = 16
_MOST_IDLE_PIXELS = 2560 * 1600


def _checked_size(size: Any) -> tuple[int, int]:
    try:
        width, height = map(operator.index, size)
    except (TypeError, ValueError):
        raise TypeError(
            f"the size must be two whole numbers, width and height, not {size!r}"
        ) from None
    if max(abs(width), abs(height)) >= 2**31:
        raise ValueError("the size is far too large; width and height must be from 1 to 16384")
    return width, height


class Context(_core.Context):
    """An OpenGL context with a picture of its own, current inside `with`.

    Its state lasts, and it can be entered again until it is closed. `alpha` adds a fourth channel
    to its frames, `samples=4` multisamples, and `float_color` gives unclamped float32 colours.
    `depth` and `stencil` say whether it has those buffers.
    """

    def __init__(
        self,
        width: int = 500,
        height: int = 500,
        *,
        alpha: bool = False,
        samples: int = 0,
        float_color: bool = False,
        depth: bool = True,
        stencil: bool = True,
    ) -> None:
        super().__init__(
            *_checked_size((width, height)), alpha, samples, float_color, depth, stencil
        )
        self._options = {"alpha": bool(alpha), "samples": samples, "float_color": bool(float_color)}

    def frame(self) -> Frame:
        """The picture so far, with the draws since it was last cleared."""
        return Frame._from_core(*self._read(False), self._options)

    def resize(self, width: int, height: int) -> None:
        """Gives a blank picture of a new size. As with a window, the viewport does not follow."""
        self._resize(*_checked_size((width, height)))

    def reset(self) -> None:
        """Returns to OpenGL's default state, with a blank picture and no lists or textures."""
        self._reset(*self.size)


def _take_idle(options: dict[str, Any], size: tuple[int, int]) -> Context | None:
    suitable = [context for context in _idle[::-1] if context._options == options]
    for context in sorted(suitable, key=lambda context: context.size != size):
        with suppress(ValueError):  # another thread was quicker
            _idle.remove(context)
            return context
    return None


@contextmanager
def borrowed(
    size: tuple[int, int], *, alpha: bool = False, samples: int = 0, float_color: bool = False
) -> Iterator[Context]:
    """A context in OpenGL's default state, current inside the `with`."""
    width, height = size = _checked_size(size)
    options: dict[str, Any] = {
        "alpha": bool(alpha),
        "samples": samples,
        "float_color": bool(float_color),
    }
    context = _take_idle(options, size) or Context(width, height, **options)
    try:
        with context:
            context._reset(width, height)
            yield context
    finally:
        if not context.closed and width * height <= _MOST_IDLE_PIXELS:
            _idle.append(context)
            del _idle[:-_MOST_IDLE]


def render(
    draw: Callable[[], object],
    size: tuple[int, int] = (500, 500),
    *,
    alpha: bool = False,
    samples: int = 0,
    float_color: bool = False,
) -> Frame:
    """Calls `draw()` in OpenGL's default state and returns the picture. Options are Context's."""
    if not callable(draw):
        raise TypeError(f"render takes the function that draws, not {draw!r}: write render(draw)")
    with borrowed(size, alpha=alpha, samples=samples, float_color=float_color) as context:
        draw()
        return context.frame()


def info() -> dict[str, str]:
    """The backend that this process draws with, and Mesa's names for its renderer and version."""
    from glight._table.gl import GL_RENDERER, GL_VERSION, glGetString

    with borrowed((1, 1)):
        return {
            "backend": str(_core.backend()),
            "renderer": glGetString(GL_RENDERER).decode(),
            "version": glGetString(GL_VERSION).decode(),
        }
