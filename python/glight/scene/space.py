"""A little geometry on tuples, which for three numbers is many times faster than NumPy."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from glight.scene.values import Vector

ORIGIN = (0.0, 0.0, 0.0)
AXES = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


def step(start: Vector, way: Vector, times: float = 1.0) -> Vector:
    return start[0] + way[0] * times, start[1] + way[1] * times, start[2] + way[2] * times


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def length(vector: Vector) -> float:
    return math.hypot(*vector)


def unit(vector: Vector) -> Vector:
    return step(ORIGIN, vector, 1 / length(vector))


def blend(a: Vector, b: Vector, degrees: float) -> Vector:
    """Turns `a` towards `b`, which is square to it and as long."""
    angle = math.radians(degrees)
    return step(step(ORIGIN, a, math.cos(angle)), b, math.sin(angle))


def rotated(vector: Vector, degrees: float, axis: Vector) -> Vector:
    axis = unit(axis)
    along = dot(vector, axis)
    return step(blend(step(vector, axis, -along), cross(axis, vector), degrees), axis, along)


def square_to(axis: Vector) -> tuple[Vector, Vector]:
    """Two unit vectors square to a unit axis and to each other: for y, they are z and x."""
    ahead: Vector = (0.0, -1.0, 0.0) if abs(axis[2]) > 0.9 else AXES[2]
    ahead = unit(step(ahead, axis, -dot(ahead, axis)))
    return ahead, cross(axis, ahead)


class Ball(NamedTuple):
    """A sphere that holds something."""

    center: Vector
    radius: float

    @property
    def row(self) -> Vector:
        return (*self.center, self.radius)


def ball_around_rows(rows: ArrayLike) -> Ball:
    """Holds balls given as rows of (x, y, z, radius). An empty scene gets the unit ball."""
    columns = np.ascontiguousarray(np.reshape(rows, (-1, 4)).T, float)
    centers, radii = columns[:3], columns[3]
    if not len(radii):
        return Ball(ORIGIN, 1.0)
    center = ((centers - radii).min(1) + (centers + radii).max(1)) / 2
    radius = (np.sqrt(((centers - center[:, None]) ** 2).sum(0)) + radii).max()
    return Ball(tuple(center.tolist()), float(radius))


def ball_around(balls: Iterable[Ball]) -> Ball:
    return ball_around_rows([ball.row for ball in balls])
