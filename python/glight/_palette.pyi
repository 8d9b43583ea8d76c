import numpy as np
from numpy.typing import NDArray

def choose(colors: NDArray[np.uint32], first: int, /) -> tuple[bytes, NDArray[np.uint32]]:
    """A palette of 256 RGBX colours, and for each colour a number whose low byte is its entry."""
