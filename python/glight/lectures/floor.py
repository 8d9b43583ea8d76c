"""A floor for lights to fall on."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from glight.GL import *


@lru_cache(maxsize=8)
def make_grid(
    width: float, depth: float, divisions: int
) -> tuple[NDArray[np.float32], NDArray[np.uint32]]:
    x, y = np.meshgrid(
        np.linspace(-width / 2, width / 2, divisions + 1),
        np.linspace(-depth / 2, depth / 2, divisions + 1),
    )
    vertices = np.stack([x, y], axis=-1).reshape(-1, 2).astype(np.float32)
    grid = np.arange(len(vertices), dtype=np.uint32).reshape(x.shape)
    return vertices, np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=-1)


def draw_floor(width: float, depth: float, divisions: int) -> None:
    """A rectangle round the origin at z = 0, cut into `divisions` × `divisions` quads.

    Lighting is worked out only at vertices, so more divisions show more of the light's shape.
    """
    vertices, quads = make_grid(width, depth, divisions)
    glNormal3f(0, 0, 1)
    glEnableClientState(GL_VERTEX_ARRAY)
    glVertexPointer(2, GL_FLOAT, 0, vertices)
    glDrawElements(GL_QUADS, quads.size, GL_UNSIGNED_INT, quads)
    glDisableClientState(GL_VERTEX_ARRAY)
