"""PyOpenGL's shorter spellings, which take sizes and types from the array that they are given."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glight.pyopengl.types import ELEMENT_TYPES
from glight.pyopengl.vbo import VBO

Names = dict[str, Any]


def made_from(gl: Names) -> Names:
    names = {
        f"glGet{kind}": gl[f"glGet{kind}v"] for kind in ("Boolean", "Integer", "Float", "Double")
    }
    for suffix, (constant, dtype) in ELEMENT_TYPES.items():
        for call, shorthand in _typed(gl, gl[constant], dtype).items():
            shorthand.__name__ = shorthand.__qualname__ = call + suffix
            names[call + suffix] = shorthand
    return names


def _typed(gl: Names, kind: int, dtype: type) -> dict[str, Callable[..., Any]]:
    def pointer(call: str) -> Callable[[Any], None]:
        def point(array: Any) -> None:
            rows: NDArray[Any] = np.asarray(_array_of(array), dtype)
            size = () if call == "glNormalPointer" else rows.shape[-1:]
            gl[call](*size, kind, 0, array if isinstance(array, VBO) else rows)

        return point

    def draw_elements(mode: int, indices: Any) -> None:
        gl["glDrawElements"](mode, np.size(_array_of(indices)), kind, indices)

    def read_pixels(x: int, y: int, width: int, height: int, format: int) -> Any:
        return gl["glReadPixels"](x, y, width, height, format, kind)

    # PyOpenGL takes an image's first axis as its width.
    def draw_pixels(format: int, pixels: Any) -> None:
        gl["glDrawPixels"](*np.shape(pixels)[:2], format, kind, pixels)

    def tex_image(dimensions: int) -> Callable[..., None]:
        def load(
            target: int, level: int, internal: int, border: int, format: int, pixels: Any
        ) -> None:
            size = np.shape(pixels)[:dimensions]
            call = gl[f"glTexImage{dimensions}D"]
            call(target, level, internal, *size, border, format, kind, pixels)

        return load

    pointers = ("glVertexPointer", "glNormalPointer", "glColorPointer", "glTexCoordPointer")
    return {
        **{call: pointer(call) for call in pointers},
        **{f"glTexImage{n}D": tex_image(n) for n in (1, 2, 3)},
        "glDrawElements": draw_elements,
        "glReadPixels": read_pixels,
        "glDrawPixels": draw_pixels,
    }


def _array_of(value: Any) -> Any:
    return value.data if isinstance(value, VBO) else value


def call_lists(gl: Names) -> Callable[..., None]:
    in_full = gl["glCallLists"]

    def glCallLists(*args: Any) -> None:
        if len(args) != 1:
            in_full(*args)
        elif isinstance(args[0], bytes | str):
            in_full(len(args[0]), gl["GL_UNSIGNED_BYTE"], args[0])
        else:
            in_full(np.size(args[0]), gl["GL_UNSIGNED_INT"], np.ravel(args[0]))

    return glCallLists
