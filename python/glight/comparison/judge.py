"""The verdict on two frames."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from glight.comparison.coarseness import coarse_causes
from glight.comparison.leftovers import background_causes, leftover_causes, width_causes
from glight.comparison.normals import normal_causes, wrong_normals
from glight.comparison.pairing import Pairing
from glight.comparison.pixels import REQUIRED_AGREEMENT, TOLERANCE, agreement, rgb_levels
from glight.comparison.placement import placement_causes
from glight.comparison.probes import FEWEST_PIXELS, Pictures, Probes
from glight.comparison.result import Comparison
from glight.comparison.states import state_causes
from glight.comparison.surfaces import Surfaces
from glight.comparison.words import Cause, versus
from glight.draws import Settings
from glight.findings import Finding, Findings
from glight.frame import Frame

_MOST_FINDINGS = 10
_MOST_LAYERS = 3
_NARROWEST = 8  # pixels; a smaller frame is all edges


def compare(actual: Frame, expected: Frame) -> Comparison:
    """Whether two frames show the same lit scene, however each was written, and if not, why."""
    for name, frame in (("actual", actual), ("expected", expected)):
        if not isinstance(frame, Frame):
            raise TypeError(
                f"{name} must be a glight.Frame, not {type(frame).__name__}. A slice or a sum of "
                "frames has no draws; compare such pictures with glight.testing.agreement."
            )
    with np.errstate(all="ignore"):  # a mesh may hold anything
        return Comparison(actual, expected, _worst_first(_causes(actual, expected)))


def _causes(actual: Frame, expected: Frame) -> list[Cause]:
    if actual.shape[:2] != expected.shape[:2]:
        sizes = (f"{frame.shape[1]}×{frame.shape[0]}" for frame in (actual, expected))
        return [Cause(0, Finding("frame-size", f"The frame is {versus(*sizes)}."))]
    pictures = Pictures(actual, expected)
    is_tiny = min(actual.shape[:2]) < _NARROWEST
    if pictures.look_equal and not is_tiny:
        return _alpha_causes(actual, expected)
    if is_tiny or not (_is_recorded(actual) and _is_recorded(expected)):
        share = agreement(actual, expected)
        message = (
            f"{share:.1%} of the drawn pixels agree. To say why needs larger frames, with draws."
        )
        return [Cause(0, Finding("picture", message))] * (share < REQUIRED_AGREEMENT)

    probes = Probes(pictures, actual, expected)
    layers = [Pairing(actual, expected, probes)]
    causes = [*background_causes(pictures, actual, expected), *_layer_causes(layers[0])]
    while not causes and len(layers) < _MOST_LAYERS and (below := _layer_below(layers[-1])):
        layers.append(below)
        causes = _layer_causes(below)
    return causes or [*leftover_causes(layers[0], layers[1:])] or _alpha_causes(actual, expected)


def _layer_causes(pairing: Pairing) -> list[Cause]:
    causes, spoilt = placement_causes(pairing)
    causes += width_causes(pairing)
    turned = wrong_normals(pairing, pairing.turned & ~spoilt)
    causes += normal_causes(pairing, turned)
    for which in turned:
        spoilt |= pairing.actual.object == pairing.actual.object[which[0]]
    causes += state_causes(pairing, pairing.restyled & ~spoilt)
    return causes or [*coarse_causes(pairing, pairing.same | pairing.alike)]


def _layer_below(pairing: Pairing) -> Pairing | None:
    """What shows through the objects that are on top, if any are see-through."""
    clear = pairing.same & (pairing.own_paint[:, 3] > 0) & (pairing.expected_paint[:, 3] > 0)
    if not (clear & pairing.probes.differs).any():
        return None

    def peeled(side: Surfaces) -> Frame:
        gone = {draw for n in np.unique(side.object[clear]) for draw in side.objects.members[n]}
        return Frame(
            side.frame, [d for d in side.frame.record if d not in gone], side.frame.options
        )

    return Pairing(peeled(pairing.actual), peeled(pairing.expected), pairing.probes)


def _is_recorded(frame: Frame) -> bool:
    """A frame with nothing in its record may also be one in which nothing was drawn."""
    return bool(frame.record) or not frame.any()


def _alpha_causes(actual: Frame, expected: Frame) -> list[Cause]:
    if actual.shape[2] < 4 or expected.shape[2] < 4:
        return []
    ours, theirs = (
        rgb_levels(frame[..., 3])[..., 0].astype(np.int16) for frame in (actual, expected)
    )
    # Outlines move with tessellation, so only a wide difference counts.
    differs = np.abs(ours - theirs) > TOLERANCE
    if np.count_nonzero(differs) <= 0.1 * np.count_nonzero(theirs != theirs[0, 0]) + FEWEST_PIXELS:
        return []
    y, x = np.argwhere(differs)[0]
    values = versus(ours[y, x] / 255, theirs[y, x] / 255)
    message = (
        f"The picture's alpha at pixel ({x}, {y}) is {values}. "
        "It comes from the fourth value of glClearColor, glColor or GL_DIFFUSE."
    )
    return [Cause(0, Finding("alpha", message))]


def _worst_first(causes: Iterable[Cause]) -> Findings:
    """One finding for each setting, and for each other mistake and line."""
    merged: dict[object, Cause] = {}
    for harm, finding in sorted(causes, key=lambda cause: -cause.harm):
        is_setting = finding.id.replace("-", "_") in Settings.__annotations__
        key = finding.id, is_setting or (finding.file, finding.line or finding.message)
        before = merged.get(key, Cause(0, finding))
        merged[key] = before._replace(harm=before.harm + harm)
    ranked = sorted(merged.values(), key=lambda cause: -cause.harm)
    return Findings(cause.finding for cause in ranked[:_MOST_FINDINGS])
