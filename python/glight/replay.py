"""Draws a record again. Edit its draws first to see what the picture would have been.

Textures, pixel calls, stipples and the stencil and alpha tests are not recorded, so not replayed.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glight._core import draw_geometry
from glight._table import namespace
from glight.context import borrowed
from glight.draws import Draw, LightState, MaterialState, Settings
from glight.frame import Frame


class _GL:
    """Tolerant calls, because a record may hold what only those let through."""

    def __getattr__(self, name: str) -> Any:
        vars(self).update(namespace("GL", tolerant=True))
        return vars(self)[name]


gl = _GL()

_SWITCHES = (
    *("lighting", "color_material", "normalize", "rescale_normal", "fog", "depth_test", "blend"),
    *("cull_face", "polygon_offset_fill", "polygon_offset_line", "polygon_offset_point"),
    *("point_smooth", "line_smooth", "polygon_smooth", "scissor_test", "multisample"),
)
_LIGHT_PARAMETERS = (
    *("ambient", "diffuse", "specular", "position", "spot_direction", "spot_exponent"),
    *("spot_cutoff", "constant_attenuation", "linear_attenuation", "quadratic_attenuation"),
)


def _constant(field: str) -> int:
    return int(getattr(gl, "GL_" + field.upper()))


def _switch(capability: int, on: bool) -> None:
    (gl.glEnable if on else gl.glDisable)(capability)


def _without_nan(value: Any) -> Any:
    """A plane or a light that was set under an overflowed matrix has NaN, which calls refuse."""
    return np.nan_to_num(value) if isinstance(value, tuple) and math.isnan(sum(value)) else value


def _load(matrix: NDArray[Any]) -> None:
    gl.glLoadTransposeMatrixf(np.nan_to_num(matrix) if np.isnan(matrix.sum()) else matrix)


def _apply_settings(settings: Settings) -> None:
    for field in _SWITCHES:
        _switch(_constant(field), getattr(settings, field))
    gl.glLightModelfv(gl.GL_LIGHT_MODEL_AMBIENT, settings.light_model_ambient)
    gl.glLightModeli(gl.GL_LIGHT_MODEL_LOCAL_VIEWER, settings.local_viewer)
    gl.glLightModeli(gl.GL_LIGHT_MODEL_TWO_SIDE, settings.two_side)
    gl.glLightModeli(gl.GL_LIGHT_MODEL_COLOR_CONTROL, settings.color_control)
    gl.glColorMaterial(settings.color_material_face, settings.color_material_parameter)
    gl.glShadeModel(settings.shade_model)
    for field in ("fog_mode", "fog_color", "fog_density", "fog_start", "fog_end"):
        gl.glFogfv(_constant(field), getattr(settings, field))
    gl.glDepthFunc(settings.depth_func)
    gl.glDepthMask(settings.depth_mask)
    gl.glDepthRange(*settings.depth_range)
    gl.glBlendFunc(settings.blend_src, settings.blend_dst)
    gl.glCullFace(settings.cull_face_mode)
    gl.glFrontFace(settings.front_face)
    gl.glPolygonMode(gl.GL_FRONT, settings.polygon_mode[0])
    gl.glPolygonMode(gl.GL_BACK, settings.polygon_mode[1])
    gl.glPolygonOffset(settings.polygon_offset_factor, settings.polygon_offset_units)
    gl.glPointSize(settings.point_size)
    gl.glLineWidth(settings.line_width)
    gl.glViewport(*settings.viewport)
    gl.glScissor(*(min(value, 2**31 - 1) for value in settings.scissor_box))
    gl.glColorMask(*settings.color_mask)
    gl.glClearColor(*settings.clear_color)
    gl.glClearDepth(settings.clear_depth)
    for number in range(6):
        _switch(gl.GL_CLIP_PLANE0 + number, number < len(settings.clip_planes))
    for number, plane in enumerate(settings.clip_planes):
        gl.glClipPlane(gl.GL_CLIP_PLANE0 + number, _without_nan(plane))
    gl.glMatrixMode(gl.GL_PROJECTION)
    _load(settings.projection)
    gl.glMatrixMode(gl.GL_MODELVIEW)


def _apply_light(number: int, light: LightState) -> None:
    _switch(gl.GL_LIGHT0 + number, light.enabled)
    for field in _LIGHT_PARAMETERS if light.enabled else ():
        gl.glLightfv(gl.GL_LIGHT0 + number, _constant(field), _without_nan(getattr(light, field)))


def _apply_material(face: int, material: MaterialState) -> None:
    gl.glMaterialfv(face, gl.GL_AMBIENT, material.ambient)
    gl.glMaterialfv(face, gl.GL_DIFFUSE, material.diffuse)
    gl.glMaterialfv(face, gl.GL_SPECULAR, material.specular)
    gl.glMaterialfv(face, gl.GL_EMISSION, material.emission)
    gl.glMaterialf(face, gl.GL_SHININESS, material.shininess)


def _apply_changes(draw: Draw, before: Draw | None) -> None:
    new_settings = before is None or draw.settings is not before.settings
    if new_settings:
        gl.glLoadIdentity()  # planes and lights are recorded in eye space
        _apply_settings(draw.settings)
    if before is None or draw.lights is not before.lights:
        gl.glLoadIdentity()
        for number, light in enumerate(draw.lights):
            if before is None or light is not before.lights[number]:
                _apply_light(number, light)
    # Colour material overwrites the materials, so they are sent again when it may have changed.
    if before is None or new_settings or draw.front is not before.front:
        _apply_material(gl.GL_FRONT, draw.front)
    if before is None or new_settings or draw.back is not before.back:
        _apply_material(gl.GL_BACK, draw.back)


def redraw(record: Iterable[Draw]) -> None:
    """Draws the record on the current context."""
    before = None
    for draw in record:
        _apply_changes(draw, before)
        before = draw
        if draw.mesh is not None:
            _load(draw.modelview)
            gl.glColor4fv(draw.color)
            gl.glNormal3fv(draw.normal)
            draw_geometry(draw.mesh)
        elif draw.call.name == "glClear":
            gl.glClear(int(draw.call.args[0]))


def replay(record: Iterable[Draw], size: tuple[int, int], **options: Any) -> Frame:
    """The picture that these draws make. The options are those of `render`."""
    with borrowed(size, **options) as context:
        redraw(record)
        return context.frame()


def replay_depth(
    record: Iterable[Draw], size: tuple[int, int], samples: int
) -> NDArray[np.float32]:
    with borrowed(size, samples=samples) as context:
        redraw(record)
        depth = context._read(True)[2]
    assert depth is not None
    return depth
