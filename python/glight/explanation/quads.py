"""The diagonals that split quads and polygons into triangles."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from glight import GL
from glight._core import Geometry
from glight.draws import Draw


def edge_flags(
    mesh: Geometry, numbers: NDArray[np.uint32], vertices: NDArray[np.uint32]
) -> NDArray[np.bool_]:
    """For some of `mesh.triangles`, whether glPolygonMode draws the edge after each corner."""
    modes, counts = _triangle_counts(mesh)
    ends = counts.cumsum()
    part = ends.searchsorted(numbers, side="right")
    mode, place = modes[part], numbers - ends[part] + counts[part]

    # The corners' order is that of mesh_split in csrc/core/mesh.c.
    flags = np.ones(vertices.shape, bool)
    quad, polygon = (mode == GL.GL_QUADS) | (mode == GL.GL_QUAD_STRIP), mode == GL.GL_POLYGON
    flags[quad, 1 + place[quad] % 2] = False
    flags[polygon & (place < counts[part] - 1), 1] = False
    flags[polygon & (place > 0), 2] = False

    given = mesh.attributes.get("edge_flag")
    if given is not None:
        flags &= given[vertices, 0] != 0  # Mesa heeds them in strips and fans too
    return flags


def may_be_resplit(draw: Draw) -> bool:
    """Whether Mesa may cut the draw's quads from corner 0 to 2, not from 1 to 3 as the mesh does.

    It does so for smooth, filled quads in any batch of vertices of which none needs clipping.
    """
    settings = draw.settings
    smooth = settings.shade_model == GL.GL_SMOOTH and set(settings.polygon_mode) == {GL.GL_FILL}
    return smooth and draw.mesh is not None and bool((draw.mesh.parts[:, 0] == GL.GL_QUADS).any())


def is_unclipped(draw: Draw) -> bool:
    assert draw.mesh is not None
    clip = np.einsum("ij,nj->in", draw.settings.projection @ draw.modelview, draw.mesh.positions)
    return bool((abs(clip[:3]) <= clip[3]).all())


def resplit(mesh: Geometry) -> NDArray[np.uint32]:
    """`mesh.triangles`, with each quad's (0, 1, 3), (1, 2, 3) made (0, 1, 2), (0, 2, 3)."""
    modes, counts = _triangle_counts(mesh)
    triangles, of_quads = mesh.triangles.copy(), np.repeat(modes == GL.GL_QUADS, counts)
    triangles[of_quads] = triangles[of_quads].reshape(-1, 6)[:, [0, 1, 4, 0, 4, 5]].reshape(-1, 3)
    return triangles


def _triangle_counts(mesh: Geometry) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each part's mode, and how many triangles it makes."""
    modes, _, sizes = mesh.parts.astype(np.int64).T
    counts = np.select(
        [
            modes < GL.GL_TRIANGLES,
            modes == GL.GL_TRIANGLES,
            modes == GL.GL_QUADS,
            modes == GL.GL_QUAD_STRIP,
        ],
        [0, sizes // 3, sizes // 4 * 2, sizes // 2 * 2 - 2],
        sizes - 2,
    ).clip(0)
    return modes, counts
