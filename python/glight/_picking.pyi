import numpy as np
from numpy.typing import NDArray

def near(
    planes: NDArray[np.float32], positions: NDArray[np.float32], primitives: NDArray[np.uint32], /
) -> NDArray[np.uint32]:
    """The rows of `primitives` that are not wholly on the negative side of one of four planes."""
