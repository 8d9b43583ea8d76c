import json
import subprocess
import sys
import zipfile

import nbformat
import pytest

from glight.grading import GradingError
from grading import support
from grading.support import ANSWERS, CELLS, FALLOFF, GIVEN, read_table

RIGHT, PART, BLANK = (nbformat.writes(support.notebook(c)) for c in (ANSWERS, [FALLOFF], [GIVEN]))


def archive(path, files):
    with zipfile.ZipFile(path, "w") as file:
        for name, text in files.items():
            file.writestr(name, text)
    return path


def test_canvas(run, tmp_path):
    files = {
        "studenta_101_9001_lab_1_2_final.ipynb": RIGHT,
        "studenta_101_9002_lab.ipynb": BLANK,
        "studenta_101_9003_picture.png": "",
        "studentb_LATE_102_9004_Copy of lab (1).ipynb": PART,
        "studentb_103_9005_lab.ipynb": RIGHT,
        "studentc_104_text.html": "<p>my link</p>",
        "__MACOSX/._studenta_101_9001_lab.ipynb": "",
    }
    grades = run(archive(tmp_path / "submissions.zip", files), canvas="Lab 1 (77)")
    assert read_table(tmp_path / "out" / "canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (77)"],
        ["Points Possible", "", "", "", "", "7"],
        ["studenta", "101", "", "", "", "7"],
        ["studentb (102)", "102", "", "", "", "4"],
        ["studentb (103)", "103", "", "", "", "7"],
        ["studentc", "104", "", "", "", "0"],
    ]
    assert "not a notebook" in grades.remarks["studentc"]
    assert "Of 2 notebooks" in grades.remarks["studenta"]


def test_moodle(run, tmp_path):
    files = {
        "Student Ä_11_assignsubmission_file_/lab.ipynb": RIGHT,
        "Student B_12_assignsubmission_file/work/lab.ipynb": PART,
        "Student B_12_assignsubmission_onlinetext/onlinetext.html": "",
        "Student C_13_assignsubmission_file_lab_1_2_x.ipynb": BLANK,
    }
    run(archive(tmp_path / "course.zip", files), moodle=True)
    assert read_table(tmp_path / "out" / "moodle.csv") == [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        ["Participant 12", "Student B", "4", "7", ""],
        ["Participant 13", "Student C", "0", "7", ""],
        ["Participant 11", "Student Ä", "7", "7", ""],
    ]


def test_a_plain_zip_is_never_unpacked(run, tmp_path):
    files = {"lab/student-001.ipynb": RIGHT, "../student-002.ipynb": PART, "lab_1_2_x.ipynb": BLANK}
    grades = run(archive(tmp_path / "all.zip", files))
    assert grades.scores == {"student-001": 7, "student-002": 4, "lab_1_2_x": 0}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all.zip", "lab.ipynb", "out"]


def test_names_that_only_resemble_canvas_stay_apart(run, tmp_path):
    files = {"cs_2030_1_a.ipynb": RIGHT, "cs_2030_1_b.ipynb": PART}
    assert run(archive(tmp_path / "all.zip", files)).scores == {"cs_2030_1_a": 7, "cs_2030_1_b": 4}


def test_gradescope(run, tmp_path):
    support.write(tmp_path / "in" / "student-001.ipynb", [FALLOFF.replace("d * d", "d * abs(d)")])
    run(gradescope=True)
    home = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "out" / "autograder.zip") as file:
        assert {"setup.sh", "run_autograder", "glight/setup.py"} <= set(file.namelist())
        assert not any(b"secret_divisor" in file.read(name) for name in file.namelist())
        assert not any(name.endswith(".ipynb") for name in file.namelist())
        file.extractall(home / "source")
    (tmp_path / "in").rename(home / "submission")
    script = (home / "source" / "run_autograder").read_text()
    script = script.replace("/opt/glight/bin/python", sys.executable).replace(
        "/autograder", str(home)
    )
    (home / "results").mkdir()
    subprocess.run(["bash", "-c", script], check=True)

    results = json.loads((home / "results" / "results.json").read_text())
    assert results == json.loads((tmp_path / "out/gradescope/student-001/results.json").read_text())
    assert results["score"] == 3
    assert [
        (test["score"], test["max_score"], test["visibility"]) for test in results["tests"]
    ] == [
        (2, 2, "visible"),
        (1, 2, "after_published"),
        (0, 2, "visible"),
        (0, 1, "after_published"),
    ]


@pytest.fixture
def manual(lab, run, tmp_path):
    support.write(lab, [*CELLS[:4], 'question("essay", Check("Clear", 5, manual=True))'])
    for student in ("student-001", "=2"):
        support.write(tmp_path / "in" / f"{student}.ipynb", [FALLOFF, "# My <answer>"])
    assert run().awaiting == 2
    return tmp_path / "out" / "manual.csv"


def test_manual_marks_are_added_and_kept(manual, run, tmp_path):
    assert read_table(manual) == [["student", "essay: Clear"], ["'=2", ""], ["student-001", ""]]
    assert "My &lt;answer&gt;" in (tmp_path / "out/feedback/student-001.html").read_text()
    manual.write_text(
        "Marks\r\n\r\nnote;Student;essay: Clear\r\ngood; student-001 ;4,5\r\n;'=2;0\r\n;;\r\n"
    )
    support.write(tmp_path / "in" / "student-003.ipynb", [FALLOFF])
    for _ in range(2):
        grades = run()
        assert grades.scores == {"=2": 4, "student-001": 8.5, "student-003": 4}
        assert (grades.awaiting, grades.max_score) == (1, 9)
    assert read_table(manual)[1:] == [
        ["good", "student-001", "4,5"],
        ["", "'=2", "0"],
        ["", "student-003", ""],
    ]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("student-001,6", "'6' is not a mark from 0 to 5"),
        ("student-001,4,5", "longer than the header"),
        ("student-1,3", "not among the submissions"),
        ("student-001,3\nstudent-001,4", "two rows"),
    ],
)
def test_a_doubtful_manual_mark_stops_the_run(manual, run, rows, complaint):
    manual.write_text(f"student,essay: Clear\n{rows}\n")
    with pytest.raises(GradingError, match=complaint):
        run()
    assert rows in manual.read_text()
