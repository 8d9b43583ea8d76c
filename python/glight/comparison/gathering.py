"""Collects from each draw what it has at the probes that show it."""

from __future__ import annotations

from functools import cache, partial
from operator import attrgetter
from typing import Any

import numpy as np

from glight import GL, vertices
from glight.comparison.coverage import COLORING
from glight.comparison.looks import FINISH, FINISH_WIDTH
from glight.comparison.objects import mesh_of
from glight.comparison.probes import Indices, Probes, grouped
from glight.comparison.rays import HIT, Hits, Rays
from glight.draws import Draw
from glight.equation import Floats
from glight.frame import Frame

_COLORING = attrgetter(*COLORING)
_COLORLESS = {"position", "normal", "texcoord0"}
_FIRST = np.zeros(1, np.intp)


class Gathered:
    """A row for each probe. There may be thousands of draws, so as little as possible is done for
    each, and the rest for all at once.

    hits               the piece of the mesh
    corners, normals   (N, 3, 3), in eye space; `normalized` says where GL_NORMALIZE is yet to act
    finish, spread     (N, FINISH_WIDTH): the value at the probe, and its range over the piece
    group              equal for probes that share lights and settings
    lens               the row that gives the size of a pixel from a point
    """

    def __init__(self, frame: Frame, probes: Probes, owner: Indices) -> None:
        self.finish, self.spread = np.zeros((2, len(probes), FINISH_WIDTH), np.float32)
        self.hits = np.zeros(len(probes), HIT)
        self._rays = cache(partial(Rays, height=frame.shape[0]))
        self._plain_finishes: dict[object, Floats] = {}
        positions, normals = np.zeros((2, len(probes), 3, 4), np.float32)
        shown, row = [], np.zeros(len(probes), np.intp)
        packed = self.hits.view(f"V{HIT.itemsize}")  # copied whole, not field by field
        for number, which in grouped(owner, np.flatnonzero(owner >= 0)):
            draw = frame.draws[number]
            hits = self._rays(draw.settings).hits(draw, probes.pixels.take(which, axis=0))
            attributes = mesh_of(draw).attributes
            if not len(attributes["position"]):
                continue
            shown.append(draw)
            row[which], packed[which], ends = len(shown), hits.view(packed.dtype), hits["corners"]
            positions[which] = attributes["position"].take(ends, axis=0)
            given = attributes.get("normal")
            normals[which] = (*draw.normal, 0) if given is None else given.take(ends, axis=0)
            is_plain = attributes.keys() <= _COLORLESS
            if draw.settings.two_side:
                for back, side in enumerate([~hits["back"], hits["back"]]):
                    self._read_finish(draw, which[side], hits[side], bool(back), is_plain)
            else:
                self._read_finish(draw, which, hits, False, is_plain)
        self._to_eye_space(shown, row, positions, normals)

    def _to_eye_space(
        self, draws: list[Draw], row: Indices, positions: Floats, normals: Floats
    ) -> None:
        """`row` counts the draws from 1, and is 0 for a probe that shows none."""

        def at_probes(values: Any, *shape: int) -> Floats:
            table = np.zeros((len(draws) + 1, *shape), np.float32)
            table[1:] = np.reshape(values, (-1, *shape))
            return table.take(row, axis=0)

        self.corners = positions @ at_probes([draw.modelview[:3].T for draw in draws], 4, 3)
        self.normals = normals[..., :3] @ at_probes(vertices.normal_matrices(draws), 3, 3)
        self.normalized = at_probes([draw.settings.normalize for draw in draws]) > 0
        self.lens = at_probes([self._rays(draw.settings).lens for draw in draws], 4)
        groups: dict[object, int] = {}
        keys = ((draw.lights, _COLORING(draw.settings)) for draw in draws)
        self.group = np.array([0, *(groups.setdefault(key, len(groups)) for key in keys)])[row]

    def _read_finish(
        self, draw: Draw, which: Indices, hits: Hits, back: bool, is_plain: bool
    ) -> None:
        if is_plain:
            key = draw.back if back else draw.front, back, draw.color, draw.settings
            if key not in self._plain_finishes:
                self._plain_finishes[key] = _finishes(draw, _FIRST, back)
            self.finish[which] = self._plain_finishes[key]
            return
        finish = _finishes(draw, hits["corners"].ravel(), back).reshape(-1, 3, FINISH_WIDTH)
        a, b, c = finish.transpose(1, 0, 2)
        self.spread[which] = np.maximum(np.maximum(a, b), c) - np.minimum(np.minimum(a, b), c)
        is_flat = draw.settings.shade_model == GL.GL_FLAT
        self.finish[which] = c if is_flat else (hits["weights"][:, None] @ finish)[:, 0]


def _finishes(draw: Draw, ends: Indices, back: bool) -> Floats:
    """A row for each of these vertices. What cannot matter, and the normal's length, stay zero."""
    finish = np.zeros((len(ends), FINISH_WIDTH), np.float32)
    if draw.settings.lighting:
        material = vertices.material(draw, ends, back=back)
        for name, value in zip(material._fields[:4], material, strict=False):
            finish[:, FINISH[name]] = np.asarray(value)[..., :3]
        finish[:, FINISH["shininess"].start] = material.shininess
        finish[:, FINISH["alpha"].start] = np.asarray(material.diffuse)[..., 3]
    else:
        finish[:, FINISH["color"].start : FINISH["alpha"].stop] = vertices.given_colors(draw, ends)
    return finish
