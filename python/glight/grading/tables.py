"""Files that are replaced whole or not at all, and CSV in which a name stays a name."""

from __future__ import annotations

import csv
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from glight.grading.outcomes import format_points

Row = Iterable[str | float]


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        with partial.open("w", encoding=encoding, errors="replace", newline="") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def write_table(path: Path, rows: Iterable[Row], encoding: str = "utf-8") -> None:
    with replacing(path, encoding) as file:
        csv.writer(file).writerows(map(as_cell, row) for row in rows)


def as_cell(value: str | float) -> str:
    """A spreadsheet would run text that begins like a formula, unless an apostrophe leads it."""
    if not isinstance(value, str):
        return format_points(value)
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
