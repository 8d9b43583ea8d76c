"""Collects from each draw what it has at the probes that show it."""

from __future__ import annotations

from functools import cache, partial
from operator import attrgetter
from typing import Any

import numpy as np

from glight import GL, vertices
from glight.comparison.coverage import COLORING, Owners
from glight.comparison.looks import FINISH, FINISH_WIDTH
from glight.comparison.probes import Indices, Probes, grouped
from glight.comparison.rays import HIT, Hits, Rays
from glight.draws import Draw
from glight.equation import Floats
from glight.frame import Frame
from glight.vertices import mesh_of

_COLORING = attrgetter(*COLORING)
_COLORLESS = {"position", "normal", "texcoord0"}
_FIRST = np.zeros(1, np.intp)


class Located:
    """The geometry under each probe, which frames that differ only in their colouring share.

    There may be thousands of draws, so as little as possible is done for each, and the rest for
    all at once.

    hits      the piece of the mesh
    corners   (N, 3, 3), in eye space
    lens      the row that gives the size of a pixel from a point
    shown     the number of each draw that shows, with its probes and their hits
    row       counts those draws from 1, and is 0 for a probe that shows none
    """

    def __init__(self, frame: Frame, probes: Probes, owners: Owners) -> None:
        self.owners, self.owner = owners, owners.take(probes.places)
        self.hits = np.zeros(len(probes), HIT)
        self.shown: list[tuple[int, Indices, Hits]] = []
        self.row = np.zeros(len(probes), np.intp)
        rays = cache(partial(Rays, height=frame.shape[0]))
        ends = []
        for number, which in grouped(self.owner, np.flatnonzero(self.owner >= 0)):
            draw = frame.draws[number]
            if len(positions := mesh_of(draw).positions):
                hits = rays(draw.settings).hits(draw, probes.pixels.take(which, axis=0))
                self.shown.append((number, which, hits))
                ends.append(positions.take(hits["corners"], axis=0))
        self._order = np.concatenate([_FIRST[:0], *(which for _, which, _ in self.shown)])
        self.row[self._order] = np.arange(1, len(ends) + 1).repeat(np.array([*map(len, ends)], int))
        packed = f"V{HIT.itemsize}"  # copied whole, not field by field
        self.hits.view(packed)[self._order] = np.frombuffer(
            b"".join(hits.tobytes() for _, _, hits in self.shown), packed
        )
        draws = [frame.draws[number] for number, _, _ in self.shown]
        self.corners = self.merged(ends) @ self.spread([d.modelview[:3].T for d in draws], 4, 3)
        self.lens = self.spread([rays(draw.settings).lens for draw in draws], 4)

    def merged(self, corners: list[Floats]) -> Floats:
        """(N, 3, 4), from an attribute at the corners of each shown draw's hits."""
        values = np.zeros((len(self.row), 3, 4), np.float32)
        values[self._order] = np.concatenate([values[:0], *corners])
        return values

    def spread(self, values: Any, *shape: int) -> Floats:
        """A value for each probe, from one for each shown draw."""
        table = np.zeros((len(self.shown) + 1, *shape), np.float32)
        table[1:] = np.reshape(values, (-1, *shape))
        return table.take(self.row, axis=0)


class Gathered:
    """What colours each probe in one frame.

    normals          (N, 3, 3), in eye space; `normalized` says where GL_NORMALIZE is yet to act
    finish, spread   (N, FINISH_WIDTH): the value at the probe, and its range over the piece
    group            equal for probes that share lights and settings
    """

    def __init__(self, frame: Frame, located: Located) -> None:
        draws = [frame.draws[number] for number, _, _ in located.shown]
        attributes = cache(lambda mesh: mesh.attributes)
        usual: dict[object, Floats] = {}

        def usual_finish(draw: Draw) -> Floats:
            """Right for all of a draw, unless its vertices or its sides differ."""
            key = draw.front, draw.color, draw.settings, attributes(draw.mesh).keys() <= _COLORLESS
            if key not in usual:
                usual[key] = _finishes(draw, _FIRST, back=False)
            return usual[key]

        self.finish = located.spread([*map(usual_finish, draws)], FINISH_WIDTH)
        self.spread = np.zeros_like(self.finish)
        normals = []
        for draw, (_, which, hits) in zip(draws, located.shown, strict=True):
            given = attributes(draw.mesh).get("normal")
            if given is None:
                normals.append(np.full((len(hits), 3, 4), (*draw.normal, 0), np.float32))
            else:
                normals.append(given.take(hits["corners"], axis=0))
            is_plain = attributes(draw.mesh).keys() <= _COLORLESS
            if draw.settings.two_side and (back := hits["back"]).any():
                self._read_finish(draw, which[back], hits[back], back=True)
                which, hits = which[~back], hits[~back]
            if not is_plain:
                self._read_finish(draw, which, hits, back=False)

        matrices = located.spread(vertices.normal_matrices(draws), 3, 3)
        self.normals = located.merged(normals)[..., :3] @ matrices
        self.normalized = located.spread([draw.settings.normalize for draw in draws]) > 0
        groups: dict[object, int] = {}
        keys = ((draw.lights, _COLORING(draw.settings)) for draw in draws)
        numbers = [0, *(groups.setdefault(key, len(groups)) for key in keys)]
        self.group = np.array(numbers)[located.row]

    def _read_finish(self, draw: Draw, which: Indices, hits: Hits, back: bool) -> None:
        finish = _finishes(draw, hits["corners"].ravel(), back).reshape(-1, 3, FINISH_WIDTH)
        a, b, c = finish.transpose(1, 0, 2)
        self.spread[which] = np.maximum(np.maximum(a, b), c) - np.minimum(np.minimum(a, b), c)
        is_flat = draw.settings.shade_model == GL.GL_FLAT
        self.finish[which] = (
            c if is_flat else a + (hits["weights"][:, None] @ (finish - a[:, None]))[:, 0]
        )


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
