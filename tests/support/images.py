import numpy as np


def _has_neighbour(image, other):
    height, width = image.shape[:2]
    padded = np.pad(other, ((1, 1), (1, 1), (0, 0)), mode="edge")
    found = np.zeros((height, width), bool)
    for y, x in np.ndindex(3, 3):
        found |= (np.abs(image - padded[y : y + height, x : x + width]) <= 3).all(axis=2)
    return found


def agreement(actual, expected):
    """The share of drawn pixels that have a match within one step and 3 levels, both ways."""
    a, b = (np.asarray(image)[..., :3].astype(int) for image in (actual, expected))
    assert a.shape == b.shape
    drawn = np.any((a != b[0, 0]) | (b != b[0, 0]), axis=2)
    return (_has_neighbour(a, b) & _has_neighbour(b, a))[drawn].mean() if drawn.any() else 1.0
