"""Comparing pictures by their pixels alone."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glight._comparison import gaps
from glight.frame import image_of
from glight.sheet import checked_picture

TOLERANCE = 3  # levels of 255 that rounding and other builds of Mesa may account for
REQUIRED_AGREEMENT = 0.99


def rgb_levels(picture: ArrayLike) -> NDArray[np.uint8]:
    """Grey, RGB or RGBA, in levels of 255 or floats from 0 to 1, as packed RGB levels."""
    pixels = np.asarray(checked_picture(picture))
    if pixels.dtype != np.uint8 or pixels.shape[2:] != (3,):
        pixels = np.asarray(
            image_of(pixels if pixels.ndim == 2 else pixels[..., :3]).convert("RGB")
        )
    return np.ascontiguousarray(pixels)


def agreement(actual: ArrayLike, expected: ArrayLike, *, tolerance: int = TOLERANCE) -> float:
    """The share of drawn pixels that agree, from 0 to 1; 0 for pictures of different sizes.

    A pixel is drawn if, in either picture, it is unlike the top left pixel of `expected`. It agrees
    if each picture has the other's colour, within `tolerance` levels, at most one pixel away.
    """
    ours, theirs = rgb_levels(actual), rgb_levels(expected)
    if ours.shape != theirs.shape:
        return 0.0
    gap, drawn = gaps(ours, theirs)
    total = int(np.count_nonzero(drawn))
    return int(np.count_nonzero(drawn & (gap <= tolerance))) / total if total else 1.0
