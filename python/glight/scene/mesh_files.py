"""Reads OBJ, PLY and STL through trimesh, after tidying what it would misread."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from glight.scene import mesh_arrays
from glight.scene.material import Material
from glight.scene.mesh_arrays import Floats, Indices

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Piece(NamedTuple):
    vertices: Floats
    faces: Indices
    normals: Floats | None
    colors: Floats | None
    material: Material | None
    name: str


def read_pieces(path: str | os.PathLike[str]) -> list[Piece]:
    path = Path(path).expanduser()
    kind = path.suffix.lower()
    read = {".obj": _read_obj, ".ply": _read_ply, ".stl": _read_stl}.get(kind)
    if read is None:
        raise ValueError(f"{path.name} is not an .obj, .ply or .stl file")
    data = path.read_bytes()
    try:
        if not data.strip():
            raise ValueError("the file is empty")
        loaded = read(data, path.parent)
        parts = loaded.get("geometry", {path.stem: loaded})
        pieces = [_piece(name, part) for name, part in parts.items() if _has_faces(part)]
        if not pieces:
            raise ValueError("it has no faces, and a mesh cannot be empty")
    except Exception as error:  # trimesh raises whatever its parsing runs into
        cause = error if isinstance(error, ValueError) else f"it is malformed ({error!r})"
        raise ValueError(f"cannot read {path.name} as {kind[1:].upper()}: {cause}") from error
    return pieces


def merge(pieces: list[Piece]) -> Piece:
    """One piece with the largest one's material, and the others' colours on its vertices."""
    if len(pieces) == 1:
        return pieces[0]
    starts = np.cumsum([0, *(len(piece.vertices) for piece in pieces)])
    normals = [piece.normals for piece in pieces if piece.normals is not None]
    colors = [
        np.full((len(piece.vertices), 4), (piece.material or Material()).diffuse, np.float32)
        if piece.colors is None
        else piece.colors
        for piece in pieces
    ]
    is_colored = any(piece.material or piece.colors is not None for piece in pieces)
    return max(pieces, key=lambda piece: len(piece.faces))._replace(
        vertices=np.concatenate([piece.vertices for piece in pieces]),
        faces=np.concatenate([p.faces + start for p, start in zip(pieces, starts, strict=False)]),
        normals=np.concatenate(normals) if len(normals) == len(pieces) else None,
        colors=np.concatenate(colors) if is_colored else None,
    )


def _has_faces(part: dict[str, Any]) -> bool:
    return part.get("faces") is not None and len(part["faces"]) > 0


def _piece(name: str, part: dict[str, Any]) -> Piece:
    def checked(key: str, check: Any) -> Any:
        try:
            return None if part.get(key) is None else check(part[key])
        except (TypeError, ValueError) as error:
            raise ValueError(f"its list of {key.replace('_', ' ')} {error}") from None

    vertices, faces = checked("vertices", mesh_arrays.vertices), checked("faces", mesh_arrays.faces)
    colors = checked("vertex_colors", mesh_arrays.colors)
    if colors is not None and colors.max() > 1:  # an OBJ's, written from 0 to 255
        colors = mesh_arrays.colors(np.rint(part["vertex_colors"]).astype(int))
    normals = part.get("vertex_normals")
    if normals is not None and not (np.linalg.norm(normals, axis=1) > 0).all():
        normals = None  # exporters write zeros or NaN when they have none
    mesh_arrays.matching_faces(vertices, faces, normals, colors)
    face_colors = checked("face_colors", mesh_arrays.colors)
    if colors is None and face_colors is not None:
        colors = face_colors.repeat(3, 0)
        vertices, normals = (
            vertices[faces.ravel()],
            None if normals is None else normals[faces.ravel()],
        )
        faces = np.arange(len(vertices), dtype=np.uint32).reshape(-1, 3)
    written = getattr(getattr(part.get("visual"), "material", None), "kwargs", None)
    return Piece(vertices, faces, normals, colors, _material(written) if written else None, name)


def _material(written: dict[str, Any]) -> Material:
    """From an MTL file's statements, by their lower-case names."""
    diffuse = written.get("kd", 0.8)
    ambient = written.get("ka", diffuse)
    # Blender writes Ka 1 1 1 for every material, meaning all of the ambient light.
    material = Material(diffuse if np.min(ambient) == 1 else ambient, diffuse)
    material.emission = np.array(written.get("ke", 0), float).squeeze()
    # Ns runs to 1000 and OpenGL's exponent to 128. At 0, a highlight would cover everything.
    material.shininess = min(max(written.get("ns", 0), 0), 128)
    if material.shininess and written.get("illum") not in (["0"], ["1"]):
        material.specular = written.get("ks", 0)
    clear = 1 - float(written.get("tr", [0])[-1])
    opacity = float(written["d"][-1]) if "d" in written else clear or 1
    material.opacity = min(max(opacity, 0), 1)
    return material


def _tidy(data: bytes) -> str:
    """One statement a line, with no comments, tabs or indents."""
    text = "\n" + data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"#(?<!\S#).*", "", text.replace("\t", " "))
    return re.sub(r"\n +", "\n", text).replace("\\\n", " ")


def _checked_lines(text: str) -> Iterator[str]:
    """The lines of an OBJ, with the indices that count backwards made absolute."""
    counts = dict.fromkeys(("v", "vt", "vn"), 0)
    totals = [text.count(f"\n{keyword} ") for keyword in counts]
    for line in text.split("\n"):
        keyword, *words = line.split() or [""]
        try:
            if keyword in counts:
                counts[keyword] += 1
                if len([float(word) for word in words]) < (1 if keyword == "vt" else 3):
                    raise ValueError("it needs 3 numbers")
            elif keyword == "f":
                if len(words) < 3:
                    raise ValueError("a face needs three vertices")
                seen = list(counts.values())
                corners = (zip(word.split("/"), seen, totals, strict=False) for word in words)
                line = "f " + " ".join("/".join(_absolute(*n) for n in c) for c in corners)
        except ValueError as error:
            raise ValueError(f"in the line {line[:80]!r}, {error}") from None
        yield line


def _absolute(word: str, seen: int, total: int) -> str:
    if not word:
        return word
    index = int(word)
    index += seen + 1 if index < 0 else 0
    if total and not 1 <= index <= total:
        raise ValueError(f"index {word} is not there: they run from 1 to {total}")
    return str(index)


def _read_obj(data: bytes, folder: Path) -> dict[str, Any]:
    from trimesh.exchange.obj import load_obj

    if b"\0" in data:
        raise ValueError("it is not plain text (ASCII or UTF-8)")
    text = _tidy(data)
    libraries = [
        folder / name.strip('" ').replace("\\", "/")
        for line in re.findall(r"\nmtllib (.*)", text)
        for name in dict.fromkeys([line, *line.split()])
    ]
    materials = "".join(_tidy(file.read_bytes()) for file in libraries if file.is_file())

    def load(text: str) -> dict[str, Any]:
        resolver: Any = {"all": materials}
        return load_obj(io.StringIO(f"mtllib all{text}"), resolver)

    # Checking line by line is slow, so it waits until something is amiss. trimesh would accept a
    # short face or index 0, and count a negative index from the end of the file.
    faces = "".join(re.findall(r"\nf .*", text))
    has_odd_index = "-" in faces or " 0" in faces or "/0" in faces
    if not (has_odd_index or re.search(r"\nf(?! +\S+ +\S+ +\S)", faces)):
        try:
            return load(text)
        except (ValueError, IndexError):
            pass
    return load("\n".join(_checked_lines(text)))


def _read_ply(data: bytes, folder: Path) -> dict[str, Any]:
    from trimesh.exchange.ply import load_ply

    header, end, body = data.removeprefix(_BYTE_ORDER_MARK).partition(b"end_header")
    lines = [line.strip() for line in header.splitlines()]
    lines = [line for line in lines if line and not line.startswith((b"comment", b"obj_info"))]
    if not end or lines[:1] != [b"ply"]:
        raise ValueError("it has no header from 'ply' to 'end_header'")
    for line in lines[1:]:
        if not re.fullmatch(rb"(format|element|property(\s+list\s+\w+)?)\s+\w+\s+[!-~]+", line):
            raise ValueError(f"its header has the line {line.decode('utf-8', 'replace')[:80]!r}")
    if b"ascii" in lines[1]:
        rows = [row for row in body.splitlines() if row.strip()]
        promised = sum(int(line.split()[2]) for line in lines if line.startswith(b"element"))
        if len(rows) < promised:
            raise ValueError(f"it is cut short: {len(rows)} rows of the {promised} in its header")
        is_list_last = lines[-2].startswith(b"element") and lines[-1].startswith(b"property list")
        if is_list_last and rows and len(last := rows[-1].split()) <= int(float(last[0])):
            raise ValueError("it is cut short, in its last row")
        body = b"\n".join([b"", *rows])
    file = io.BytesIO(b"\n".join([*lines, end]) + body)
    try:
        return dict(load_ply(file, fix_texture=False, skip_materials=True))
    except ValueError as error:
        if "unexpected length" not in str(error):
            raise
        raise ValueError(
            "its length does not match its header: it is cut short, or it is binary and mixes "
            "polygons of different sizes (export it as ASCII or as triangles)"
        ) from None


def _read_stl(data: bytes, folder: Path) -> dict[str, Any]:
    from trimesh.exchange.stl import load_stl_ascii, load_stl_binary

    # A binary file's header may also begin with "solid", but its count always holds a zero byte.
    if b"\0" in data[:84]:
        count = int.from_bytes(data[80:84], "little")
        length = 84 + 50 * count
        if not length <= len(data) < length + 50:
            raise ValueError(
                f"it is cut short or damaged: {count:,} triangles take {length:,} bytes, "
                f"and it has {len(data):,}"
            )
        return load_stl_binary(io.BytesIO(data[:length]))
    text = _tidy(data).lower()
    if "\nsolid" not in text or text.count("\nendsolid") < text.count("\nsolid"):
        raise ValueError("it is cut short, or is not STL: no 'solid' with an 'endsolid' to match")
    text = re.sub(r"\n(solid|endsolid).*", r"\n\1", text)  # a name may hold any keyword
    return load_stl_ascii(io.BytesIO(text.encode()))
