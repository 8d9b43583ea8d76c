"""manual.csv, where the instructor types the marks that only a person can give."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from glight.grading.limits import GradingError
from glight.grading.outcomes import format_points
from glight.grading.tables import as_cell, write_table

Marks = dict[str, dict[str, float]]  # by student, then by the check's label


def load_marks(path: Path, students: Iterable[str], points: Mapping[str, float]) -> Marks:
    """Reads the marks given so far, and adds any row or column that the file lacks."""
    header, *rows = _read(path) if path.exists() else [["student"]]
    complete = len(header), len(rows)
    columns = {_title(title): index for index, title in enumerate(header)}
    strays = columns.keys() - {"student", *map(_title, points)}
    for label in points:
        if columns.setdefault(_title(label), len(header)) == len(header):
            if renamed := [header[columns[title]] for title in strays if ":" in title]:
                raise GradingError(f"{path} has no column {label!r}: rename or delete {renamed}")
            header.append(label)

    known = {_plain(student): student for student in students}
    # A spreadsheet takes an id such as 00123 for a number.
    numbers = Counter(name.lstrip("0") for name in known)
    shortened = {n.lstrip("0"): s for n, s in known.items() if numbers[n.lstrip("0")] == 1}
    marks: Marks = {}
    for row in rows:
        row += [""] * (len(header) - len(row))
        name = row[columns["student"]]
        if any(row[len(header) :]):
            raise GradingError(f"{path}: the row of {name!r} is longer than the header")
        given = {
            label: _number(text, most, f"{path}, {name}, {label}")
            for label, most in points.items()
            if (text := row[columns[_title(label)]])
        }
        student = known.get(_plain(name), shortened.get(name) if name.isdigit() else None)
        if given and (student is None or marks.get(student)):
            problem = "has two rows" if student else "has marks, but is not among the submissions"
            raise GradingError(f"{path}: {name!r} {problem}")
        if student is not None:
            marks[student] = given or marks.get(student, {})

    for student in known.values():
        if student not in marks:
            rows.append([student if title == "student" else "" for title in map(_title, header)])
    if (len(header), len(rows)) != complete:
        write_table(path, [header, *rows], "utf-8-sig")  # without the BOM, Excel garbles names
    return marks


def _read(path: Path) -> list[list[str]]:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeError:
        raise GradingError(f"{path} is not UTF-8: save it as 'CSV UTF-8'") from None
    for delimiter in ",;\t":
        try:
            table = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            rows = [[cell.strip() for cell in row] for row in table]
        except csv.Error as error:
            raise GradingError(f"{path} cannot be read: {error}") from None
        for index, row in enumerate(rows):
            if "student" in map(_title, row):
                return [row for row in rows[index:] if any(row)]
    raise GradingError(f"{path} has lost its header, which names the column 'student'")


def _plain(text: str) -> str:
    """The same before and after a trip through a spreadsheet."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text[1:] if as_cell(text[1:]) == text else text


def _title(text: str) -> str:
    return _plain(text).casefold()


def _number(text: str, most: float, where: str) -> float:
    try:
        mark = float(text.replace(",", "."))  # marks are too small to group their thousands
    except ValueError:
        mark = -1
    if not 0 <= mark <= most:
        raise GradingError(f"{where}: {text!r} is not a mark from 0 to {format_points(most)}")
    return mark
