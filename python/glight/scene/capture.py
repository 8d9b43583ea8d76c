"""Gets the triangles that some GL calls draw, from the record of a frame."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from glight.context import render
from glight.GL import GL_CW


def capture(
    draw: Callable[[], object],
) -> tuple[NDArray[np.float64], NDArray[np.int64], NDArray[np.float64]]:
    """Vertices, faces and unit normals, after the modelview matrix."""
    vertices, faces, normals = [np.empty((0, 3))], [np.empty((0, 3), np.int64)], [np.empty((0, 3))]
    count = 0
    for drawn in render(draw, size=(1, 1)).draws:
        mesh, matrix = drawn.mesh, drawn.modelview.astype(float)
        if mesh is None or not len(mesh.triangles):
            continue
        placed = mesh.positions @ matrix.T
        vertices.append(placed[:, :3] / placed[:, 3:])
        winding = -1 if drawn.settings.front_face == GL_CW else 1
        faces.append(mesh.triangles[:, ::winding].astype(np.int64) + count)
        own = np.tile(drawn.normal, (len(placed), 1)) if mesh.normals is None else mesh.normals
        normals.append(np.asarray(own @ np.linalg.pinv(matrix[:3, :3]), float))
        count += len(placed)
    directions = np.concatenate(normals)
    lengths = np.linalg.norm(directions, axis=1, keepdims=True)
    return np.concatenate(vertices), np.concatenate(faces), directions / np.maximum(lengths, 1e-300)
