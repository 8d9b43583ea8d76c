"""Reads OBJ, PLY and STL files."""

from __future__ import annotations

import codecs
import os
from pathlib import Path

from glight.scene.mesh_files import obj, ply, stl
from glight.scene.mesh_files.piece import Piece, merge

__all__ = ["Piece", "merge", "read_pieces"]


def read_pieces(path: str | os.PathLike[str]) -> list[Piece]:
    path = Path(path).expanduser()
    kind = path.suffix.lower()
    read = {".obj": obj.read, ".ply": ply.read, ".stl": stl.read}.get(kind)
    if read is None:
        raise ValueError(f"{path.name} is not an .obj, .ply or .stl file")
    data = path.read_bytes()
    try:
        if not data or data.isspace():
            raise ValueError("the file is empty")
        pieces = list(read(data, path))
        if not pieces:
            raise ValueError("it has no faces, and a mesh cannot be empty")
    except ValueError as error:
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        cause = "it is UTF-16: save it as ASCII or UTF-8" if is_wide else error
        raise ValueError(f"cannot read {path.name} as {kind[1:].upper()}: {cause}") from None
    return pieces
