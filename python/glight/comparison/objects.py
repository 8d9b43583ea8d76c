"""A frame's draws gathered into objects, each with a box around it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from glight.draws import Draw
from glight.equation import Floats
from glight.vertices import is_shape, mesh_of


class Objects:
    """A shape is an object. So is a run of blocks or arrays with one place and one look."""

    def __init__(self, draws: Sequence[Draw]) -> None:
        starts = [n for n, draw in enumerate(draws) if not (n and _continues(draws[n - 1], draw))]
        ends = [*starts[1:], len(draws)]
        self.members = [draws[a:b] for a, b in zip(starts, ends, strict=False)]
        # In this and the probes' other lookups, -1 is the background and finds a last, spare row.
        sizes = np.array([len(members) for members in self.members], int)
        self.of_draw = np.append(np.arange(len(sizes)).repeat(sizes), -1)

        bounds = np.array([mesh_of(draw).bounds for draw in draws], np.float32).reshape(-1, 2, 3)
        bounds[~np.isfinite(bounds)] = 0
        low, high = np.zeros((2, len(starts) + 1, 3), np.float32)
        low[:-1] = np.minimum.reduceat(bounds[:, 0], np.array(starts, int))
        high[:-1] = np.maximum.reduceat(bounds[:, 1], np.array(starts, int))
        self.bounds = np.stack([low, high], axis=1)  # in object space
        self._modelviews = np.array([*(draws[n].modelview for n in starts), np.identity(4)], "f4")
        count = cache(lambda mesh: len(mesh.triangles))
        self.triangles = np.bincount(self.of_draw[:-1], [count(d.mesh) for d in draws], len(low))
        self.place(np.identity(4, np.float32))

    def __len__(self) -> int:
        return len(self.members)

    def place(self, matrix: Floats) -> None:
        """Works out the boxes in eye space, moved by `matrix`."""
        self.matrices = moved = matrix @ self._modelviews
        self.linear = moved[:, :3, :3]
        low, high = self.bounds[:, 0], self.bounds[:, 1]
        self.centres: Floats = (self.linear @ (low + high)[..., None])[..., 0] / 2 + moved[:, :3, 3]
        axes = self.linear * ((high - low) / 2)[:, None]
        self.extents: Floats = np.sort(np.linalg.norm(axes, axis=1))  # half sides, shortest first
        self.radii = self.extents[:, 2]
        # The same for two boxes that fill the same space, whichever way their axes are named.
        self.spans: Floats = axes @ axes.transpose(0, 2, 1)


def _continues(before: Draw, draw: Draw) -> bool:
    if is_shape(before) or is_shape(draw) or before.modelview.tobytes() != draw.modelview.tobytes():
        return False
    return _look(before) == _look(draw)


def _look(draw: Draw) -> tuple[object, ...]:
    settings, front = draw.settings, draw.front
    by_color = not settings.lighting or settings.color_material
    color = draw.color if by_color and mesh_of(draw).colors is None else None
    return (color,) if by_color else (front.diffuse, front.emission)
