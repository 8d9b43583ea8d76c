from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

def evaluate(
    quantity: str,
    count: int,
    inputs: tuple[NDArray[np.floating], ...],
    lights: bytes,
    ambient: Sequence[float],
    local_viewer: bool,
    /,
) -> tuple[NDArray[np.float32], int]:
    """The quantity and a checksum of the inputs. csrc/core/lighting.h gives names and layouts."""

def attenuation(
    distance: ArrayLike, constant: ArrayLike, linear: ArrayLike, quadratic: ArrayLike, /
) -> NDArray[np.float64]: ...
def spot(angle: ArrayLike, cutoff: ArrayLike, exponent: ArrayLike, /) -> NDArray[np.float64]: ...
def fog(
    distance: ArrayLike, mode: int, density: ArrayLike, start: ArrayLike, end: ArrayLike, /
) -> NDArray[np.float64]: ...
