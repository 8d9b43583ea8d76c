import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]

def read_obj(text: bytes, /) -> tuple[_Floats, _Floats, NDArray[np.uint32], NDArray[np.int64]]:
    """The vertices, normals, corners and marks, as csrc/core/mesh_text.h has them."""

def read_numbers(text: bytes, /) -> tuple[_Floats, NDArray[np.int64]]:
    """Every number, and how many there are up to the end of each line that has any."""
