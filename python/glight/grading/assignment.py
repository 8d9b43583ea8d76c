"""An instructor's notebook, and the versions of it that are made by stripping regions."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from glight.grading import check_code
from glight.grading.key import Key
from glight.grading.limits import GradingError, Limits
from glight.grading.notebooks import (
    EXPECTED,
    HIDDEN,
    MARK_SCHEME,
    SOLUTION,
    Cell,
    cell_of,
    read_stored,
    strip,
)


class Assignment:
    """`key` still lacks its expected results, which `marking.solve` gets from `solution`."""

    def __init__(self, path: str | os.PathLike[str], limits: Limits) -> None:
        self.path = Path(path)
        try:
            self.stored = read_stored(self.path.read_bytes())
        except ValueError as error:
            raise GradingError(f"{path} cannot be read: {error}") from None
        self.cells = [_cell(*numbered) for numbered in enumerate(self.stored)]
        if any(f"\n{EXPECTED} = " in stored["source"] for stored in self.stored):
            raise GradingError(f"{path} is a released copy; give the instructor's notebook")

        self.solution = [strip(cell, HIDDEN, MARK_SCHEME) for cell in self.cells]
        blank = tuple(strip(cell, SOLUTION) for cell in self.solution)
        key = Key(
            title=self._title(blank),
            all_checks=check_code.extract([strip(cell, SOLUTION) for cell in self.cells]),
            visible_checks=check_code.extract(blank),
            blank=blank,
            answer_cells=tuple(a.name for a, b in zip(blank, self.solution, strict=True) if a != b),
            files={},
            limits=limits,
        )
        questions = [question for _, question in check_code.questions(key.all_checks)]
        if not any(question.checks for question in questions):
            raise GradingError(f"{path} has no checks: call glight.grading.question in a cell")
        names = sorted({name for question in questions for name in question.files})
        self.key = replace(key, files={name: self._read(name) for name in names})

    def _title(self, cells: tuple[Cell, ...]) -> str:
        text = "\n".join(cell.source for cell in cells if not cell.is_code)
        heading = re.search(r"^# +(\S.*)", text, re.MULTILINE)
        return heading[1].strip() if heading else self.path.stem

    def _read(self, name: str) -> bytes:
        path = self.path.parent / name
        if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
            raise GradingError(f"the file {name!r} has to lie in the notebook's folder, or below")
        if not path.is_file():
            raise GradingError(f"the file {name!r} is not beside the notebook")
        if path.samefile(self.path):
            raise GradingError(f"{name!r} holds the solution, so it cannot be given to students")
        return path.read_bytes()


def _cell(index: int, stored: dict[str, Any]) -> Cell:
    cell = cell_of(index, stored)
    # To nbgrader, a solution cell without markers is all solution.
    is_solution = stored.get("metadata", {}).get("nbgrader", {}).get("solution")
    if is_solution and strip(cell, SOLUTION) == cell:
        return cell._replace(source=f"### BEGIN {SOLUTION}\n{cell.source}\n### END {SOLUTION}")
    return cell
