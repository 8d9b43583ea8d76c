from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from glight.grading import grade
from grading import support


@pytest.fixture(scope="session")
def executor():
    """One thread keeps one template process for all the tests."""
    with ThreadPoolExecutor(1) as executor:
        yield executor


@pytest.fixture
def lab(tmp_path):
    return support.write(tmp_path / "lab.ipynb", support.CELLS)


@pytest.fixture
def run(lab, tmp_path, executor):
    """Grades what has been put in `in`, or else in the given place."""

    def run(submissions=tmp_path / "in", **options):
        options = {"executor": executor, "limits": support.LIMITS, **options}
        return grade(lab, submissions, tmp_path / "out", **options)

    return run


@pytest.fixture
def hand_in(run, tmp_path):
    """Grades one notebook, and gives its marks and its feedback."""
    numbers = count()

    def hand_in(*cells, **options):
        path = support.write(tmp_path / f"in-{next(numbers)}" / "student-001.ipynb", cells)
        marks = run(path.parent, **options).marks["student-001"]
        return marks, (tmp_path / "out" / "feedback" / "student-001.html").read_text()

    return hand_in
