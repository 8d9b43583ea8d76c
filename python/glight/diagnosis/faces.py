"""One table of a frame's triangles in eye space, so that rules ask about all draws at once.

A fine mesh is sampled, which keeps the table small whatever was drawn. A *body* is one object: a
shape, an array, or a run of Begin/End blocks under one matrix.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glight._core import Geometry
from glight._normals import survey
from glight.draws import Draw, Matrix, Settings
from glight.GL import GL_CCW, GL_FLAT
from glight.vertices import dot, is_shape, length, mesh_of, normal_matrices, unit

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

_TABLE_SIZE, _FEWEST_A_DRAW, _MOST_A_DRAW = 8000, 12, 384
_GOLDEN = (5**0.5 - 1) / 2  # steps of this share fall in with no pattern of rows or rings


def cross_of_edges(corners: Floats) -> Floats:
    """Twice each triangle's area, pointing out of its counter-clockwise side."""
    a, b = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    following, last = [1, 2, 0], [2, 0, 1]
    return a[:, following] * b[:, last] - a[:, last] * b[:, following]


def looks_backward(projection: Matrix) -> bool:
    """Whether a parallel projection takes -z to be nearest, as the identity does."""
    return bool(
        not projection[3, :3].any() and not projection[2, :2].any() and projection[2, 2] > 0
    )


def viewpoint(settings: Settings) -> Floats:
    """The eye as (x, y, z, w), then 1 or -1 as counter-clockwise faces are fronts or backs."""
    projection = np.nan_to_num(settings.projection).astype(float)
    if looks_backward(settings.projection):
        projection[2] *= -1
    determinant = np.linalg.det(projection)
    eye = np.linalg.solve(projection, [0, 0, -1, 0]) if determinant else np.array([0, 0, 1, 0])
    winding = (1 if settings.front_face == GL_CCW else -1) * (-1 if determinant > 0 else 1)
    return np.append(eye / (abs(eye[3]) or 1), winding)


class _Sample(NamedTuple):
    """Some of a mesh's triangles."""

    positions: Floats
    normals: Floats | None
    stands_for: Floats  # how many triangles, for each row
    total: int


class Faces:
    """Each array has a row for a triangle. `draws` are the draws that have any."""

    def __init__(self, draws: Sequence[Draw]) -> None:
        triangles = cache(lambda mesh: mesh.triangles)
        most = _quota(np.array([len(triangles(draw.mesh)) for draw in draws]))
        sample = cache(lambda mesh, trusted: _sample(mesh, triangles(mesh), most, trusted))
        samples = {draw: sample(mesh_of(draw), is_shape(draw)) for draw in draws}
        self.draws = [draw for draw in draws if samples[draw].total]
        self.triangle_count = {draw: samples[draw].total for draw in self.draws}
        self._number = {draw: number for number, draw in enumerate(self.draws)}
        sizes = np.array([len(samples[draw].positions) for draw in self.draws], int)
        self._starts = np.append(0, np.cumsum(sizes))
        self.draw = np.repeat(np.arange(len(sizes)), sizes)

        def stacked(rows: list[Floats], width: int) -> Floats:
            return np.concatenate([np.empty((0, 3, width), np.float32), *rows])

        # As they were given, in object space.
        self.positions = stacked([samples[draw].positions for draw in self.draws], 4)
        own = np.array([samples[draw].normals is not None for draw in self.draws], bool)[self.draw]
        current = self.of_draws([draw.normal[:3] for draw in self.draws]).reshape(-1, 1, 3)
        self.given = np.repeat(current.astype(np.float32), 3, axis=1)
        self.given[own] = stacked(
            [n for d in self.draws if (n := samples[d].normals) is not None], 3
        )

        flat = self.within(draw for draw in self.draws if draw.settings.shade_model == GL_FLAT)
        self.given[flat] = self.given[flat, 2:]  # only the last corner lights a flat triangle

        modelviews = np.array([draw.modelview for draw in self.draws], np.float32).reshape(-1, 4, 4)
        corners = self.positions @ modelviews.transpose(0, 2, 1)[self.draw]
        self.corners = corners[..., :3] / corners[..., 3:]
        self.centres = np.einsum("tci->ti", self.corners) / 3
        # As they reach the lighting equation, unless GL_NORMALIZE is on.
        self.normals = self.given @ normal_matrices(self.draws)[self.draw]
        self.normal = unit(np.einsum("tci->ti", unit(self.normals)))

        view = cache(viewpoint)
        views = self.of_draws([view(draw.settings) for draw in self.draws]).reshape(-1, 5)
        self.eye = views[:, :4]
        self.to_eye = unit(self.eye[:, :3] - self.eye[:, 3:] * self.centres)
        crosses = np.nan_to_num(cross_of_edges(self.corners), posinf=0, neginf=0)
        self.front = unit(crosses) * views[:, 4:]  # out of the side that OpenGL calls the front
        stands_for = np.concatenate([[], *(samples[draw].stands_for for draw in self.draws)])
        self.area = length(crosses) / 2 * stands_for
        self.agreement = dot(self.normal, self.front)

    def of_draws(self, values: Sequence[Any]) -> NDArray[Any]:
        """Spreads a value for each of `draws` over its triangles."""
        return np.array(values)[self.draw]

    def rows(self, draw: Draw) -> slice:
        number = self._number[draw]
        return slice(self._starts[number], self._starts[number + 1])

    def rows_of(self, draws: Iterable[Draw]) -> NDArray[np.intp]:
        return np.concatenate([np.arange(rows.start, rows.stop) for rows in map(self.rows, draws)])

    def is_whole(self, draw: Draw) -> bool:
        """Whether all of a draw's triangles are in the table."""
        rows = self.rows(draw)
        return bool(rows.stop - rows.start == self.triangle_count[draw])

    def light_position(self, number: int) -> Floats:
        """Where a light is for each triangle; NaN if it is off or directional."""
        lights = [draw.lights[number] for draw in self.draws]
        places = np.array([light.position for light in lights]).reshape(-1, 4)
        places[[not (light.enabled and light.position[3]) for light in lights]] = np.nan
        positions: Floats = (places[:, :3] / places[:, 3:])[self.draw]
        return positions

    def within(self, draws: Iterable[Draw]) -> Flags:
        chosen = np.zeros(len(self.draws), bool)
        chosen[[self._number[draw] for draw in draws if draw in self._number]] = True
        return chosen[self.draw]

    def having(self, flags: Flags, among: Iterable[Draw], share: float = 0) -> list[Draw]:
        """Those of the draws with more than `share` of their area flagged."""
        if not flags.any():
            return []
        passed = np.bincount(self.draw, self.area * flags) > share * np.bincount(
            self.draw, self.area
        )
        chosen = {self.draws[number] for number in np.flatnonzero(passed).tolist()}
        return [draw for draw in among if draw in chosen]

    def solid(self, among: Iterable[Draw]) -> list[Draw]:
        """Those of the draws that have triangles, as lines and points do not."""
        return [draw for draw in among if draw in self._number]

    @cached_property
    def body(self) -> NDArray[np.intp]:
        starts = [not _same_body(a, b) for a, b in pairwise(self.draws)]
        return np.cumsum([0, *starts])[self.draw]

    def body_mean(self, values: Floats | Flags) -> Floats:
        """For each triangle, the mean over its body, weighted by area."""
        if values.ndim == 2:
            return np.stack([self.body_mean(column) for column in values.T], axis=1)
        sums = np.bincount(self.body, np.nan_to_num(values * self.area))
        means: Floats = (sums / np.bincount(self.body, self.area))[self.body]
        return means

    @cached_property
    def body_centre(self) -> Floats:
        return self.body_mean(self.centres)

    @cached_property
    def body_radius(self) -> Floats:
        """The distance from the centre to the body's farthest corner."""
        radii = np.zeros(len(self.draws))
        reach = np.nan_to_num(length(self.corners - self.body_centre[:, None])).T
        np.maximum.at(radii, self.body, np.maximum(np.maximum(reach[0], reach[1]), reach[2]))
        return radii[self.body]

    @cached_property
    def _heights(self) -> Floats:
        heights: Floats = dot(self.normal, self.centres - self.body_centre)
        return heights

    @cached_property
    def inverted(self) -> Flags:
        """The triangles that point inward on a body that would be closed if they pointed out."""
        inward = self._heights < -0.01 * self.body_radius
        outward = np.where(inward[:, None], -self.normal, self.normal)
        closed = length(self.body_mean(outward)) < 0.05
        return inward & closed & (length(self.body_mean(self.normal)) >= 0.15)

    @cached_property
    def outwardness(self) -> Floats:
        """1 on a closed body whose normals point out, -1 if they point in, 0 on an open body."""
        heights = self._heights
        flux = self.body_mean(heights) / self.body_mean(np.abs(heights))
        closed = length(self.body_mean(self.normal)) < 0.15
        thick = self.body_mean(np.abs(heights)) > 0.01 * self.body_radius
        return np.where(closed & thick & (np.abs(flux) > 0.25), np.sign(flux), 0)

    def encloses(self, point: Floats) -> Flags:
        """The triangles of closed bodies around a point, which may differ for each triangle."""
        near = length(point - self.body_centre) < self.body_radius
        if not near.any():
            return near
        # From inside, one sees the same side of every face, and faces in every direction.
        one_side = np.abs(self.body_mean(np.sign(dot(self.front, self.centres - point)))) > 0.7
        return near & one_side & (length(self.body_mean(self.front)) < 0.15)

    @cached_property
    def around_eye(self) -> Flags:
        return self.encloses(self.eye[:, :3] / self.eye[:, 3:])


def _quota(counts: NDArray[np.intp]) -> int:
    """The most triangles to take from one draw, so that the table keeps near its size."""
    most = _MOST_A_DRAW
    while (counts.clip(_FEWEST_A_DRAW, most) - _FEWEST_A_DRAW).sum() > _TABLE_SIZE:
        most //= 2
    return most


def _sample(mesh: Geometry, triangles: NDArray[np.uint32], most: int, trusted: bool) -> _Sample:
    """Every kind of normal gets some rows, so that a few bad ones in a large mesh are seen."""
    normals, count = mesh.normals, len(triangles)
    stands_for = np.ones(count) if count <= most else np.full(most, count / most)
    if count > most and (normals is None or trusted):
        triangles = triangles[_spread(most, count)]
    elif count > most:
        kinds = survey(mesh.positions, mesh.attributes["normal"], triangles)
        groups = [
            np.flatnonzero(kinds == kind) for kind in np.bincount(kinds).nonzero()[0].tolist()
        ]
        counts = np.array([len(group) for group in groups])
        sizes = np.minimum(counts, np.maximum(most // 4, counts * most // count))
        picks = [
            group[_spread(size, len(group))] for group, size in zip(groups, sizes, strict=True)
        ]
        triangles, stands_for = triangles[np.concatenate(picks)], np.repeat(counts / sizes, sizes)
    positions = mesh.positions.take(triangles, axis=0)
    return _Sample(positions, None if normals is None else normals[triangles], stands_for, count)


def _spread(size: int, count: int) -> NDArray[np.intp]:
    """`size` numbers below `count`."""
    steps = np.arange(size)
    return steps if size == count else (steps * _GOLDEN % 1 * count).astype(np.intp)


def _same_body(a: Draw, b: Draw) -> bool:
    return (
        a.call.name == b.call.name == "glBegin"
        and (a.front is b.front or a.call.source == b.call.source)
        and a.settings.lighting == b.settings.lighting
        and a.modelview.tobytes() == b.modelview.tobytes()
    )
