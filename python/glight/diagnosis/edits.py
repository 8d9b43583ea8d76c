"""Copies of draws with one thing changed. Draws that shared a state still share its copy."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glight._core import Geometry
from glight.diagnosis.faces import Floats
from glight.draws import Draw, LightState, MaterialState, Settings
from glight.GL import GL_TRIANGLES
from glight.vertices import mesh_of

Edits = dict[Draw, Draw]

_MOST_UNSHARED = 20_000  # triangles; in a finer mesh, neighbours may as well share normals


def with_settings(draws: Iterable[Draw], **changes: Any) -> Edits:
    """In this and the next two, a change may be a function of the state that it changes."""
    edit: Callable[[Settings], Settings] = _editor(changes)
    return {draw: replace(draw, settings=edit(draw.settings)) for draw in draws}


def with_material(draws: Iterable[Draw], **changes: Any) -> Edits:
    edit: Callable[[MaterialState], MaterialState] = _editor(changes)
    return {draw: replace(draw, front=edit(draw.front), back=edit(draw.back)) for draw in draws}


def with_light(draws: Iterable[Draw], number: int, **changes: Any) -> Edits:
    edit: Callable[[LightState], LightState] = _editor(changes)

    @cache
    def edit_all(lights: tuple[LightState, ...]) -> tuple[LightState, ...]:
        return (*lights[:number], edit(lights[number]), *lights[number + 1 :])

    return {draw: replace(draw, lights=edit_all(draw.lights)) for draw in draws}


def then(first: Edits, edit: Callable[..., Edits], *args: Any, **changes: Any) -> Edits:
    """`first`, followed by another edit of the same draws."""
    second = edit(first.values(), *args, **changes)
    return {draw: second[edited] for draw, edited in first.items()}


def marked(draws: Iterable[Draw]) -> Edits:
    """In a colour so loud that the picture changes wherever the draws show."""
    flat = with_settings(draws, lighting=False, fog=False, blend=False)
    return {
        draw: with_attribute(replace(edited, color=(1.0, 0.3, 0.7, 1.0)), "color", None)
        for draw, edited in flat.items()
    }


def with_attribute(draw: Draw, name: str, values: Floats | None) -> Draw:
    mesh = mesh_of(draw)
    attributes = mesh.attributes
    if values is not None:
        attributes[name] = np.asarray(values, np.float32)
    elif attributes.pop(name, None) is None:
        return draw
    return replace(draw, mesh=Geometry(attributes, mesh.parts, mesh.indices))


def with_normals(draws: Iterable[Draw], choose: Callable[[Draw, Floats, Floats], Floats]) -> Edits:
    """`choose` maps the corners and the normals of a draw's triangles, (T, 3, 3), to normals."""

    def edit(draw: Draw) -> Draw:
        attributes, triangles = _surface(draw)
        chosen = choose(draw, *(attributes[key][triangles, :3] for key in ("position", "normal")))
        if len(triangles) <= _MOST_UNSHARED:
            attributes = {name: values[triangles.ravel()] for name, values in attributes.items()}
            triangles = np.arange(triangles.size, dtype=np.uint32).reshape(-1, 3)
        attributes["normal"] = attributes["normal"][:, :3].copy()
        attributes["normal"][triangles] = chosen
        return replace(draw, mesh=_triangle_mesh(attributes, triangles))

    return {draw: edit(draw) for draw in draws}


def subdivided(draws: list[Draw], budget: int = 8192) -> Edits:
    """With each triangle cut into as many as a budget for all of them allows."""
    count = sum(len(mesh_of(draw).triangles) for draw in draws)
    weights, pieces = triangle_grid(max(2, int((budget / max(count, 1)) ** 0.5)))

    def edit(draw: Draw) -> Draw:
        attributes, triangles = _surface(draw)
        finer: dict[str, Floats] = {
            name: (weights @ values[triangles]).reshape(-1, values.shape[1])
            for name, values in attributes.items()
        }
        starts = np.arange(len(triangles), dtype=np.uint32)[:, None, None] * len(weights)
        return replace(draw, mesh=_triangle_mesh(finer, starts + pieces))

    return then({draw: edit(draw) for draw in draws}, with_settings, normalize=True)


@cache
def triangle_grid(cuts: int) -> tuple[Floats, NDArray[np.uint32]]:
    """The barycentric points of a triangle whose sides are cut, and the triangles between them."""
    i, j = np.nonzero(np.add.outer(np.arange(cuts + 1), np.arange(cuts + 1)) <= cuts)
    number = np.zeros((cuts + 2, cuts + 2), np.uint32)
    number[i, j] = np.arange(len(i))
    upright = np.stack([number[i, j], number[i + 1, j], number[i, j + 1]], axis=1)
    inverted = np.stack([number[i + 1, j], number[i + 1, j + 1], number[i, j + 1]], axis=1)
    weights = (np.stack([cuts - i - j, i, j], axis=1) / cuts).astype(np.float32)
    return weights, np.concatenate([upright[i + j < cuts], inverted[i + j < cuts - 1]])


def _surface(draw: Draw) -> tuple[dict[str, Floats], NDArray[np.uint32]]:
    """A draw's attributes, always with normals, and its triangles."""
    mesh = mesh_of(draw)
    attributes = mesh.attributes
    if "normal" not in attributes:
        attributes["normal"] = np.full((len(mesh.positions), 3), draw.normal[:3], np.float32)
    return dict(attributes), mesh.triangles


def _triangle_mesh(attributes: dict[str, Floats], triangles: NDArray[np.uint32]) -> Geometry:
    return Geometry(attributes, [(GL_TRIANGLES, 0, triangles.size)], triangles.ravel())


def _editor(changes: dict[str, Any]) -> Callable[[Any], Any]:
    @cache
    def edit(state: Any) -> Any:
        values = {name: new(state) if callable(new) else new for name, new in changes.items()}
        return replace(state, **values)

    return edit
