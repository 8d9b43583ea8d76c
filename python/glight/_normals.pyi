import numpy as np
from numpy.typing import NDArray

_Numbers = NDArray[np.uint32]
_Vectors = NDArray[np.float32]

def number_rows(rows: _Numbers, /) -> tuple[_Numbers, _Numbers]:
    """A number for each row, the same for equal rows; and the first row with each number."""

def of_faces(positions: _Vectors, faces: _Numbers, /) -> _Vectors:
    """Each triangle's unit normal, or zeros if it has no area."""

def smooth(
    positions: _Vectors, faces: _Numbers, crease_angle: float, /
) -> tuple[_Numbers, _Numbers, _Vectors]:
    """Groups the corners that share a normal: each corner's group, then a corner and the normal
    of each group."""

def survey(positions: _Vectors, normals: _Vectors, faces: _Numbers, /) -> NDArray[np.uint8]:
    """Sorts triangles into kinds by their normals' lengths and sides. Vectors are (N, 4)."""
