"""What a stored record may hold. It follows `glight.draws`, so a change there is a new version."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, get_type_hints

from glight import GL
from glight._core import Geometry
from glight.draws import Call, LightState, MaterialState, Matrix, Settings, Source, Vector

Rule = Callable[[Any], bool]

# Values of these kinds are stored once each, in a table, and referred to by their row.
TABLES: dict[Any, str] = {
    Source: "sources",
    Call: "calls",
    Matrix: "matrices",
    Geometry: "meshes",
    LightState: "lights",
    MaterialState: "materials",
    Settings: "settings",
}

MAX_SIDE = 16384
_LARGEST_FLOAT = 3.4028235e38


@cache
def fields(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _length(count: int) -> Rule:
    return lambda value: len(value) == count


def _one_of(prefix: str, names: str) -> Rule:
    return {getattr(GL, prefix + name) for name in names.split()}.__contains__


_face = _one_of("GL_", "FRONT BACK FRONT_AND_BACK")
_fill = _one_of("GL_", "POINT LINE FILL")
_FACTORS = "SRC_COLOR SRC_ALPHA DST_COLOR DST_ALPHA CONSTANT_COLOR CONSTANT_ALPHA"
_inverse_factor = _one_of("GL_ONE_MINUS_", _FACTORS)
_plain_factor = _one_of("GL_", f"ZERO ONE SRC_ALPHA_SATURATE {_FACTORS}")

_COLORS = "ambient diffuse specular emission color light_model_ambient fog_color clear_color"
_AMOUNTS = "constant_attenuation linear_attenuation quadratic_attenuation fog_density"

# What OpenGL itself allows in a field, beyond its type.
_RULES: dict[str, Rule] = {
    **dict.fromkeys(f"{_COLORS} position typed_position".split(), _length(4)),
    **dict.fromkeys(["normal", "spot_direction", "typed_spot_direction"], _length(3)),
    **dict.fromkeys(_AMOUNTS.split(), lambda value: value >= 0),
    **dict.fromkeys(["point_size", "line_width"], lambda value: value > 1e-38),
    **dict.fromkeys(["shininess", "spot_exponent"], lambda value: 0 <= value <= 128),
    **dict.fromkeys(["viewport", "scissor_box"], lambda box: min(box[2:]) >= 0),
    **dict.fromkeys(["blend_src", "blend_dst"], lambda f: _plain_factor(f) or _inverse_factor(f)),
    "lights": _length(8),
    "depth_range": _length(2),
    "spot_cutoff": lambda value: 0 <= value <= 90 or value == 180,
    "clip_planes": lambda planes: len(planes) <= 8 and all(map(_length(4), planes)),
    "color_control": _one_of("GL_", "SINGLE_COLOR SEPARATE_SPECULAR_COLOR"),
    "color_material_face": _face,
    "color_material_parameter": _one_of(
        "GL_", "AMBIENT DIFFUSE SPECULAR EMISSION AMBIENT_AND_DIFFUSE"
    ),
    "shade_model": _one_of("GL_", "FLAT SMOOTH"),
    "fog_mode": _one_of("GL_", "LINEAR EXP EXP2"),
    "depth_func": _one_of("GL_", "NEVER LESS EQUAL LEQUAL GREATER NOTEQUAL GEQUAL ALWAYS"),
    "cull_face_mode": _face,
    "front_face": _one_of("GL_", "CW CCW"),
    "polygon_mode": lambda modes: all(map(_fill, modes)),
}


def rule(kind: type, name: str) -> Rule | None:
    """What a field's value must satisfy, beyond its type."""
    allows = _RULES.get(name)
    # A vertex's colour and normal may be NaN, but OpenGL's state may not.
    numbers = float, Vector, tuple[Vector, ...]
    if kind in (LightState, MaterialState, Settings) and fields(kind)[name] in numbers:
        return lambda value: _is_finite(value) and (not allows or allows(value))
    return allows


def _is_finite(value: Any) -> bool:
    if type(value) is tuple:
        return all(map(_is_finite, value))
    return bool(abs(value) <= _LARGEST_FLOAT)
