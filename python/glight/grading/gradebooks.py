"""The tables of marks: glight's own, and those that Canvas and Moodle import."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from glight.grading.outcomes import Result, total
from glight.grading.submissions import Submission
from glight.grading.tables import Row

Marks = Mapping[str, Mapping[str, float]]  # by student, then by question


def grades(marks: Marks, full: Result) -> Iterator[Row]:
    yield "student", "score", "max_score", *full.questions
    for student, questions in marks.items():
        yield student, total(questions.values()), full.max_score, *questions.values()


def canvas(
    students: Sequence[Submission], marks: Marks, full: Result, column: str
) -> Iterator[Row]:
    """Canvas finds a student by ID or, failing that, by login or name."""
    yield "Student", "ID", "SIS User ID", "SIS Login ID", "Section", column
    yield "Points Possible", "", "", "", "", full.max_score
    for submission in students:
        name, user = submission.student, submission.canvas_id
        yield name, user, "", "" if user else name, "", total(marks[name].values())


def moodle(students: Sequence[Submission], marks: Marks, full: Result) -> Iterator[Row]:
    """An offline grading worksheet. Moodle insists on the last column, even if it is empty."""
    yield "Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"
    for submission in students:
        name = submission.student
        participant = submission.moodle_id and f"Participant {submission.moodle_id}"
        yield participant, name, total(marks[name].values()), full.max_score, ""
