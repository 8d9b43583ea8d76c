"""STL, as text or binary."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from glight import _mesh_text
from glight.scene.mesh_arrays import Floats
from glight.scene.mesh_files.piece import Piece, checked_piece

_HEADER = 84
_LONGEST_ENDING = 1 << 16  # of a text file, from its last `endsolid` on
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def read(data: bytes, path: Path) -> Iterator[Piece]:
    # A binary file's header may also begin with "solid", but its count always holds a zero byte.
    for corners in [_binary(data)] if b"\0" in data[:_HEADER] else _solids(data):
        if len(corners) % 3:
            raise ValueError(f"a solid has {len(corners):,} vertices, but each facet needs 3")
        if len(corners):
            yield checked_piece(path.stem, corners, np.arange(len(corners)).reshape(-1, 3))


def _binary(data: bytes) -> Floats:
    count = int.from_bytes(data[_HEADER - 4 : _HEADER], "little")
    length = _HEADER + _FACET.itemsize * count
    if not length <= len(data) < length + _FACET.itemsize:
        raise ValueError(
            f"it is cut short or damaged: {count:,} triangles take {length:,} bytes, "
            f"and it has {len(data):,}"
        )
    return np.frombuffer(data, _FACET, count, _HEADER)["corners"].reshape(-1, 3)


def _solids(data: bytes) -> list[Floats]:
    if b"endsolid" in data[-_LONGEST_ENDING:].lower():
        vertices, _, _, ends = _mesh_text.read_obj(data)
        *solids, rest = np.split(vertices[:, :3], ends[:, 0])
        if not len(rest):
            return solids
    raise ValueError("it is cut short, or is not STL: no 'solid' with an 'endsolid' to match")
