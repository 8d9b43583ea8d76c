"""Lights a frame at every pixel. Mesa interpolates the equation's inputs, drawn as colours."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glight import GL, vertices
from glight._core import Geometry
from glight.draws import Draw, Settings
from glight.equation import Floats
from glight.replay import replay
from glight.visibility import owners, plain, repainted, replayable, unlit

if TYPE_CHECKING:
    from glight.frame import Frame

Pixels = NDArray[np.intp]


def lit_per_pixel(frame: Frame) -> NDArray[Any]:
    """A copy of the frame's pixels, with its opaque lit surfaces lit afresh."""
    picture = np.array(frame, order="C")
    flat = picture.reshape(-1, picture.shape[2])
    layer = cache(lambda name: _interpolated(frame, name))
    facing_away = cache(lambda: _facing_away(frame))
    clamp = picture.dtype == np.uint8
    for draw, pixels in _pixels_of_each(frame):
        settings = draw.settings
        if not settings.lighting or settings.texturing or not _is_written_whole(settings):
            continue
        backs = facing_away()[pixels] if settings.two_side else np.zeros(len(pixels), bool)
        for back in (False, True):
            side = pixels[backs == back]
            if not len(side):
                continue
            points = _as_points(draw, side, layer)
            colors = _colors(points, back, clamp)
            if settings.blend and settings.blend_src == GL.GL_SRC_ALPHA:
                opaque = np.broadcast_to(vertices.alphas(points, back=back) > 0.998, len(side))
                side, colors = side[opaque], colors[opaque]
            flat[side, :3] = np.nan_to_num(colors * 255 + 0.5) if clamp else colors
    return _smoothed(picture, frame) if frame.options["samples"] else picture


def _smoothed(picture: NDArray[Any], frame: Frame) -> NDArray[Any]:
    """Gives the relit pixels back what multisampling did to the edges in them."""
    size = frame.shape[1], frame.shape[0]
    jagged = replay(frame.record, size, **{**frame.options, "samples": 0})
    relit = (picture != frame).any(axis=2)
    colors = picture[relit].astype(np.float32) + frame[relit] - jagged[relit]
    picture[relit] = colors.clip(0, 255) if picture.dtype == np.uint8 else colors
    return picture


def _is_written_whole(settings: Settings) -> bool:
    """Whether an opaque surface's colour reaches the frame as it is."""
    harmless = (GL.GL_ONE, GL.GL_ZERO), (GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA)
    mixed = settings.blend and (settings.blend_src, settings.blend_dst) not in harmless
    return not mixed and not settings.color_logic_op and all(settings.color_mask[:3])


def _pixels_of_each(frame: Frame) -> list[tuple[Draw, Pixels]]:
    numbers = owners(frame).ravel()
    covered = np.flatnonzero(numbers >= 0)
    numbers = numbers[covered].astype(
        np.min_scalar_type(len(frame.draws))
    )  # short keys sort faster
    ends = np.bincount(numbers, minlength=len(frame.draws)).cumsum()
    groups = np.split(covered[numbers.argsort(kind="stable")], ends[:-1])
    return [pair for pair in zip(frame.draws, groups, strict=False) if len(pair[1])]


def _as_points(draw: Draw, pixels: Pixels, layer: Callable[[str], Floats]) -> Draw:
    """The draw, with a vertex for each pixel."""
    assert draw.mesh is not None
    wanted = [
        name
        for name in draw.mesh.attributes
        if name in ("position", "normal")
        or name.startswith(("front_", "back_"))
        or (name == "color" and draw.settings.color_material)
    ]
    attributes = {name: layer(name).take(pixels, axis=0) for name in wanted}
    if "normal" in attributes:
        # Between two vertices a normal comes out shorter than either.
        normals = attributes["normal"]
        attributes["normal"] = vertices.unit(normals[:, :3]) * normals[:, 3:]
    for name in attributes.keys() & {"front_shininess", "back_shininess"}:
        attributes[name] = attributes[name].clip(0, 128)
    return replace(draw, mesh=Geometry(attributes, [(GL.GL_POINTS, 0, len(pixels))]))


def _colors(points: Draw, back: bool, clamp: bool) -> NDArray[np.floating]:
    shading = vertices.shading(points, back=back)
    colors = shading.color if clamp else shading.unclamped
    if not points.settings.fog:
        return colors
    return vertices.fogged(points.settings, colors, vertices.eye_positions(points)[:, 2], clamp)[0]


def _interpolated(frame: Frame, name: str) -> Floats:
    """A row for each pixel with an attribute's value there. A normal's length comes fourth."""

    @cache
    def mesh(original: Geometry) -> Geometry:
        values = original.attributes.get(name)
        if values is None:
            return original
        if name == "normal":
            values = np.column_stack([values[:, :3], np.linalg.norm(values[:, :3], axis=1)])
        return repainted(original, color=values)

    @cache
    def settings(state: Settings) -> Settings:
        geometric = name in ("position", "normal")
        return plain(state, shade_model=GL.GL_SMOOTH if geometric else state.shade_model)

    record = [
        unlit(d, frame.draws[0], mesh=d.mesh and mesh(d.mesh), settings=settings(d.settings))
        for d in replayable(frame)
    ]
    return np.asarray(
        replay(record, (frame.shape[1], frame.shape[0]), alpha=True, float_color=True)
    ).reshape(-1, 4)


def _facing_away(frame: Frame) -> NDArray[np.bool_]:
    """For each pixel, whether it shows a back face: fronts are drawn black, and backs glow."""
    first, black = frame.draws[0], (0.0, 0.0, 0.0, 1.0)
    like = replace(
        first,
        lights=tuple(replace(light, enabled=False) for light in first.lights),
        front=replace(first.front, ambient=black, emission=black),
        back=replace(first.back, ambient=black, emission=(1.0, 1.0, 1.0, 1.0)),
    )
    mesh = cache(repainted)
    settings = cache(lambda state: plain(state, lighting=True, two_side=True))
    record = [
        unlit(d, like, mesh=d.mesh and mesh(d.mesh), settings=settings(d.settings))
        for d in replayable(frame)
    ]
    return np.asarray(replay(record, (frame.shape[1], frame.shape[0]))).reshape(-1, 3)[:, 0] > 0
