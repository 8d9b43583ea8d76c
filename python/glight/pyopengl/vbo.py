"""OpenGL.arrays.vbo: an array kept in a buffer object."""

from __future__ import annotations

import ctypes
from typing import Any

from glight import GL
from glight.pyopengl.arrays import ArrayDatatype


class Offset(ctypes.c_void_p):
    """A place in the bound buffer, which is what GL calls take a c_void_p for."""

    def __add__(self, offset: int) -> Offset:
        return Offset((self.value or 0) + offset)


class VBO(Offset):
    """Uploads its array when it is next bound. `vbo + 12` points 12 bytes in."""

    def __init__(
        self,
        data: Any,
        usage: int | str = "GL_DYNAMIC_DRAW",
        target: int | str = "GL_ARRAY_BUFFER",
        size: int | None = None,
    ) -> None:
        super().__init__()
        self.usage, self.target = usage, target
        self.buffers: list[int] = []
        self.set_array(data, size)

    def set_array(self, data: Any, size: int | None = None) -> None:
        self.data = self.array = None if data is None else ArrayDatatype.asArray(data)
        self.size = size or (0 if self.data is None else self.data.nbytes)
        self.copied = False

    def __setitem__(self, key: Any, values: Any) -> None:
        if self.data is None:
            raise ValueError("this VBO has no array; give it one with set_array")
        self.data[key] = values
        self.copied = False

    def __len__(self) -> int:
        return 0 if self.data is None else len(self.data)

    def __bool__(self) -> bool:
        return len(self) > 0

    def __getattr__(self, name: str) -> Any:
        """The array's own attributes, such as its shape."""
        if name.startswith("_") or name == "data":
            raise AttributeError(name)
        return getattr(self.data, name)

    def __int__(self) -> int:
        return self.create_buffers()[0]

    def create_buffers(self) -> list[int]:
        if not self.buffers:
            self.buffers = [int(GL.glGenBuffers(1))]
            self.copied = False
        return self.buffers

    def copy_data(self) -> None:
        if not self.copied:
            GL.glBufferData(_constant(self.target), self.size, self.data, _constant(self.usage))
            self.copied = True

    def bind(self) -> None:
        GL.glBindBuffer(_constant(self.target), int(self))
        self.copy_data()

    def unbind(self) -> None:
        GL.glBindBuffer(_constant(self.target), 0)

    def delete(self) -> None:
        if self.buffers:
            GL.glDeleteBuffers(1, self.buffers)
            self.buffers = []

    def __enter__(self) -> None:
        self.bind()

    def __exit__(self, *exception: object) -> None:
        self.unbind()


def _constant(value: int | str) -> int:
    return int(getattr(GL, value.removesuffix("_ARB")) if isinstance(value, str) else value)
