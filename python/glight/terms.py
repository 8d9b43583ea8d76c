"""A frame taken apart: each term of the lighting equation, and each light, as a picture."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from glight import GL
from glight._core import Geometry
from glight.draws import LightState, MaterialState, Settings
from glight.pixel_lighting import lit_per_pixel
from glight.replay import replay
from glight.sheet import Sheet
from glight.visibility import replayable

if TYPE_CHECKING:
    from glight.frame import Frame

_REFLECTED = ("ambient", "diffuse", "specular")
_BLACK = (0.0, 0.0, 0.0, 1.0)


def split(frame: Frame) -> Sheet:
    """Pictures labelled "emission", "ambient", "diffuse", "specular", "light 0", "light 1", ...

    They are drawn on black, without fog or textures. The four terms add up to the frame wherever
    it is not clamped; what was drawn with lighting off counts as emission. A light's picture has
    its three terms, and no emission or global ambient.
    """
    _check(frame)
    every = range(8)
    used = sorted(
        {
            number
            for lights in {draw.lights for draw in frame.draws if draw.settings.lighting}
            for number in every
            if lights[number].enabled
        }
    )
    pictures = {
        "emission": _picture(frame, (), (), emission=True),
        "ambient": _picture(frame, ["ambient"], every, global_ambient=True),
        "diffuse": _picture(frame, ["diffuse"], every),
        "specular": _picture(frame, ["specular"], every),
    }
    pictures |= {f"light {number}": _picture(frame, _REFLECTED, [number]) for number in used}
    return Sheet(pictures.values(), pictures, columns=4)


def per_pixel(frame: Frame) -> Sheet:
    """Two pictures: "per vertex", which is the frame, and the same scene lit "per pixel".

    Pixels that are textured or show through a blend stay as OpenGL drew them.
    """
    _check(frame)
    return Sheet([frame, lit_per_pixel(frame)], ["per vertex", "per pixel"])


def _check(frame: Frame) -> None:
    if not getattr(frame, "record", ()):
        raise ValueError("this picture has no record of how it was drawn; use a rendered Frame")


def _picture(
    frame: Frame,
    terms: Collection[str],
    numbers: Collection[int],
    *,
    emission: bool = False,
    global_ambient: bool = False,
) -> Frame:
    """Unwanted colours are made black, not disabled, so Mesa need compile no new shaders."""

    @cache
    def lights(states: tuple[LightState, ...]) -> tuple[LightState, ...]:
        return tuple(
            replace(light, **_black([t for t in _REFLECTED if t not in terms or n not in numbers]))
            for n, light in enumerate(states)
        )

    @cache
    def material(state: MaterialState) -> MaterialState:
        return state if emission else replace(state, emission=_BLACK)

    @cache
    def settings(state: Settings) -> Settings:
        changes: dict[str, Any] = {"fog": False, "clear_color": (0, 0, 0, state.clear_color[3])}
        if not global_ambient:
            changes["light_model_ambient"] = _BLACK
        if not emission and state.color_material_parameter == GL.GL_EMISSION:
            changes["color_material"] = False
        return replace(state, **changes)

    mesh = cache(_without_glow)
    record = []
    for draw in replayable(frame):
        changes: dict[str, Any] = {}
        if not emission and draw.mesh is not None:
            changes["mesh"] = mesh(draw.mesh, draw.settings.lighting)
            if not draw.settings.lighting:
                changes["color"] = (0, 0, 0, draw.color[3])
        record.append(
            replace(
                draw,
                lights=lights(draw.lights),
                front=material(draw.front),
                back=material(draw.back),
                settings=settings(draw.settings),
                **changes,
            )
        )
    return replay(record, (frame.shape[1], frame.shape[0]), **frame.options)


def _black(fields: Collection[str]) -> dict[str, Any]:
    return dict.fromkeys(fields, _BLACK)


def _without_glow(mesh: Geometry, lit: bool) -> Geometry:
    """Blackens the colours that its vertices have without any light."""
    attributes = mesh.attributes
    glowing = attributes.keys() & ({"front_emission", "back_emission"} if lit else {"color"})
    if not glowing:
        return mesh
    dark = {name: attributes[name] * np.array(_BLACK, np.float32) for name in glowing}
    return Geometry(attributes | dark, mesh.parts, mesh.indices)
