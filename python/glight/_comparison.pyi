import numpy as np
from numpy.typing import NDArray

def gaps(
    actual: NDArray[np.uint8], expected: NDArray[np.uint8], /
) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """Each pixel's distance from the other picture's nine around it, and whether it is drawn."""

def differences(actual: NDArray[np.uint8], expected: NDArray[np.uint8], /) -> NDArray[np.uint8]:
    """The largest difference between the channels of each pixel."""

def probe_areas(
    difference: NDArray[np.uint8],
    actual_owners: NDArray[np.int32],
    actual_draws: int,
    expected_owners: NDArray[np.int32],
    expected_draws: int,
    faint: int,
    strong: int,
    quota: int,
    /,
) -> NDArray[np.float32]:
    """How many pixels each pixel stands for; 0 for most. See csrc/core/probes.h."""

def locate(
    pixels: NDArray[np.int32],
    positions_and_pieces: tuple[
        NDArray[np.float32], NDArray[np.uint32], NDArray[np.uint32], NDArray[np.uint32]
    ],
    matrix_and_planes: NDArray[np.float64],
    rules: tuple[int, int, bool, int, float],
    /,
) -> bytes:
    """A Hit for each pixel. `rules` are the last five fields of a Target in csrc/core/locate.h."""
