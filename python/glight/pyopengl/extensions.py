"""Modules such as OpenGL.GL.ARB.multitexture, whose calls later joined OpenGL under plain names."""

from __future__ import annotations

from typing import Any

from glight.pyopengl.libraries import library

_SUPPORTED = frozenset(
    [
        "abgr",
        "bgra",
        "blend_color",
        "blend_func_separate",
        "blend_minmax",
        "blend_subtract",
        "draw_range_elements",
        "fog_coord",
        "generate_mipmap",
        "multi_draw_arrays",
        "multisample",
        "multitexture",
        "packed_pixels",
        "point_parameters",
        "point_sprite",
        "polygon_offset",
        "rescale_normal",
        "secondary_color",
        "separate_specular_color",
        "shadow",
        "depth_texture",
        "stencil_wrap",
        "texture3D",
        "texture_border_clamp",
        "texture_cube_map",
        "texture_edge_clamp",
        "texture_env_add",
        "texture_env_combine",
        "texture_env_dot3",
        "texture_filter_anisotropic",
        "texture_lod",
        "texture_mirrored_repeat",
        "texture_non_power_of_two",
        "texture_object",
        "transpose_matrix",
        "vertex_array",
        "vertex_buffer_object",
        "window_pos",
    ]
)


def has_extension(name: str | bytes) -> bool:
    text = name.decode() if isinstance(name, bytes) else name
    parts = text.replace(".", "_").removeprefix("GL_").partition("_")
    return parts[0].isupper() and parts[2] in _SUPPORTED


def names(vendor: str, extension: str, checked: bool) -> dict[str, Any]:
    """Every name of GL, with and without the vendor's suffix, and glInitTheExtensionVENDOR."""
    plain = library("GL", checked)
    suffixed = {
        f"{name}_{vendor}" if name.startswith("GL_") else name + vendor: value
        for name, value in plain.items()
    }
    title = "".join(word.title() for word in extension.split("_"))
    return {**suffixed, **plain, f"glInit{title}{vendor}": lambda: extension in _SUPPORTED}


def alternate(*choices: Any) -> Any:
    """The first of some functions that is there. A name may come before them."""
    functions = [choice for choice in choices if callable(choice)]
    return next(filter(None, functions), functions[0])


NAMES = {"alternate": alternate, "hasGLExtension": has_extension, "hasExtension": has_extension}
