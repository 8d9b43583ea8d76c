"""PyOpenGL programs, unchanged, against photographs of them on real freeglut."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glight
from glight.testing import assert_same_pixels
from pyopengl.make_references import events_of

HERE = Path(__file__).parent


def assert_matches(program, name):
    expected = np.asarray(Image.open(HERE / "references" / f"{name}.png"))
    assert expected.std() > 3
    assert_same_pixels(glight.run(program).send(events_of(program)).frame(), expected)


@pytest.mark.parametrize("program", sorted(HERE.glob("programs/*.py")), ids=lambda path: path.stem)
def test_program(program):
    assert_matches(program, program.stem)


@pytest.mark.parametrize(
    ("heading", "encoding", "newline"),
    [("", "utf-8-sig", "\r\n"), ("# coding: cp1252\n", "cp1252", "\r\n"), ("", "utf-8", "\r")],
)
def test_as_editors_save_it(tmp_path, heading, encoding, newline):
    text = (HERE / "programs" / "accented_text.py").read_text(encoding="utf-8")
    path = tmp_path / "my lab (1).py"
    path.write_text(heading + text, encoding=encoding, newline=newline)
    assert_matches(path, "accented_text")
