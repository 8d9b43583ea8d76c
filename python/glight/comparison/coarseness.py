"""OpenGL lights vertices only, so too few of them lose a spotlight, a highlight or a falloff."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from glight.comparison.couples import Couple
from glight.comparison.looks import Look, Patches, apart, paint
from glight.comparison.pairing import Pairing
from glight.comparison.probes import STRONG, Indices, Mask, grouped
from glight.comparison.words import Cause, sentence
from glight.equation import Floats

_MOST_OBJECTS = 16
_STEP = 12  # levels that a pixel must lose or gain
_FEWEST_PIXELS = 30
_ROUGH_BEND = 0.47  # radians across a triangle; a sphere of 16 slices and 16 stacks has less
_LOST_SHARE = 0.4  # of the light's variation over an object
_KEPT_SHARE = 0.3  # of a highlight or of a spotlight


def coarse_causes(pairing: Pairing, where: Mask) -> Iterator[Cause]:
    ours, theirs, probes = pairing.actual, pairing.expected, pairing.probes
    shaded_apart = where & (apart(pairing.own_paint, pairing.expected_paint) > _STEP)
    areas = pairing.object_areas(theirs, shaded_apart & (probes.difference > _STEP))
    for number in np.argsort(-areas)[:_MOST_OBJECTS]:
        if areas[number] < _FEWEST_PIXELS:
            break
        on_object = np.flatnonzero(where & (theirs.object == number))
        which = max((part for _, part in grouped(theirs.group, on_object)), key=len)
        if not (loss := _loss(pairing, which)):
            continue
        what, is_coarser = loss
        probe = which[probes.harm[which].argmax()]
        couple = Couple(pairing, ours.object[probe], int(number), probe)
        if is_coarser:
            why = f"OpenGL lights only vertices, so {what} is lost between them. Divide it finer."
        else:
            why = f"It shows {what}, which is expected to fall between the vertices."
        id, message = "coarse" if is_coarser else "fine", f"{couple.triangle_counts()} {why}"
        yield Cause(float(probes.harm[which].sum()), sentence(couple.draw.call.source, id, message))


def _loss(pairing: Pairing, which: Indices) -> tuple[str, bool] | None:
    """What one tessellation loses that the other keeps, and whether the actual one is the loser."""
    look, area = pairing.expected.look(which), pairing.probes.area[which]
    if not look.settings.lighting:
        return None
    patches = pairing.expected.patches.at(which)
    our_look, our_patches = pairing.our_look(which), pairing.actual.patches.at(which)
    ours, theirs = pairing.own_paint[which], pairing.expected_paint[which]
    ideal = paint(patches.as_points(), look)

    def term(painted: Floats, patches: Patches, look: Look, field: str) -> Floats:
        return apart(painted, paint(patches, _without(look, field)))

    for what, field in (("the spotlight", "spot"), ("the highlight", "specular")):
        given, wanted = term(ours, our_patches, our_look, field), term(theirs, patches, look, field)
        less, more = sorted([area @ given, area @ wanted])
        is_seen = area @ (np.abs(given - wanted) > 2 * STRONG) >= _FEWEST_PIXELS
        if is_seen and less < _KEPT_SHARE * more:
            true = area @ term(ideal, patches.as_points(), look, field)
            is_coarser = bool(abs(area @ given - true) > abs(area @ wanted - true))
            # On any curved mesh a sharp highlight comes and goes, so it counts on rough ones only.
            bend = np.median(pairing.actual.bend[which])
            if field == "spot" or (is_coarser and not 1e-3 < bend < _ROUGH_BEND):
                return what, is_coarser

    if (pairing.actual.flat & pairing.actual.curved)[which].any():
        return None  # facets were asked for, and any number of them will do
    our_loss, their_loss = area @ apart(ours, ideal), area @ apart(theirs, ideal)
    typical = np.repeat(ideal, np.ceil(8 * area / area.max()).astype(int), axis=0)
    variation = area @ apart(ideal, np.median(typical, axis=0))
    is_coarser = bool(our_loss > their_loss)
    # More vertices than the expected frame has are a mistake only if they change it utterly.
    limit = max(_LOST_SHARE * variation, 2 * area.sum()) * (1 if is_coarser else 2)
    if abs(our_loss - their_loss) <= limit or (
        not is_coarser and apart(ours, theirs).max() < 2 * STRONG
    ):
        return None
    has_spot = any(light.enabled and light.spot_cutoff < 180 for light in look.lights)
    return "the spotlight" if has_spot else "the change of light across it", is_coarser


def _without(look: Look, field: str) -> Look:
    lights = [light for light in look.lights if light.enabled]
    if field == "spot":
        return look._replace(lights=tuple(light for light in lights if light.spot_cutoff == 180))
    return look._replace(lights=tuple(replace(light, specular=(0, 0, 0, 1)) for light in lights))
