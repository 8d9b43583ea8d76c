"""Two frames may show one scene in different eye spaces: at another scale or depth, or with the
camera in the projection matrix."""

from __future__ import annotations

import numpy as np

from glight.comparison.looks import Patches
from glight.equation import Floats


def alignment(source: Floats, target: Floats, weights: Floats) -> Floats | None:
    """The turn, uniform scale and shift that best carry one set of points onto another."""
    if len(source) < 3 or not (np.isfinite(source).all() and np.isfinite(target).all()):
        return None
    shares = weights.astype(float) / weights.sum()
    start, end = shares @ source, shares @ target
    before, after = source - start, target - end
    left, sizes, right = np.linalg.svd((after.T * shares) @ before)
    signs = np.array([1, 1, np.sign(np.linalg.det(left @ right))])  # never a mirror image
    scale = sizes @ signs / (shares @ (before * before).sum(axis=1))
    if not 0 < scale < np.inf:
        return None
    matrix = np.identity(4)
    matrix[:3, :3] = scale * (left * signs) @ right
    matrix[:3, 3] = end - matrix[:3, :3] @ start
    return matrix.astype(np.float32)


def moved(patches: Patches, matrix: Floats) -> Patches:
    linear = matrix[:3, :3]
    return patches._replace(
        corners=patches.corners @ linear.T + matrix[:3, 3],
        normals=patches.normals @ (linear.T / np.linalg.norm(linear[0])),
    )
