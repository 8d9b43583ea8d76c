"""Writes the calls that draw one shape after another, leaving out what is already in force."""

from __future__ import annotations

import math
from collections.abc import Hashable

from glight import GL
from glight.scene.block import Call, Step, call
from glight.scene.material import Material
from glight.scene.node import Path
from glight.scene.shapes import Shape

# A call is repeated if its line differs, so that a frame credits each value to the right line.
State = dict[Hashable, Call]

_PUSH, _POP = call(GL.glPushMatrix), call(GL.glPopMatrix)
_MOST_PUSHES = 24  # of OpenGL's 32; deeper nodes share the last one

_COLORS = {
    "ambient": GL.GL_AMBIENT,
    "diffuse": GL.GL_DIFFUSE,
    "specular": GL.GL_SPECULAR,
    "emission": GL.GL_EMISSION,
}

# What holds between shapes that do not ask otherwise.
USUAL: State = {
    "colors": call(GL.glDisable, GL.GL_COLOR_MATERIAL),
    "shading": call(GL.glShadeModel, GL.GL_SMOOTH),
    "style": call(GL.glPolygonMode, GL.GL_FRONT_AND_BACK, GL.GL_FILL),
    "points": call(GL.glPointSize, 1),
    "winding": call(GL.glFrontFace, GL.GL_CCW),
}


def _material_state(face: int, material: Material, has_vertex_colors: bool) -> State:
    fields, lines = material.__dict__, material._lines
    state: State = {
        (face, name): (GL.glMaterialfv, (face, constant, fields[name]), lines[name])
        for name, constant in _COLORS.items()
    }
    shininess = (face, GL.GL_SHININESS, material.shininess)
    state[face, "shininess"] = GL.glMaterialf, shininess, lines["shininess"]
    if has_vertex_colors:
        del state[face, "ambient"], state[face, "diffuse"]
    return state


class Pen:
    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._state: State = {}
        self._path: Path = ()
        self._pushed: list[bool] = []  # whether each node entered was given a push

    def write(self, *steps: Step) -> None:
        self._steps += steps

    def move_to(self, path: Path) -> None:
        """Makes the modelview matrix that of the innermost node."""
        self._leave_for(path)
        while (depth := len(self._pushed)) < len(path):
            nodes = path[depth : depth + 1] if depth < _MOST_PUSHES else path[depth:]
            transform = [step for node in nodes for step in node._transform()]
            self._pushed += [bool(transform)] + [False] * (len(nodes) - 1)
            if transform:
                self._steps += _PUSH, *transform
        self._path = path

    def draw(self, shape: Shape, path: Path) -> None:
        colored = shape._vertex_opacity() is not None
        if shape.back is None:
            state = _material_state(GL.GL_FRONT_AND_BACK, shape.material, colored)
        else:
            state = _material_state(GL.GL_FRONT, shape.material, colored)
            state |= _material_state(GL.GL_BACK, shape.back, colored)
        if colored:
            state["colors"] = call(GL.glEnable, GL.GL_COLOR_MATERIAL, line=shape._line)
        if shape.shading == "flat":
            state["shading"] = call(GL.glShadeModel, GL.GL_FLAT, line=shape._lines["shading"])
        mirrors = sum([math.prod(node.scale) < 0 for node in path])
        if (mirrors + shape._is_clockwise) % 2:
            state["winding"] = call(GL.glFrontFace, GL.GL_CW, line=shape._line)
        wire = shape._wire() if shape.style == "wire" else None
        if shape.style != "solid" and not wire:
            mode = GL.GL_LINE if shape.style == "wire" else GL.GL_POINT
            state["style"] = GL.glPolygonMode, (GL.GL_FRONT_AND_BACK, mode), shape._lines["style"]
        if shape.style == "points":
            state["points"] = call(GL.glPointSize, 3)

        self._leave_for(path)
        self._steps.append(shape.name or type(shape).__name__)
        self._change_to(state)
        self.move_to(path)
        self._steps.append(wire or shape._solid())

    def finish(self) -> list[Step]:
        self.move_to(())
        self._change_to({})
        return self._steps

    def _leave_for(self, path: Path) -> None:
        while (depth := len(self._pushed)) > _MOST_PUSHES or self._path[:depth] != path[:depth]:
            if self._pushed.pop():
                self._steps.append(_POP)

    def _change_to(self, state: State) -> None:
        old, self._state = self._state, state
        self._steps += [usual for key, usual in USUAL.items() if key in old and key not in state]
        self._steps += [step for key, step in state.items() if old.get(key) != step]
