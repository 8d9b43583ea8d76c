"""Prints a scene's calls as Python or as C."""

from __future__ import annotations

import html
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glight import GL
from glight._core import Geometry, draw_geometry
from glight.scene.block import Block, Call
from glight.scene.shapes import FloorCall

_INDENT = "    "
_MODES = {int(mode): mode for mode in (GL.GL_LINES, GL.GL_TRIANGLES)}
_ATTRIBUTES = {
    "color": ("glColor4fv", 4),
    "normal": ("glNormal3fv", 3),
    "position": ("glVertex3fv", 3),
}


class Code(str):
    """Source text that shows as itself, without quotes."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self)}</pre>"


def _number(value: Any) -> str:
    # NumPy's str is the shortest text that reads back as the same float32.
    text = str(value) if isinstance(value, np.floating) else repr(value)
    return text.removesuffix(".0") if text != "-0.0" else text


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (_INDENT + line if line else line for line in lines)


class _Python:
    """Writes lines for the calls, and gathers the arrays that they need."""

    end = ""
    row = "({})"

    def __init__(self) -> None:
        self.arrays: list[str] = []
        self._meshes: dict[int, str] = {}

    def comment(self, text: str) -> str:
        return f"# {text}"

    def vector(self, items: str, function: str) -> str:
        return f"[{items}]"

    def loop(self, variable: str, count: int, body: Iterable[str]) -> Iterable[str]:
        return [f"for {variable} in range({count}):", *_indented(body)]

    def array(self, name: str, array: NDArray[Any], rows: Iterable[str]) -> Iterable[str]:
        return [f"{name} = [", *_indented(rows), "]"]

    def lines(self, block: Block) -> Iterator[str]:
        depth = 0
        for step in block:
            if isinstance(step, str):
                printable = "".join(letter if letter.isprintable() else " " for letter in step)
                yield from ("", self.comment(printable))
                continue
            depth -= step[0] is GL.glPopMatrix
            yield from (self.nested(line, depth) for line in self._call(step))
            depth += step[0] is GL.glPushMatrix

    def nested(self, line: str, pushes: int) -> str:
        return line

    def _call(self, call: Call) -> Iterable[str]:
        function, args, _ = call
        if isinstance(call, FloorCall):
            return self._floor(call)
        if function is draw_geometry:
            return self._mesh(args[0])
        if function is GL.glClear:
            return [f"glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT){self.end}"]
        name = function.__name__
        texts = (
            self.vector(", ".join(map(_number, arg)), name)
            if isinstance(arg, tuple)
            else _number(arg)
            for arg in args
        )
        return [f"{name}({', '.join(texts)}){self.end}"]

    def _floor(self, floor: FloorCall) -> Iterable[str]:
        count, end = floor.divisions, self.end
        x = f"{_number(floor.width)} * (column / {count}.0 - 0.5)"
        vertices = (
            f"glVertex3f({x}, 0, {_number(floor.depth)} * ({row} / {count}.0 - 0.5)){end}"
            for row in ("row", "(row + 1)")
        )
        strip = [f"glBegin(GL_TRIANGLE_STRIP){end}", *self.loop("column", count + 1, vertices)]
        return [f"glNormal3f(0, 1, 0){end}", *self.loop("row", count, [*strip, f"glEnd(){end}"])]

    def _mesh(self, mesh: Geometry) -> Iterable[str]:
        arrays = mesh.attributes
        used = {key: value for key, value in _ATTRIBUTES.items() if key in arrays}
        if id(mesh) not in self._meshes:
            name = self._meshes[id(mesh)] = f"mesh{len(self._meshes) + 1}"
            for key, (_, width) in used.items():
                array = arrays[key][:, :width]
                rows = (self.row.format(", ".join(map(_number, row))) + "," for row in array)
                self.arrays += self.array(f"{name}_{key}s", array, rows)
            if mesh.indices is not None:
                numbers = [f"{index}," for index in mesh.indices.tolist()]
                lines = (" ".join(numbers[i : i + 12]) for i in range(0, len(numbers), 12))
                self.arrays += self.array(f"{name}_indices", mesh.indices, lines)
        name = self._meshes[id(mesh)]
        index = "i" if mesh.indices is None else f"{name}_indices[i]"
        ((mode, _, count),) = mesh.parts.tolist()
        body = (f"{send}({name}_{key}s[{index}]){self.end}" for key, (send, _) in used.items())
        return [
            f"glBegin({_MODES[mode]!r}){self.end}",
            *self.loop("i", count, body),
            f"glEnd(){self.end}",
        ]


class _C(_Python):
    end = ";"
    row = "{{{}}}"

    def comment(self, text: str) -> str:
        return f"/* {text.replace('*', '∗')} */"

    def vector(self, items: str, function: str) -> str:
        return f"({'GLdouble' if function.startswith('glut') else 'GLfloat'}[]){{{items}}}"

    def loop(self, variable: str, count: int, body: Iterable[str]) -> Iterable[str]:
        return [
            f"for (int {variable} = 0; {variable} < {count}; {variable}++) {{",
            *_indented(body),
            "}",
        ]

    def array(self, name: str, array: NDArray[Any], rows: Iterable[str]) -> Iterable[str]:
        kind = f"GLuint {name}[]" if array.ndim == 1 else f"GLfloat {name}[][{array.shape[1]}]"
        return [f"static const {kind} = {{", *_indented(rows), "};"]

    def nested(self, line: str, pushes: int) -> str:
        return _INDENT * pushes + line


_IMPORTS = "from glight.GL import *\nfrom glight.GLU import *\nfrom glight.GLUT import *\n"
_WINDOW = """\
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
glutInitWindowSize({}, {})
glutCreateWindow("Scene")
glutDisplayFunc(display)
glutMainLoop()
"""


def list_calls(block: Block, language: str, size: tuple[int, int], program: bool) -> Code:
    kind = {"python": _Python, "c": _C}.get(language.lower())
    if kind is None:
        raise ValueError(f"the language is 'python' or 'c', not {language!r}")
    writer = kind()
    calls = "".join(f"{line}\n" for line in writer.lines(block))
    arrays = "".join(f"{line}\n" for line in writer.arrays) + "\n" * bool(writer.arrays)
    window = _WINDOW.format(*size)
    if kind is _C:
        display = textwrap.indent(f"{calls}\nglutSwapBuffers();\n", _INDENT)
        main = textwrap.indent(
            f"glutInit(&argc, argv)\n{window}return 0\n".replace("\n", ";\n"), _INDENT
        )
        return Code(
            "/* cc scene.c -lglut -lGLU -lGL */\n#include <GL/freeglut.h>\n\n"
            f"{arrays}static void display(void) {{\n{display}}}\n\n"
            f"int main(int argc, char **argv) {{\n{main}}}\n"
        )
    if program:
        display = textwrap.indent(f"{calls}\nglutSwapBuffers()\n", _INDENT)
        calls = f"\ndef display():\n{display}\n\nglutInit()\n{window}"
    return Code(f"{_IMPORTS}\n{arrays}{calls}")
