"""Why an object shows where it should not, or fails to show where it should."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glight import GL
from glight.comparison.camera import camera_finding, lens_finding, matrix_mode_finding
from glight.comparison.normals import winding_finding
from glight.comparison.objects import is_shape, mesh_of
from glight.comparison.pairing import Pairing
from glight.comparison.probes import FEWEST_PIXELS, Indices, Mask, grouped
from glight.comparison.surfaces import Surfaces, hits_on
from glight.comparison.words import Cause, odd_call, sentence, setting_finding, typed, versus
from glight.draws import Draw
from glight.equation import Floats
from glight.findings import Finding, format_numbers, name_draw
from glight.vertices import eye_positions, material

_MOST_OBJECTS = 6
_MOST_DRAWS = 200
_KINDS = re.compile(r"(?:glut|glu|aux)(?:Solid)?(\w+)")
_SAME_KINDS = {"Box": "Cube", "Cone": "Cylinder", "PartialDisk": "Disk"}
_HIDING = (
    *("polygon_mode", "depth_test", "depth_func", "depth_mask", "clip_planes", "scissor_test"),
    *("color_mask", "depth_range", "polygon_offset_fill", "polygon_offset_line"),
)


class Stray(NamedTuple):
    """An object of one frame, and the probes where it shows and the other frame has no such thing."""

    is_ours: bool
    number: int
    which: Indices


def strays(pairing: Pairing) -> list[Stray]:
    """Worst first."""
    found = []
    for side, in_front in (
        (pairing.actual, pairing.ours_in_front),
        (pairing.expected, pairing.theirs_in_front),
    ):
        where = pairing.astray & in_front
        outer, inner = (pairing.evidence(side, where & m) for m in (~pairing.inner, pairing.inner))
        # Inner outlines are judged less exactly, and their length goes with the object's width.
        slack = (
            0.25
            * np.sqrt(pairing.object_areas(side, side.bend > 1e-3))
            * pairing.reach.max(where=where, initial=1)
        )
        wrong = (outer >= FEWEST_PIXELS + slack / 8) | (inner >= 2 * FEWEST_PIXELS + slack)
        for number, which in grouped(side.object, np.flatnonzero(where & wrong[side.object])):
            found.append(Stray(side is pairing.actual, number, which))
    return sorted(found, key=lambda stray: -pairing.probes.harm[stray.which].sum())


def placement_causes(pairing: Pairing, found: list[Stray]) -> tuple[list[Cause], Mask]:
    """The causes, and the probes whose colours they make meaningless."""
    ours, theirs, harm = pairing.actual, pairing.expected, pairing.probes.harm
    spoilt = np.zeros(len(harm), bool)
    if not found:
        return [], spoilt
    if camera := camera_finding(pairing):
        return [Cause(math.inf, camera)], ~spoilt
    causes = []
    traits = _traits(ours), _traits(theirs)
    for stray in found[:_MOST_OBJECTS]:
        if spoilt[stray.which].mean() > 0.8:
            continue  # the other side of a mistake that has been named
        a, e = _counterparts(pairing, stray, traits)
        finding = _finding(pairing, stray, a, e)
        if finding.id in ("projection", "viewport", "matrix-mode"):
            return [Cause(math.inf, finding)], ~np.zeros_like(spoilt)
        causes.append(Cause(float(harm[stray.which].sum()), finding))
        spoilt |= (ours.object == a) | (theirs.object == e)
    for side, is_ours in ((ours, True), (theirs, False)):
        spoilt |= np.isin(
            side.object, [stray.number for stray in found if stray.is_ours == is_ours]
        )
    return causes, spoilt


def _traits(side: Surfaces) -> Floats:
    """A row for each object; rows are close for objects that look alike, wherever they are."""
    colors = []
    for draw, *_ in side.objects.members:
        if draw.settings.lighting and len(mesh_of(draw).positions):
            surface = material(draw, np.zeros(1, np.intp))
            colors.append(np.ravel(surface.diffuse)[:3] + np.ravel(surface.emission)[:3])
        else:
            colors.append(np.array(draw.color[:3]))
    objects = side.objects
    radii = np.maximum(objects.radii[:-1, None], 1e-30)
    shape = objects.extents[:-1, :2] / radii
    return np.nan_to_num(np.hstack([np.reshape(colors, (-1, 3)), shape, np.log(radii) / 2]))


def _counterparts(
    pairing: Pairing, stray: Stray, traits: tuple[Floats, Floats]
) -> tuple[int | None, int | None]:
    """The stray object and the one that it most likely stands for, as (ours, theirs)."""
    own, other = (0, 1) if stray.is_ours else (1, 0)
    objects = pairing.actual.objects, pairing.expected.objects

    def costs(side: int, number: int) -> Floats:
        here, there = objects[side], objects[1 - side]
        distance = np.linalg.norm(there.centres[:-1] - here.centres[number], axis=1)
        distance /= here.radii[number] + there.radii[:-1] + 1e-30
        looks = np.abs(traits[1 - side] - traits[side][number]).sum(axis=1)
        return np.nan_to_num(looks + distance / (1 + distance), nan=np.inf)

    number = stray.number
    # Programs that draw as many objects mostly draw them in one order, however far one has gone.
    if len(objects[0]) == len(objects[1]) and np.abs(traits[0] - traits[1]).max() < 0.1:
        twins = pairing.are_twins(*pairing.partners)
        if number not in pairing.partners[other][twins]:
            return number, number
    mine = costs(own, number)
    match = None
    for candidate in np.argsort(mine)[: 2 * _MOST_OBJECTS].tolist():
        if mine[candidate] < 2 and mine[candidate] <= costs(other, candidate).min() + 1e-3:
            match = candidate
            break
    if match is None:  # it may be a part of an object that the other frame draws in one piece
        partners = pairing.partners[other][pairing.partners[own] == stray.number]
        match = int(partners[0]) if len(partners) else None
    return (stray.number, match) if stray.is_ours else (match, stray.number)


def _finding(pairing: Pairing, stray: Stray, a: int | None, e: int | None) -> Finding:
    ours, theirs = pairing.actual, pairing.expected
    probe = stray.which[len(stray.which) // 2]
    where = "around pixel ({}, {})".format(*pairing.probes.pixels[probe])
    if e is None:
        draw = ours.draw_at(probe)
        message = f"{name_draw(draw)} shows {where}, where no such object is expected."
        return sentence(draw.call.source, "object-extra", message)
    wanted = theirs.objects.members[e][0] if stray.is_ours else theirs.draw_at(probe)
    if a is None:
        what = f", {typed(wanted.call)}" * is_shape(wanted)
        message = (
            f"An object is missing {where}. In the expected frame it is {name_draw(wanted)}{what}."
        )
        return Finding("object-missing", message)
    draw = ours.draw_at(probe) if stray.is_ours else ours.objects.members[a][0]
    return (
        _kind_finding(draw, wanted)
        or matrix_mode_finding(draw, wanted)
        or (lens_finding(draw, wanted) if pairing.are_twins(np.array(a), np.array(e)) else None)
        or _box_finding(pairing, a, e, draw, wanted)
        or _hiding_finding(
            pairing, stray, (ours.objects.members[a], theirs.objects.members[e]), draw, wanted
        )
        or _shape_finding(pairing, stray, a, e, draw, wanted, where)
    )


def _kind_finding(draw: Draw, wanted: Draw) -> Finding | None:
    matches = [_KINDS.fullmatch(d.call.name) for d in (draw, wanted)]
    kinds = {_SAME_KINDS.get(match[1], match[1]) for match in matches if match}
    if len(kinds) < 2:
        return None
    message = f"The shape is {versus(typed(draw.call), typed(wanted.call))}."
    return Finding.at(draw.call.source, "shape", message)


def _box_finding(pairing: Pairing, a: int, e: int, draw: Draw, wanted: Draw) -> Finding | None:
    """If the object has another place, size or bearing."""
    ours, theirs, subject = pairing.actual.objects, pairing.expected.objects, name_draw(draw)
    radius = theirs.radii[e]
    sags = (
        s.true_sag.max(where=s.object == n, initial=0)
        for s, n in ((pairing.actual, a), (pairing.expected, e))
    )
    slack = max(*sags, 0.005 * radius)
    offset = ours.centres[a] - theirs.centres[e]
    shift, growth = np.linalg.norm(offset), np.abs(ours.extents[a] - theirs.extents[e]).max()
    same_mesh = (
        np.abs(ours.bounds[a] - theirs.bounds[e]).max()
        <= slack / radius * np.ptp(theirs.bounds[e], axis=0).max() / 2
    )
    if same_mesh and np.allclose(draw.modelview, wanted.modelview, atol=1e-4):
        return None
    if same_mesh and (odd := odd_call(draw.transforms, wanted.transforms)):
        is_scale = odd[0].name.startswith("glScale") and growth > slack
        id, what = ("size", "has the wrong size") if is_scale else ("placement", "is misplaced")
        return sentence(odd[1] or draw.call.source, id, f"{subject} {what}: {odd[2]}.")
    placed = draw.transforms[-1].source if draw.transforms and is_shape(draw) else draw.call.source
    if growth > max(slack, 0.7 * shift):
        if (
            is_shape(draw)
            and draw.call.name == wanted.call.name
            and np.allclose(ours.linear[a], theirs.linear[e], atol=1e-4)
        ):
            return Finding.at(
                draw.call.source,
                "size",
                f"The size differs: the call is {versus(typed(draw.call), typed(wanted.call))}.",
            )
        sides = (
            " × ".join(map(format_numbers, 2 * o.extents[n, ::-1]))
            for o, n in ((ours, a), (theirs, e))
        )
        message = f"{subject} measures {versus(*sides)}. Check its dimensions and glScale."
        return sentence(draw.call.source, "size", message)
    if shift > slack:
        words = ("right", "left"), ("high", "low"), ("near", "far")
        ways = [
            f"{format_numbers(abs(step))} too {'far ' * (axis == 0)}{words[axis][int(step < 0)]}"
            for axis, step in enumerate(offset)
            if abs(step) > 0.15 * shift
        ]
        message = f"{subject} is misplaced: as the camera sees it, {' and '.join(ways)}. Check its glTranslate and glRotate calls."
        return sentence(placed, "placement", message)
    is_turned = np.abs(ours.spans[a] - theirs.spans[e]).max() > 2.5 * slack * radius
    if is_turned or (same_mesh and ours.triangles[a] == theirs.triangles[e]):
        message = (
            f"{subject} is in the right place, but turned another way. Check its glRotate calls."
        )
        return sentence(placed, "placement", message)
    return None


def _hiding_finding(
    pairing: Pairing,
    stray: Stray,
    members: tuple[Sequence[Draw], Sequence[Draw]],
    draw: Draw,
    wanted: Draw,
) -> Finding | None:
    """If the object is there in both frames, and one of them does not show it."""
    subject, at = name_draw(draw), draw.call.source
    hidden = members[stray.is_ours]
    shown = pairing.actual if stray.is_ours else pairing.expected
    there, is_back = _unhidden(pairing, stray, hidden)
    if there.mean() < 0.5 and len(hidden) <= _MOST_DRAWS:
        return None
    ours, theirs, hider = draw.settings, wanted.settings, hidden[0].settings
    if _is_clipped(shown.point[stray.which], hidden[0]):
        return lens_finding(draw, wanted, depth=True)
    names = list(_HIDING)
    facing = GL.GL_BACK if is_back.mean() > 0.5 else GL.GL_FRONT
    if hider.cull_face and hider.cull_face_mode in (facing, GL.GL_FRONT_AND_BACK):
        if np.mean(is_back != shown.back[stray.which]) > 0.5 and not stray.is_ours:
            return winding_finding(draw, wanted, "are culled")
        names = ["cull_face", "cull_face_mode", "front_face", *names]
    for name in names:
        if getattr(ours, name) != getattr(theirs, name):
            return setting_finding(name, ours, theirs, subject, at)
    in_order = (
        not (ours.depth_test and ours.depth_mask)
        or ours.blend
        or pairing.coplanar[stray.which].mean() > 0.5
    )
    if in_order and (pairing.both & ~pairing.inner)[stray.which].mean() > 0.5:
        message = f"{subject} is drawn too {'late' if stray.is_ours else 'early'}: without GL_DEPTH_TEST to decide, or with GL_BLEND, the order of the draws shows."
        return sentence(at, "order", message)
    return None


def _unhidden(pairing: Pairing, stray: Stray, hidden: Sequence[Draw]) -> tuple[Mask, Mask]:
    """Whether the draws have a surface where the stray one shows, and whether it is their back."""
    shown = pairing.actual if stray.is_ours else pairing.expected
    pixels, height = pairing.probes.pixels[stray.which], shown.frame.shape[0]
    settings = shown.draw_at(stray.which[0]).settings
    there, is_back = np.zeros((2, len(pixels)), bool)
    slack = (3 * pairing.reach * shown.pixel)[stray.which]
    for draw in hidden[:_MOST_DRAWS]:
        fill = (GL.GL_FILL,) * 2
        bare = replace(
            settings,
            cull_face=False,
            clip_planes=(),
            depth_test=True,
            depth_mask=True,
            polygon_mode=fill,
            front_face=draw.settings.front_face,
        )
        hits = hits_on(replace(draw, settings=bare), pixels, height)
        if hits["found"].any():
            corners = eye_positions(draw, hits["corners"].ravel()).reshape(-1, 3, 3)
            points = (hits["weights"][:, None] @ corners)[:, 0]
            near = hits["found"] & (
                np.linalg.norm(points - shown.point[stray.which], axis=1) < slack
            )
            there |= near
            is_back |= near & hits["back"]
    return there, is_back


def _is_clipped(points: Floats, draw: Draw) -> bool:
    """Whether the near or the far plane cuts most of the points away."""
    projection = draw.settings.projection
    z, w = (points @ projection[2:, :3].T + projection[2:, 3]).T
    return bool(np.mean(np.abs(z) > w) > 0.5)


def _shape_finding(
    pairing: Pairing, stray: Stray, a: int, e: int, draw: Draw, wanted: Draw, where: str
) -> Finding:
    ours, theirs = pairing.actual, pairing.expected
    counts = int(ours.objects.triangles[a]), int(theirs.objects.triangles[e])
    is_coarse = (ours.true_sag > ours.sag)[ours.object == a].any()
    if is_coarse and counts[0] < counts[1] / 2:
        message = (
            f"{name_draw(draw)} has {counts[0]:,} triangles, where the expected one has {counts[1]:,}. "
            "That is too few for its outline: give it more slices and stacks."
        )
        return sentence(draw.call.source, "coarse", message)
    if is_shape(draw) and draw.call.name == wanted.call.name and draw.call.args != wanted.call.args:
        return Finding.at(
            draw.call.source,
            "shape",
            f"The shape is {versus(typed(draw.call), typed(wanted.call))}.",
        )
    has = "has a part that is not expected" if stray.is_ours else "lacks a part"
    like = f" It is expected to match {typed(wanted.call)}." if is_shape(wanted) else ""
    return sentence(
        draw.call.source, "shape", f"{name_draw(draw)} has another shape: it {has} {where}.{like}"
    )
