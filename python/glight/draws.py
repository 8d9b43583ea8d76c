"""What a frame remembers: each thing drawn, the OpenGL state in force, and the lines that set it.

Matrices are read-only 4×4 arrays that multiply column vectors. Draws made under the same state
share one state object, so `is` and `id` tell cheaply that nothing changed between them.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from glight._core import Geometry
from glight._core import edited as edited

Matrix = NDArray[np.float32]
Vector = tuple[float, ...]


class Source(NamedTuple):
    """A line of the user's program."""

    file: str
    line: int


class Call(NamedTuple):
    """A GL call as it was typed, with its arguments flattened into numbers."""

    name: str
    args: Vector
    source: Source | None


class _Slotted:
    """Slots make passes over many draws much quicker."""

    __slots__ = ("__weakref__",)


@dataclass(frozen=True, eq=False, slots=True)
class LightState(_Slotted):
    """One of the eight lights. `position` and `spot_direction` are in eye space."""

    enabled: bool
    ambient: Vector
    diffuse: Vector
    specular: Vector
    position: Vector
    spot_direction: Vector
    spot_exponent: float
    spot_cutoff: float
    constant_attenuation: float
    linear_attenuation: float
    quadratic_attenuation: float
    typed_position: Vector
    typed_spot_direction: Vector
    modelview: Matrix  # in force when the position was set
    transforms: tuple[Call, ...]  # the calls that made that matrix
    sources: Mapping[str, Source]  # by field name; a field that was never set is absent


@dataclass(frozen=True, eq=False, slots=True)
class MaterialState(_Slotted):
    """One side's material, before colour material replaces any of it."""

    ambient: Vector
    diffuse: Vector
    specular: Vector
    emission: Vector
    shininess: float
    sources: Mapping[str, Source]


@dataclass(frozen=True, eq=False, slots=True)
class Settings(_Slotted):
    """The rest of the state. Enums are OpenGL's numbers."""

    lighting: bool
    light_model_ambient: Vector
    local_viewer: bool
    two_side: bool
    color_control: int
    color_material: bool
    color_material_face: int
    color_material_parameter: int
    normalize: bool
    rescale_normal: bool
    shade_model: int
    fog: bool
    fog_mode: int
    fog_color: Vector
    fog_density: float
    fog_start: float
    fog_end: float
    depth_buffer: bool  # a GLUT window has one only with GLUT_DEPTH
    depth_test: bool  # enabled, and with a buffer to test against
    depth_func: int
    depth_mask: bool
    depth_range: Vector
    blend: bool
    blend_src: int
    blend_dst: int
    cull_face: bool
    cull_face_mode: int
    front_face: int
    polygon_mode: tuple[int, int]  # front, back
    polygon_offset_fill: bool
    polygon_offset_line: bool
    polygon_offset_point: bool
    polygon_offset_factor: float
    polygon_offset_units: float
    point_size: float
    line_width: float
    point_smooth: bool
    line_smooth: bool
    polygon_smooth: bool
    line_stipple: bool
    polygon_stipple: bool
    viewport: tuple[int, int, int, int]
    scissor_test: bool
    scissor_box: tuple[int, int, int, int]
    color_mask: tuple[bool, bool, bool, bool]
    alpha_test: bool
    stencil_test: bool
    color_logic_op: bool
    multisample: bool
    clear_color: Vector
    clear_depth: float
    texturing: bool  # on any unit
    clip_planes: tuple[Vector, ...]  # the enabled ones, in eye space
    projection: Matrix
    projection_calls: tuple[Call, ...]
    sources: Mapping[str, Source]


@dataclass(frozen=True, eq=False, slots=True)
class Draw(_Slotted):
    """One Begin/End block, array or shape. glClear and pixel calls are draws with no mesh."""

    call: Call
    mesh: Geometry | None
    modelview: Matrix
    transforms: tuple[Call, ...]  # the calls that made `modelview`, since it was last loaded
    color: Vector  # the current colour and normal, for a mesh that has none of its own
    normal: Vector
    lights: tuple[LightState, ...]  # all eight
    front: MaterialState
    back: MaterialState
    settings: Settings
    stale_depth: bool  # the depth buffer still held what an earlier frame drew
    sources: Mapping[str, Source]  # of "color" and "normal"

    @property
    def file(self) -> str | None:
        return self.call.source.file if self.call.source else None

    @property
    def line(self) -> int | None:
        return self.call.source.line if self.call.source else None


State = TypeVar("State", Draw, LightState, MaterialState, Settings)


def _fields_of(state: State) -> dict[str, Any]:
    return {name: getattr(state, name) for name in state.__dataclass_fields__}


def _restore(state: State, fields: dict[str, Any]) -> None:
    for name, value in fields.items():
        object.__setattr__(state, name, value)


# Pickles hold fields by name, where a dataclass with slots would store them by position.
for _kind in Draw, LightState, MaterialState, Settings:
    _kind.__getstate__, _kind.__setstate__ = _fields_of, _restore  # type: ignore[union-attr, method-assign, assignment]
