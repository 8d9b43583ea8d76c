"""A small assignment, and ways to hand it in."""

import csv
from pathlib import Path

import nbformat
from nbformat import v4

from glight.grading import Limits

EXAMPLES = Path(__file__).parents[2] / "notebooks" / "assignments"
LIMITS = Limits(seconds=3, megabytes=200)

GIVEN = """\
import numpy as np
from glight.GL import *
from glight.GLUT import *
from glight.grading import Check, Picture, Value, question

def begin():
    for feature in (GL_LIGHTING, GL_LIGHT0, GL_DEPTH_TEST):
        glEnable(feature)
    glMatrixMode(GL_PROJECTION)
    glOrtho(-1.5, 1.5, -1.5, 1.5, -2, 2)
    glMatrixMode(GL_MODELVIEW)
"""
FALLOFF = """\
def falloff(d):
    ### BEGIN SOLUTION
    secret_divisor = 1 + d * d
    return 1 / secret_divisor
    ### END SOLUTION
"""
FALLOFF_CHECKS = """\
question(
    "falloff",
    Check("Near", 2, Value("falloff(0)"), Value("falloff(1)")),
    ### BEGIN HIDDEN TESTS
    Check("Far away", 2, [Value(f"falloff({d})") for d in (-3, 7.25)]),
    ### END HIDDEN TESTS
)
"""
BALL = """\
def ball(color):
    ### BEGIN SOLUTION
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, color)
    glutSolidSphere(1, 24, 16)
    ### END SOLUTION
"""
BALL_CHECKS = """\
question(
    "ball",
    Check("Red", 2, Picture("begin(); ball((1, 0, 0, 1))", size=(64, 64))),
    ### BEGIN HIDDEN TESTS
    Check("Teal", 1, Picture("begin(); ball((0, 0.625, 0.625, 1))", size=(64, 64))),
    ### END HIDDEN TESTS
)
"""
CELLS = ["# Lab one", GIVEN, FALLOFF, FALLOFF_CHECKS, BALL, BALL_CHECKS]
ANSWERS = [GIVEN, FALLOFF, BALL]
FULL = {"falloff": 4, "ball": 3}
HIDDEN_VALUE = 1 / (1 + 7.25**2)


def notebook(cells):
    """A cell that begins with "# " and a capital is text."""
    is_text = [cell.startswith("# ") and cell[2].isupper() for cell in cells]
    return v4.new_notebook(
        cells=[
            (v4.new_markdown_cell if text else v4.new_code_cell)(cell)
            for cell, text in zip(cells, is_text, strict=True)
        ]
    )


def write(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook(cells), path)
    return path


def read_table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))
