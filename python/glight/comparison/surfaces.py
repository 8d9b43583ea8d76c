"""What one frame shows at each probe: the draw, its triangle there, and the state that colours it."""

from __future__ import annotations

from functools import cache
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from glight import GL, vertices
from glight._comparison import locate
from glight.comparison.looks import FINISH, FINISH_WIDTH, Look, Patches, paint
from glight.comparison.objects import Objects, mesh_of
from glight.comparison.probes import Indices, Mask, Probes, grouped
from glight.draws import Draw, Settings
from glight.equation import Floats
from glight.frame import Frame
from glight.visibility import owners

_HIT = np.dtype(
    [("corners", "u4", 3), ("weights", "f4", 3), ("depth", "f4")]
    + [("dimension", "u1"), ("back", "?"), ("found", "?"), ("unused", "u1")]
)
_SIDES = {GL.GL_FRONT: 1, GL.GL_BACK: 2, GL.GL_FRONT_AND_BACK: 3}
_COLORING = attrgetter(
    *("lighting", "light_model_ambient", "local_viewer", "shade_model", "blend", "blend_src"),
    *("blend_dst", "fog", "fog_mode", "fog_color", "fog_density", "fog_start", "fog_end"),
)
_SMOOTH_TURN = 0.8  # radians; a larger turn from one vertex to the next is a corner, not a curve
_MOST_SAG = 0.062  # of an object's radius: what a sphere of 10 slices and 10 stacks falls short by


class Surfaces:
    """Arrays with a row for each probe. Rows that are not `found` hold zeros."""

    def __init__(self, frame: Frame, probes: Probes) -> None:
        self.frame, self.draws, self.objects = frame, frame.draws, Objects(frame.draws)
        self.owners = owners(frame)
        self.owner = self.owners.take(probes.places)
        self.object = self.objects.of_draw[self.owner]
        self._gather(probes)
        self.point = self.patches.mix(self.patches.corners)
        self.normal = vertices.unit(self.patches.mix(self.patches.normals))
        self.normal[self.flat] = self.patches.normals[self.flat, 2]
        lenses = self._lenses[self.owner]
        self.perspective: Mask = lenses[:, 3] == 0
        # How much of eye space a pixel covers at each point.
        self.pixel: Floats = np.maximum(dot(lenses[:, :3], self.point) + lenses[:, 3], 1e-30)
        self._measure_tessellation()

    def look(self, which: Indices) -> Look:
        """For probes of one group."""
        draw = self.draw_at(which[0])
        return Look(draw.lights, draw.settings, self.finish.take(which, axis=0))

    def draw_at(self, probe: int) -> Draw:
        draw: Draw = self.draws[self.owner[probe]]
        return draw

    def setting(self, name: str) -> NDArray[np.float64]:
        """A numeric field of `Settings` at each probe."""
        values = [getattr(draw.settings, name) for draw in self.draws]
        return np.array([*values, 0], float)[self.owner]

    def paint(self, patches: Patches, where: Mask) -> Floats:
        """The patches under this frame's state at the same probes; zeros elsewhere."""
        painted = np.zeros((len(where), 4), np.float32)
        for _, which in grouped(self.group, np.flatnonzero(where)):
            painted[which] = paint(patches.at(which), self.look(which))
        return painted

    def _gather(self, probes: Probes) -> None:
        count = len(probes)
        hits = np.zeros(count, _HIT)
        corners, normals = np.zeros((2, count, 3, 3), np.float32)
        self.finish, self.spread = np.zeros((2, count, FINISH_WIDTH), np.float32)
        self.flat: Mask = np.zeros(count, bool)
        self.group = np.zeros(count, np.intp)  # probes of one group share lights and settings
        self._lenses = np.zeros((len(self.draws) + 1, 4), np.float32)
        groups: dict[object, int] = {}
        height = self.frame.shape[0]
        lens = cache(_lens)
        for number, which in grouped(self.owner, np.flatnonzero(self.owner >= 0)):
            draw = self.draws[number]
            settings = draw.settings
            self._lenses[number] = lens(settings)
            hits[which] = found = hits_on(draw, probes.pixels[which], height)
            if not found["found"].any():
                continue
            ends = found["corners"].ravel().astype(np.intp)
            corners[which] = vertices.eye_positions(draw, ends).reshape(-1, 3, 3)
            normals[which] = vertices.eye_normals(draw, ends).reshape(-1, 3, 3)
            self.group[which] = groups.setdefault((draw.lights, _COLORING(settings)), len(groups))
            self.flat[which] = settings.shade_model == GL.GL_FLAT
            if settings.two_side and (back := found["back"]).any():
                normals[which[back]] *= -1
                self._read_finish(draw, which[back], found[back], back=True)
                which, found = which[~back], found[~back]
            self._read_finish(draw, which, found, back=False)

        self.found: Mask = hits["found"].copy()
        self.back: Mask = hits["back"].copy()
        self.thin: Mask = self.found & (hits["dimension"] < 2)  # a line or a point
        lengths = np.sqrt(dot(normals, normals))
        normals /= np.where(lengths > 0, lengths, 1)[..., None]
        weights = hits["weights"].copy()
        self.patches = Patches(corners, normals, weights)
        self.finish[:, -1] = np.where(self.flat, lengths[:, 2], dot(lengths, weights))
        self.finish[~np.isfinite(self.finish)] = 0
        self.spread[:, -1] = _largest(lengths) + _largest(-lengths)

    def _read_finish(self, draw: Draw, which: Indices, hits: NDArray[np.void], back: bool) -> None:
        varies = not mesh_of(draw).attributes.keys() <= {"position", "normal", "texcoord0"}
        ends = hits["corners"].ravel() if varies else np.zeros(1, np.intp)
        material = vertices.material(draw, ends, back=back)
        finish = np.zeros((len(ends), FINISH_WIDTH), np.float32)
        for name, value in zip(material._fields[:4], material, strict=False):
            finish[:, FINISH[name]] = np.asarray(value)[..., :3]
        finish[:, FINISH["shininess"].start] = material.shininess
        colors = vertices.given_colors(draw, ends)
        finish[:, FINISH["color"]] = colors[:, :3]
        source = np.asarray(material.diffuse) if draw.settings.lighting else colors
        finish[:, FINISH["alpha"].start] = source[..., 3]
        if varies:
            finish = finish.reshape(-1, 3, FINISH_WIDTH)
            self.spread[which] = np.ptp(finish, axis=1)
            is_flat = draw.settings.shade_model == GL.GL_FLAT
            finish = finish[:, 2] if is_flat else (hits["weights"][:, None] @ finish)[:, 0]
        self.finish[which] = finish

    def _measure_tessellation(self) -> None:
        """How far each triangle turns, and how far it may sag from the curve that it stands for."""
        corners, normals, _ = self.patches
        edges, bends = corners - corners[:, [1, 2, 0]], normals - normals[:, [1, 2, 0]]
        self.face = vertices.unit(np.cross(edges[:, 0], edges[:, 1]))
        lengths = np.sqrt(dot(edges, edges))
        self.bend = np.sqrt(_largest(dot(bends, bends)))  # by its normals
        self.faceted: Mask = self.flat | (self.bend < 1e-3)
        # Normals say nothing of an outline, or of an unlit mesh. There a short edge of an object
        # with many pieces is taken as a chord of a circle of the object's size.
        radius = np.maximum(self.objects.radii[self.object], 1e-30)
        many = (self.objects.triangles[self.object] > 12) | self.thin
        chord = _largest(lengths * (lengths < _SMOOTH_TURN * radius[:, None])) * many
        self.turn: Floats = np.where(self.bend < 1e-3, chord / radius, self.bend)
        self.true_sag = np.maximum(_largest(np.abs(dot(edges, bends))), chord * chord / radius) / 8
        self.sag: Floats = np.minimum(self.true_sag, _MOST_SAG * radius)


def hits_on(draw: Draw, pixels: NDArray[np.int32], height: int) -> NDArray[np.void]:
    """Where the rays through these pixels meet the draw."""
    mesh, settings = mesh_of(draw), draw.settings
    x, y, across, up = settings.viewport
    window = np.array(
        [
            [across / 2, 0, 0, x + across / 2],
            [0, -up / 2, 0, height - y - up / 2],
            [0, 0, 1, 0],
            [0, 0, 0, 1],
        ]
    )
    rows = window @ settings.projection
    if settings.clip_planes:
        rows = np.vstack([rows, settings.clip_planes])
    front, back = (mode != GL.GL_FILL for mode in settings.polygon_mode)
    farthest = settings.depth_func in (GL.GL_GREATER, GL.GL_GEQUAL)
    tested = settings.depth_test and settings.depth_mask and settings.depth_func != GL.GL_ALWAYS
    rules = (
        _SIDES[settings.cull_face_mode] * settings.cull_face,
        front + 2 * back,
        settings.front_face == GL.GL_CCW,  # rows count downwards
        tested * (-1 if farthest else 1),
        min(max(settings.line_width, settings.point_size), 256) / 2 + 0.6,
    )
    pieces = mesh.points, mesh.lines, mesh.triangles
    return np.frombuffer(locate(pixels, mesh.positions, pieces, rows @ draw.modelview, rules), _HIT)


def dot(a: Floats, b: Floats) -> Floats:
    """Along the last axis."""
    product: Floats = np.einsum("...i,...i->...", a, b)
    return product


def _largest(triples: Floats) -> Floats:
    largest: Floats = np.maximum(np.maximum(triples[:, 0], triples[:, 1]), triples[:, 2])
    return largest


def _lens(settings: Settings) -> Floats:
    """The row that gives the size of a pixel from a point in eye space."""
    projection = settings.projection
    per_unit = np.linalg.norm(projection[:2, :3], axis=1) * settings.viewport[2:] / 2
    row: Floats = projection[3] / per_unit.min()
    return row
