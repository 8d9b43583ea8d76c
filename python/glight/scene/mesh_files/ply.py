"""Stanford PLY, as text or binary."""

from __future__ import annotations

import codecs
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glight import _mesh_text
from glight.scene.mesh_files.piece import Piece, checked_piece

Places = NDArray[np.int64]  # of bytes in the body

_C_NAMES = {"char": "i1", "short": "i2", "int": "i4", "long": "i8", "float": "f4", "double": "f8"}
_C_NAMES |= {"uchar": "u1", "ushort": "u2", "uint": "u4", "ulong": "u8"}
_TYPE = r"u?(?:char|short|long|int(?:8|16|32|64)?)|float(?:16|32|64)?|double"


class _Property(NamedTuple):
    type: np.dtype[Any]
    length_type: np.dtype[Any] | None  # of a list


class _Element(NamedTuple):
    size: int
    properties: dict[str, _Property]


class _Body:
    """What follows the header. Text is read as if it were binary, and all floats."""

    def __init__(self, data: bytes, start: int, format: str) -> None:
        self._is_text = "ascii" in format
        self._is_big_endian = "big" in format
        self._data = np.frombuffer(data, np.uint8)[start:]
        if self._is_text:
            numbers, line_ends = _mesh_text.read_numbers(data[start:])
            self._data, self._lines = numbers.view(np.uint8), 4 * np.append(0, line_ends)
        self._next = 0  # line of text, or else byte

    def stored(self, type: np.dtype[Any]) -> np.dtype[Any]:
        if self._is_text:
            return np.dtype(np.float32)
        return type.newbyteorder(">" if self._is_big_endian else "<")

    def at(self, type: np.dtype[Any], places: Places) -> NDArray[Any]:
        type = self.stored(type)
        size = max(len(self._data) - type.itemsize + 1, 0)
        return np.ndarray(size, type, self._data, strides=1)[places]

    def lengths(self, type: np.dtype[Any], places: Places) -> Places:
        return self.at(type, places).astype(np.uint32).astype(np.int64)  # none is negative

    def read(self, element: _Element) -> dict[str, Places]:
        """Moves past an element, and gives the places of each property's values."""
        if element.size > len(self._data):
            raise IndexError
        if self._is_text:
            rows = self._lines[self._next + np.arange(element.size + 1)]
            self._next += element.size
        else:
            rows = self._binary_rows(element)
            self._next = int(rows[-1])
        *places, ends = self._walk(element, rows[:-1])
        if (ends > rows[1:]).any() or rows[-1] > len(self._data):
            raise IndexError
        return dict(zip(element.properties, places, strict=True))

    def has_more(self) -> bool:
        return not self._is_text and bool(self._data[self._next :].tobytes().strip())

    def _walk(self, element: _Element, places: Any) -> list[Places]:
        """From where rows start, to where each of their properties does, and to where they end."""
        stops = [places]
        for type, length_type in element.properties.values():
            size: Any = self.stored(type).itemsize
            if length_type is not None:
                size = size * self.lengths(length_type, places) + self.stored(length_type).itemsize
            stops.append(places := places + size)
        return stops

    def _binary_rows(self, element: _Element) -> Places:
        def end_of(start: Any, _: object = None) -> Any:
            return self._walk(element, start)[-1]

        rows = self._next + (end_of(self._next) - self._next) * np.arange(element.size + 1)
        with suppress(IndexError):
            if (end_of(rows[:-1]) == rows[1:]).all():  # all are as long as the first
                return np.asarray(rows)
        return np.array([*itertools.accumulate(range(element.size), end_of, initial=self._next)])


def read(data: bytes, path: Path) -> Iterator[Piece]:
    end = re.search(rb"end_header[ \t]*(\r?\n)?", data)
    header = data[: end.start() if end else 0].removeprefix(codecs.BOM_UTF8)
    lines = [" ".join(line.decode("utf-8", "replace").split()) for line in header.splitlines()]
    lines = [line for line in lines if line and not line.startswith(("comment", "obj_info"))]
    if not end or len(lines) < 2 or lines[0] != "ply":
        raise ValueError("it has no header from 'ply' to 'end_header'")
    elements = _elements(lines[1:])
    body = _Body(data, end.end(), lines[1])
    with np.errstate(invalid="ignore", over="ignore"):
        try:
            places = {name: body.read(element) for name, element in elements.items()}
            if body.has_more():
                raise IndexError
        except IndexError:
            raise ValueError("it is cut short, or its rows do not match its header") from None
        if "vertex" in elements and "face" in elements:
            yield from _pieces(path.stem, body, elements, places)


def _elements(lines: list[str]) -> dict[str, _Element]:
    elements = {}
    properties: dict[str, _Property] = {}
    for line in lines:
        if found := re.fullmatch(r"element (\w+) ([0-9]+)", line):
            properties = {}
            if int(found[2]):
                elements[found[1]] = _Element(int(found[2]), properties)
        elif found := re.fullmatch(rf"property (?:list ({_TYPE}) )?({_TYPE}) (\S+)", line):
            properties[found[3]] = _Property(_type(found[2]), _type(found[1]) if found[1] else None)
        elif not re.fullmatch(r"format \w+ \S+", line):
            raise ValueError(f"its header has the line {line[:80]!r}")
    return elements


def _type(name: str) -> np.dtype[Any]:
    return np.dtype(_C_NAMES.get(name, name))


def _pieces(
    name: str, body: _Body, elements: dict[str, _Element], places: dict[str, dict[str, Places]]
) -> Iterator[Piece]:
    def table(element: str, *names: str) -> NDArray[Any] | None:
        properties = elements[element].properties
        types = {name: properties[name].type for name in names if name in properties}
        columns = [body.at(t, places[element][n]).astype(t) for n, t in types.items()]
        return np.column_stack(columns) if len(columns) >= 3 else None

    vertices, normals = table("vertex", "x", "y", "z"), table("vertex", "nx", "ny", "nz")
    if vertices is None:
        raise ValueError("its vertices need the properties x, y and z")
    lists = {n: p for n, p in elements["face"].properties.items() if p.length_type is not None}
    if not lists:
        return
    key = max(lists, key=lambda name: name in ("vertex_indices", "vertex_index"))
    faces, polygons = _fans(body, *lists[key], places["face"][key])
    colors, face_colors = (table(e, "red", "green", "blue", "alpha") for e in ("vertex", "face"))
    if not len(faces):
        return
    piece = checked_piece(name, vertices, faces, normals, colors)
    if colors is None and face_colors is not None:
        corners = piece.faces.ravel()
        piece = checked_piece(
            name,
            vertices[corners],
            np.arange(len(corners)).reshape(-1, 3),
            None if normals is None else normals[corners],
            face_colors[polygons].repeat(3, 0),
        )
    yield piece


def _fans(body: _Body, type: Any, length_type: Any, lists: Places) -> tuple[NDArray[Any], Places]:
    """The triangles of some polygons, and which polygon each one is from."""
    counts = np.maximum(body.lengths(length_type, lists) - 2, 0)
    polygons = np.arange(len(counts)).repeat(counts)
    size = body.stored(type).itemsize
    first = lists[polygons] + body.stored(length_type).itemsize
    second = first + size * (np.arange(len(polygons)) - (counts.cumsum() - counts - 1)[polygons])
    return np.column_stack([body.at(type, one) for one in (first, second, second + size)]), polygons
