"""Wavefront OBJ, with its MTL materials."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glight import _mesh_text, _normals
from glight.scene.material import Material
from glight.scene.mesh_arrays import Indices
from glight.scene.mesh_files.piece import Piece, checked_piece

Numbers = dict[str, list[float]]  # an MTL material's statements, by their lower-case names


def read(data: bytes, path: Path) -> Iterator[Piece]:
    if b"\0" in data:
        raise ValueError("it is not plain text (ASCII or UTF-8)")
    data = data.removeprefix(codecs.BOM_UTF8)
    vertices, normals, corners, marks = _mesh_text.read_obj(data)
    libraries, faces_by_material = _sort_by_material(data, marks, len(corners) // 3)
    written = _read_libraries(path.parent, libraries)
    has_colors = not np.isnan(vertices[:, 3]).any()
    for name, chosen in faces_by_material.items():
        own = corners.reshape(-1, 6).take(chosen, 0).reshape(-1, 2)
        if not (has_normals := own[:, 1].max() < len(normals)):
            own[:, 1] = 0
        faces, used = _distinct(own)
        rows = vertices.take(used[:, 0], 0)
        yield checked_piece(
            name or path.stem,
            rows[:, :3],
            faces,
            normals.take(used[:, 1], 0) if has_normals else None,
            rows[:, 3:] if has_colors else None,
            _material(written[name]) if name in written else None,
        )


def _sort_by_material(
    data: bytes, marks: NDArray[np.int64], count: int
) -> tuple[Iterable[str], dict[str, NDArray[np.intp]]]:
    """The names of the material files, and the triangles that use each material."""
    statement = cache(lambda line: next(_statements(line)))  # some files have one for each face
    libraries: dict[str, None] = {}
    numbers = {"": 0}  # of the materials, in order of first use
    starts, used = [0], [0]
    for first_corner, start, end in zip(*marks.T[1:].tolist(), strict=True):
        keyword, rest = statement(data[start:end])
        if keyword == "mtllib":  # one name with spaces, or several names
            libraries |= dict.fromkeys([rest, *rest.split()])
        else:
            starts.append(first_corner // 3)
            used.append(numbers.setdefault(rest, len(numbers)))
    materials = np.repeat(used, np.diff(starts, append=count))
    groups = np.split(materials.argsort(kind="stable"), np.bincount(materials).cumsum())
    return libraries, {name: one for name, one in zip(numbers, groups, strict=False) if len(one)}


def _distinct(corners: Indices) -> tuple[Indices, Indices]:
    """Faces, and the distinct (vertex, normal) pairs that they number, in the file's order."""
    numbers, firsts = _normals.number_rows(corners)
    order = corners[:, 0].take(firsts).argsort(kind="stable")
    places = np.empty_like(firsts)
    places[order] = np.arange(len(order))
    return places.take(numbers).reshape(-1, 3), corners.take(firsts.take(order), 0)


def _statements(data: bytes) -> Iterator[tuple[str, str]]:
    """Each one's keyword in lower case, and the rest of it."""
    text = re.sub(r"(?<!\S)#[^\r\n]*|\\\r?\n", " ", data.decode("utf-8-sig", "replace"))
    for keyword, *words in filter(None, map(str.split, text.splitlines())):
        yield keyword.lower(), " ".join(words)


def _read_libraries(folder: Path, names: Iterable[str]) -> dict[str, Numbers]:
    materials: dict[str, Numbers] = {}
    for name in names:
        numbers: Numbers = {}
        with suppress(OSError):  # models are often passed on without their materials
            file = folder / name.strip('"').replace("\\", "/")
            for keyword, rest in _statements(file.read_bytes() if file.is_file() else b""):
                if keyword == "newmtl":
                    numbers = materials[rest] = {}
                elif rest:
                    with suppress(ValueError):  # such as the name of a texture
                        numbers[keyword] = [float(w) for w in rest.split() if w != "-halo"]
    return materials


def _material(written: Numbers) -> Material:
    def color(name: str, usual: list[float]) -> list[float]:
        levels = written.get(name, usual)
        return levels * 3 if len(levels) == 1 else levels

    def number(name: str, usual: float) -> float:
        return (written.get(name) or [usual])[-1]

    diffuse = color("kd", [0.8])
    ambient = color("ka", diffuse)
    # Blender writes Ka 1 1 1 for every material, meaning all of the ambient light.
    material = Material(diffuse if min(ambient) == 1 else ambient, diffuse)
    material.emission = color("ke", [0])
    # Ns runs to 1000 and OpenGL's exponent to 128. At 0, a highlight would cover everything.
    material.shininess = min(max(number("ns", 0), 0), 128)
    if material.shininess and number("illum", 2) not in (0, 1):
        material.specular = color("ks", [0])
    material.opacity = min(max(number("d", 1 - number("tr", 0) or 1), 0), 1)
    return material
