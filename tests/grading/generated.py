"""Made-up classes, whose marks are known from how each answer was made."""

import json
import random
from typing import NamedTuple

from glight.grading.notebooks import HIDDEN, Cell, strip


class Answer(NamedTuple):
    """An edit of the solution, and the marks that it gets where those are not full."""

    old: str
    new: str
    marks: dict


def hand_in(folder, instructor, answers, size, seed=0):
    """Writes `size` notebooks and returns their marks that are not full. The answers take turns."""
    chance = random.Random(seed)
    stored = json.loads(instructor.read_text())["cells"]
    solution = [
        strip(Cell("", c["cell_type"] == "code", "".join(c["source"])), HIDDEN) for c in stored
    ]
    folder.mkdir(parents=True, exist_ok=True)
    expected = {}
    for number in range(size):
        answer = answers[number % len(answers)]
        assert any(answer.old in cell.source for cell in solution), answer.old
        cells = [c._replace(source=c.source.replace(answer.old, answer.new)) for c in solution]
        cells.append(Cell("", True, f"student = {number}"))
        chance.choice(HABITS)(cells, chance)
        student = f"student-{number:03}"
        (folder / f"{student}.ipynb").write_text(as_colab_saves(cells))
        expected[student] = answer.marks
    return expected


def as_colab_saves(cells):
    stored = [
        {"cell_type": "code" if cell.is_code else "markdown", "source": cell.source, "metadata": {}}
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": stored})


def _extra(source):
    return lambda cells, chance: cells.insert(chance.randrange(len(cells)), Cell("", True, source))


def _delete_text(cells, chance):
    cells[:] = [cell for cell in cells if cell.is_code]


def _delete_checks(cells, chance):
    cells[:] = [cell for cell in cells if "question(" not in cell.source]


# None of these may change a mark.
HABITS = [
    lambda cells, chance: None,
    lambda cells, chance: chance.shuffle(cells),
    _delete_text,
    _delete_checks,
    _extra("%pip install glight\n!ls\n%matplotlib inline\n%load_ext glight"),
    _extra("from google.colab import drive\ndrive.mount('/content/drive')"),
    _extra("import sys\nprint('trying', file=sys.stderr)\n1 / 0"),
    _extra("name = input('Your name? ')"),
    _extra("this isn't Python"),
]

SOLAR_SYSTEM = [
    Answer("", "", {}),
    Answer("    ball(1.2)", "    gluSphere(gluNewQuadric(), 1.2, 40, 40)", {}),
    Answer(
        "    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, DUST)\n    ball(0.35, moon_at(day))",
        "    glEnable(GL_COLOR_MATERIAL)\n    glColor4fv(DUST)\n    ball(0.35, moon_at(day))\n"
        "    glDisable(GL_COLOR_MATERIAL)",
        {},
    ),
    Answer("from glight.GL", "%load_ext glight\nfrom OpenGL.GL", {}),
    Answer("    glMaterialfv(GL_FRONT, GL_EMISSION, BLACK)\n", "", {"sun": 2, "orrery": 0}),
    Answer(
        "GL_POSITION, (0, 0, 0, 1)", "GL_POSITION, (0, 0, 1, 0)", {"sunlight": 0, "orrery": 0.5}
    ),
    Answer("GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE", "GL_LIGHT_MODEL_TWO_SIDE, GL_FALSE", {"cores": 0}),
    Answer("GL_AMBIENT_AND_DIFFUSE, core", "GL_AMBIENT_AND_DIFFUSE, MOLTEN", {"cores": 1}),
    Answer("shining = not shining", "shining = False", {"orrery": 1.5}),
    Answer("glutMainLoop()\n", "glutMainLoop()\nimport glight\nglight.run(main).key('l')\n", {}),
    Answer("    ball(1.2)", "    pass", {"sun": 0, "orrery": 0}),
    Answer("def two_materials(surface, core):", "def two_materials(surface, core)", {"cores": 0}),
]
