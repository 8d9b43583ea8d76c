"""Why the same surface has other normals."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from glight.comparison.objects import mesh_of
from glight.comparison.pairing import Pairing
from glight.comparison.probes import FEWEST_PIXELS, Indices, Mask, grouped
from glight.comparison.words import Cause, sentence, setting_finding, versus
from glight.draws import Draw
from glight.equation import Floats
from glight.findings import Finding, name_draw
from glight.vertices import unit

_MOST_OBJECTS = 3
_SEAM_SHARE = 0.04  # of a curved object: normals averaged over faces go astray at seams and poles


def wrong_normals(pairing: Pairing, where: Mask) -> list[Indices]:
    """The probes of each object whose normals are visibly wrong, worst first."""
    ours, probes = pairing.actual, pairing.probes
    curved = pairing.object_areas(ours, np.maximum(ours.bend, pairing.expected.bend) > 1e-3)
    enough = np.maximum(2 * FEWEST_PIXELS, _SEAM_SHARE * curved)
    wrong = where & (pairing.evidence(ours, where) >= enough)[ours.object]
    parts = [which for _, which in grouped(ours.object, np.flatnonzero(wrong))]
    return sorted(parts, key=lambda which: -probes.harm[which].sum())


def normal_causes(pairing: Pairing, parts: list[Indices]) -> Iterator[Cause]:
    for which in parts[:_MOST_OBJECTS]:
        yield Cause(float(pairing.probes.harm[which].sum()), _finding(pairing, which))


def _finding(pairing: Pairing, which: Indices) -> Finding:
    ours, theirs, area = pairing.actual, pairing.expected, pairing.probes.area[which]
    probe = which[np.argsort(pairing.probes.harm[which])[len(which) * 3 // 4]]
    draw, wanted = ours.draw_at(probe), theirs.draw_at(probe)
    subject, at = name_draw(draw), draw.call.source

    def mostly(mask: Mask) -> bool:
        return bool(area @ mask[which] > 0.6 * area.sum())

    if mostly(pairing.angle > 1.8):
        if draw.settings.two_side != wanted.settings.two_side and mostly(ours.back | theirs.back):
            return setting_finding("two_side", draw.settings, wanted.settings, subject, at)
        if draw.settings.two_side and mostly(ours.back != theirs.back):
            return winding_finding(draw, wanted, "are lit as the other side")
    everywhere = ours.normal[ours.found & (ours.object == ours.object[probe])]
    is_constant = np.ptp(everywhere, axis=0).max() < 1e-3
    never_set = mesh_of(draw).normals is None and "normal" not in draw.sources
    if never_set or (is_constant and np.ptp(theirs.normal[which], axis=0).max() > 0.1):
        message = f"{subject} has one normal throughout. Call glNormal for each face or vertex."
        return sentence(at, "normals-missing", message)
    if mostly(pairing.angle > 1.8):
        message = f"The normals of {subject} point the opposite way. Negate what glNormal is given."
        return Finding.at(at, "normals-reversed", message)
    if mostly(pairing.facets):
        kinds = "vertex, which looks smooth", "face, which shows the facets"
        has = int(mostly(ours.faceted))
        message = f"{subject} has a glNormal for each {kinds[has]}; one is expected for each {kinds[1 - has]}."
        return sentence(at, "normals-faceted" if has else "normals-smoothed", message)

    def as_typed(normal: Floats) -> list[float]:
        typed: list[float] = unit((normal @ draw.modelview[:3, :3])[None])[0].round(2).tolist()
        return typed

    values = versus(as_typed(ours.normal[probe]), as_typed(pairing.their_normal[probe]))
    x, y = pairing.probes.pixels[probe]
    message = (
        f"The normal of {subject} at pixel ({x}, {y}) is {values}. Check what glNormal is given."
    )
    return Finding.at(at, "normals", message)


def winding_finding(draw: Draw, wanted: Draw, effect: str) -> Finding:
    subject, at = name_draw(draw), draw.call.source
    if draw.settings.front_face != wanted.settings.front_face:
        return setting_finding("front_face", draw.settings, wanted.settings, subject, at)
    message = (
        f"Faces of {subject} are wound the other way round, so they {effect}. "
        "Reverse the order of their vertices, or change glFrontFace."
    )
    return Finding.at(at, "winding", message)
