"""A floor for lights to fall on."""

import numpy as np

from glight.GL import *


def draw_floor(width: float, depth: float, divisions: int) -> None:
    """A rectangle round the origin at z = 0, cut into `divisions` × `divisions` quads.

    Lighting is worked out only at vertices, so more divisions show more of the light's shape.
    """
    x, y = np.meshgrid(
        np.linspace(-width / 2, width / 2, divisions + 1),
        np.linspace(-depth / 2, depth / 2, divisions + 1),
    )
    vertices = np.stack([x, y], axis=-1).reshape(-1, 2).astype(np.float32)
    grid = np.arange(len(vertices), dtype=np.uint32).reshape(x.shape)
    quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=-1)

    glNormal3f(0, 0, 1)
    glEnableClientState(GL_VERTEX_ARRAY)
    glVertexPointer(2, GL_FLOAT, 0, vertices)
    glDrawElements(GL_QUADS, quads.size, GL_UNSIGNED_INT, quads)
    glDisableClientState(GL_VERTEX_ARRAY)
