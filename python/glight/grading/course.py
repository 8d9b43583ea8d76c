"""Grades a class: hands out the work, keeps each result as it comes, and writes the reports."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

from tqdm.auto import tqdm

from glight import __version__
from glight.grading import confinement, gradebooks, outcomes
from glight.grading.assignment import Assignment
from glight.grading.gradescope import results_json, write_zip
from glight.grading.key import Key, digest
from glight.grading.limits import STEPS_IN_TOTAL, GradingError, Limits
from glight.grading.manual import load_marks
from glight.grading.marking import mark_best, solve, unmarked
from glight.grading.notebooks import Cell
from glight.grading.outcomes import Result, format_points, total
from glight.grading.reports import Summary, render
from glight.grading.submissions import Submissions, open_submissions
from glight.grading.tables import replacing, write_table
from glight.grading.workers import Workers


@dataclass
class Grades:
    """What `grade` found. It prints as a short account."""

    out: Path
    max_score: float
    marks: dict[str, dict[str, float]] = field(default_factory=dict)  # by student, then question
    remarks: dict[str, str] = field(default_factory=dict)  # such as why a file was unreadable
    ignored: list[str] = field(default_factory=list)  # files that are not notebooks
    without_id: int = 0  # students whom Moodle will not find in moodle.csv
    awaiting: int = 0  # manual marks not yet given

    @property
    def scores(self) -> dict[str, float]:
        return {student: total(marks.values()) for student, marks in self.marks.items()}

    def __repr__(self) -> str:
        mean = format_points(sum(self.scores.values()) / len(self.marks))
        lines = [f"{student}: {remark}" for student, remark in self.remarks.items()]
        lines += [f"Ignored {name!r}, which is not a notebook." for name in self.ignored]
        lines += [
            f"Graded {len(self.marks):,}; the mean is {mean} of {format_points(self.max_score)}. "
            f"See {self.out / 'summary.html'}"
        ]
        if self.without_id:
            lines += [
                f"{self.without_id:,} rows of moodle.csv lack the id that Moodle's zip gives."
            ]
        if self.awaiting:
            lines += [
                f"{self.awaiting:,} manual marks count as 0 until you type them into "
                f"{self.out / 'manual.csv'} and grade again."
            ]
        return "\n".join(lines)


def grade(
    notebook: str | os.PathLike[str],
    submissions: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    canvas: bool | str = False,
    moodle: bool = False,
    gradescope: bool = False,
    executor: Executor | None = None,
    jobs: int | None = None,
    limits: Limits = Limits(),  # noqa: B008 (it is frozen)
    machine_is_sandbox: bool = False,
) -> Grades:
    """Grades a folder or zip of notebooks, and writes marks and feedback to the folder `out`.

    Run again, it grades only what has changed. `canvas` may name the gradebook's column. `jobs`
    is how many to grade at once: by default one a core, or up to 64 on an `executor`.
    """
    source, out, insist = Path(submissions), Path(out), not machine_is_sandbox
    confinement.require_private([Path(notebook), source, out])
    if out.resolve() == source.resolve():
        raise GradingError("--out has to be another folder than that of the submissions")
    with open_submissions(source, exclude=[Path(notebook), out]) as found:
        if not found.students:
            raise GradingError(f"there are no notebooks in {source}")
        with Workers(
            executor, jobs, len(found.students), STEPS_IN_TOTAL * limits.seconds
        ) as workers:
            assignment = Assignment(notebook, limits)
            key = workers.call(solve, assignment.key, assignment.solution, insist)
            stored = _mark_all(assignment, key, found, workers, out / ".results", insist)

    full = unmarked(key, "")
    grades = _write_reports(key, stored, found.ignored, out, gradescope)
    write_table(out / "grades.csv", gradebooks.grades(grades.marks, full))
    if canvas:
        column = key.title if canvas is True else canvas
        write_table(
            out / "canvas.csv", gradebooks.canvas(found.students, grades.marks, full, column)
        )
    if moodle:
        grades.without_id = sum(not submission.moodle_id for submission in found.students)
        write_table(out / "moodle.csv", gradebooks.moodle(found.students, grades.marks, full))
    if gradescope:
        write_zip(key, out)
    return grades


def _mark_all(
    assignment: Assignment,
    key: Key,
    found: Submissions,
    workers: Workers,
    folder: Path,
    insist: bool,
) -> dict[str, Path]:
    """Where each student's result is. Its name is a digest of all that it depends on."""
    basis = digest(outcomes.VERSION, __version__, assignment.key.dumps(), assignment.solution)
    stored: dict[str, Path] = {}

    def keep(student: str, result: Result) -> None:
        with replacing(stored[student]) as file:
            file.write(result.dumps())
        progress.update()

    def still_to_mark() -> Iterator[tuple[str, tuple[Key, dict[str, list[Cell]], bool]]]:
        for submission in found.students:
            student = submission.student
            try:
                notebooks = found.read(submission)
            except ValueError as reason:
                stored[student] = folder / f"{digest(basis, student)}.json"
                keep(student, unmarked(key, str(reason)))
                continue
            stored[student] = folder / f"{digest(basis, student, notebooks)}.json"
            if _is_whole(stored[student]):
                progress.update()
            else:
                yield student, (key, notebooks, insist)

    with tqdm(total=len(found.students), desc="Grading", unit=" notebooks") as progress:
        for student, result in workers.map(mark_best, still_to_mark()):
            if isinstance(result, Exception):  # under a name that the next run will not look for
                stored[student] = stored[student].with_suffix(".failed")
                result = unmarked(key, f"Grading failed, and has to be run again: {result!r}.")
            keep(student, result)
    return stored


def _is_whole(path: Path) -> bool:
    try:
        Result.loads(path.read_text("utf-8"))
    except (FileNotFoundError, ValueError):  # a power cut can leave a file empty
        return False
    return True


def _write_reports(
    key: Key, stored: dict[str, Path], ignored: list[str], out: Path, gradescope: bool
) -> Grades:
    full = unmarked(key, "")
    by_hand = {outcome.label: outcome.points for outcome in full.outcomes if outcome.manual}
    manual = load_marks(out / "manual.csv", stored, by_hand) if by_hand else {}
    grades, summary = Grades(out, full.max_score, ignored=ignored), Summary(full)
    for student, name in zip(stored, _file_names(stored), strict=True):
        result = Result.loads(stored[student].read_text("utf-8"))
        for outcome in result.outcomes:
            if outcome.manual:
                outcome.earned = manual.get(student, {}).get(outcome.label)
                grades.awaiting += outcome.earned is None
        grades.marks[student] = result.marks
        if result.remark:
            grades.remarks[student] = result.remark
        summary.add(student, f"feedback/{name}.html", result)
        with replacing(out / "feedback" / f"{name}.html") as file:
            file.writelines(
                render("feedback.html", title=key.title, student=student, result=result)
            )
        if gradescope:
            with replacing(out / "gradescope" / name / "results.json") as file:
                file.write(results_json(result))
    with replacing(out / "summary.html") as file:
        file.writelines(render("summary.html", title=key.title, summary=summary, grades=grades))
    return grades


def _file_names(students: Iterable[str]) -> Iterator[str]:
    """The student's name, where it is a safe one that no other student's file has."""
    taken = set()
    for student in students:
        name = re.sub(r"[^\w .,()@+'=-]|^\.", "_", student)[:55]
        if name != student or name.casefold() in taken:
            name += f"-{digest(student)[:8]}"
        taken.add(name.casefold())
        yield name
