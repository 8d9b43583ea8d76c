"""The part of a file that has one material."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from glight.scene import mesh_arrays
from glight.scene.material import Material
from glight.scene.mesh_arrays import Floats, Indices

T = TypeVar("T")


class Piece(NamedTuple):
    vertices: Floats
    faces: Indices
    normals: Floats | None
    colors: Floats | None
    material: Material | None
    name: str


def checked_piece(
    name: str,
    vertices: NDArray[Any],
    faces: NDArray[Any],
    normals: NDArray[Any] | None = None,
    colors: NDArray[Any] | None = None,
    material: Material | None = None,
) -> Piece:
    vertices = _checked("vertices", mesh_arrays.vertices, vertices)
    faces = _checked("faces", mesh_arrays.faces, faces)
    mesh_arrays.matching_faces(vertices, faces, None, None)
    if colors is not None:
        is_bytes = colors.dtype.kind == "f" and 1 < colors.max() < 1 << 16
        colors = np.rint(colors).astype(int) if is_bytes else colors
        colors = _checked("colors", mesh_arrays.colors, colors)
    if normals is not None and not (np.einsum("ij,ij->i", normals, normals) > 0).all():
        normals = None  # exporters write zeros or NaN when they have none
    return Piece(vertices, faces, normals, colors, material, name)


def _checked(name: str, check: Callable[[Any], T], array: NDArray[Any]) -> T:
    try:
        return check(array)
    except ValueError as error:
        raise ValueError(f"its list of {name} {error}") from None


def merge(pieces: list[Piece]) -> Piece:
    """One piece with the (last) largest one's material, and each one's colour on its vertices."""
    if len(pieces) == 1:
        return pieces[0]
    starts = np.cumsum([0, *(len(piece.vertices) for piece in pieces)])
    normals = [piece.normals for piece in pieces if piece.normals is not None]
    colors = [
        np.full((len(piece.vertices), 4), (piece.material or Material()).diffuse, np.float32)
        if piece.colors is None
        else piece.colors
        for piece in pieces
    ]
    is_colored = any(piece.material or piece.colors is not None for piece in pieces)
    return max(reversed(pieces), key=lambda piece: len(piece.faces))._replace(
        vertices=np.concatenate([piece.vertices for piece in pieces]),
        faces=np.concatenate([p.faces + start for p, start in zip(pieces, starts, strict=False)]),
        normals=np.concatenate(normals) if len(normals) == len(pieces) else None,
        colors=np.concatenate(colors) if is_colored else None,
    )
