"""What one frame shows at each probe: the draw, its triangle there, and its state."""

from __future__ import annotations

from functools import cache, partial
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from glight import GL, vertices
from glight.comparison.looks import FINISH, FINISH_WIDTH, Look, Patches, paint
from glight.comparison.objects import Objects, mesh_of
from glight.comparison.probes import Indices, Mask, Probes, grouped
from glight.comparison.rays import HIT, Hits, Rays
from glight.draws import Draw
from glight.equation import Floats
from glight.frame import Frame
from glight.visibility import owners

_COLORING = attrgetter(
    *("lighting", "light_model_ambient", "local_viewer", "shade_model", "blend", "blend_src"),
    *("blend_dst", "fog", "fog_mode", "fog_color", "fog_density", "fog_start", "fog_end"),
)
_AHEAD = np.array([0, 0, -1], np.float32)
_SMOOTH_TURN = 0.8  # radians; a larger turn from one vertex to the next is a corner, not a curve
# Shares of an object's radius: what a smooth sphere of 10 slices and 10 stacks falls short by, and
# what a flat outline of 12 sides does.
_MOST_SAG = np.float32(0.062), np.float32(0.036)


class Surfaces:
    """Arrays with a row for each probe. Only the rows that are `found` mean anything."""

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
        self.sight = vertices.unit(np.where(lenses[:, 3:] == 0, self.point, _AHEAD))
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
        """Does for each draw only what cannot be done for all at once."""
        count = len(probes)
        self.finish, self.spread = np.zeros((2, count, FINISH_WIDTH), np.float32)
        self._plain_finishes: dict[object, Floats] = {}
        rays = cache(partial(Rays, height=self.frame.shape[0]))
        groups: dict[object, int] = {}
        self._lenses = np.zeros((len(self.draws) + 1, 4), np.float32)
        group_of = np.zeros(len(self.draws) + 1, np.intp)
        found = [(np.zeros(0, np.intp), b"", *np.zeros((2, 0, 3), np.float32))]
        for number, which in grouped(self.owner, np.flatnonzero(self.owner >= 0)):
            draw = self.draws[number]
            settings = draw.settings
            self._lenses[number] = rays(settings).lens
            group_of[number] = groups.setdefault((draw.lights, _COLORING(settings)), len(groups))
            hits = rays(settings).hits(draw, probes.pixels.take(which, axis=0))
            if len(mesh_of(draw).positions):
                ends = hits["corners"].astype(np.intp).ravel()
                geometry = vertices.eye_positions(draw, ends), vertices.eye_normals(draw, ends)
                found.append((which, hits.tobytes(), *geometry))
                for back in (False, True) if settings.two_side else (False,):
                    side = hits["back"] == back if settings.two_side else slice(None)
                    self._read_finish(draw, which[side], hits[side], back)
        self.group = group_of[self.owner]  # probes of one group share lights and settings

        places, packed, positions, directions = zip(*found, strict=True)
        which = np.concatenate(places)
        hits = np.zeros(count, HIT)
        hits[which] = np.frombuffer(b"".join(packed), HIT)
        corners, normals = np.zeros((2, count, 3, 3), np.float32)
        corners[which] = np.concatenate(positions).reshape(-1, 3, 3)
        normals[which] = np.concatenate(directions).reshape(-1, 3, 3)
        self._keep(hits, corners, normals)

    def _keep(self, hits: Hits, corners: Floats, normals: Floats) -> None:
        self.found: Mask = hits["found"].copy()
        self.back: Mask = hits["back"].copy()
        self.thin: Mask = self.found & (hits["dimension"] < 2)  # a line or a point
        self.flat: Mask = self.setting("shade_model") == GL.GL_FLAT
        lengths = np.sqrt(dot(normals, normals))
        sign = np.where(self.back & (self.setting("two_side") > 0), -1, 1).astype(np.float32)
        normals *= (sign[:, None] / np.where(lengths > 0, lengths, 1))[..., None]
        weights = hits["weights"].copy()
        self.patches = Patches(corners, normals, weights)
        self.finish[:, -1] = np.where(self.flat, lengths[:, 2], dot(lengths, weights))
        self.finish[~np.isfinite(self.finish)] = 0
        self.spread[:, -1] = _largest(lengths) + _largest(-lengths)

    def _read_finish(self, draw: Draw, which: Indices, hits: Hits, back: bool) -> None:
        if mesh_of(draw).attributes.keys() <= {"position", "normal", "texcoord0"}:
            key = draw.back if back else draw.front, back, draw.color, draw.settings
            if key not in self._plain_finishes:
                self._plain_finishes[key] = _finishes(draw, np.zeros(1, np.intp), back)
            self.finish[which] = self._plain_finishes[key]
            return
        finish = _finishes(draw, hits["corners"].ravel(), back).reshape(-1, 3, FINISH_WIDTH)
        a, b, c = finish.transpose(1, 0, 2)
        self.spread[which] = np.maximum(np.maximum(a, b), c) - np.minimum(np.minimum(a, b), c)
        is_flat = draw.settings.shade_model == GL.GL_FLAT
        self.finish[which] = c if is_flat else (hits["weights"][:, None] @ finish)[:, 0]

    def _measure_tessellation(self) -> None:
        """How far each triangle turns, and how far it may sag from the curve that it stands for."""
        corners, normals, _ = self.patches
        edges, bends = corners - corners[:, [1, 2, 0]], normals - normals[:, [1, 2, 0]]
        self.face = vertices.unit(np.cross(edges[:, 0], edges[:, 1]))
        lengths = np.sqrt(dot(edges, edges))
        self.bend = np.sqrt(_largest(dot(bends, bends)))  # by its normals
        self.curved: Mask = self.bend > 1e-3
        self.faceted: Mask = self.flat | ~self.curved
        # Normals say nothing of an outline, or of an unlit mesh. There a short edge of an object
        # with many pieces is taken as a chord of a circle of the object's size.
        radius = np.maximum(self.objects.radii[self.object], 1e-30)
        many = (self.objects.triangles[self.object] > 12) | self.thin
        longest = _SMOOTH_TURN * radius  # and a fan's long diagonals are no chords
        longest = np.where(self.thin, longest, np.minimum(longest, -2.4 * _largest(-lengths)))
        chord = _largest(lengths * (lengths < longest[:, None])) * many
        self.turn: Floats = np.where(self.curved, self.bend, chord / radius)
        by_normals, by_chord = _largest(np.abs(dot(edges, bends))) / 8, chord * chord / radius / 8
        self.true_sag = np.maximum(by_normals, by_chord)
        self.sag: Floats = np.minimum(self.true_sag, np.where(self.curved, *_MOST_SAG) * radius)


def _finishes(draw: Draw, ends: Indices, back: bool) -> Floats:
    """A row for each of these vertices. The length of the normal is left at zero."""
    material, colors = vertices.material(draw, ends, back=back), vertices.given_colors(draw, ends)
    finish = np.zeros((len(ends), FINISH_WIDTH), np.float32)
    for name, value in zip(material._fields[:4], material, strict=False):
        finish[:, FINISH[name]] = np.asarray(value)[..., :3]
    finish[:, FINISH["shininess"].start] = material.shininess
    finish[:, FINISH["color"]] = colors[:, :3]
    has_alpha = np.asarray(material.diffuse) if draw.settings.lighting else colors
    finish[:, FINISH["alpha"].start] = has_alpha[..., 3]
    return finish


def dot(a: Floats, b: Floats) -> Floats:
    """Along the last axis."""
    product: Floats = np.einsum("...i,...i->...", a, b)
    return product


def _largest(triples: Floats) -> Floats:
    largest: Floats = np.maximum(np.maximum(triples[:, 0], triples[:, 1]), triples[:, 2])
    return largest
