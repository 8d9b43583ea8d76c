"""Materials follow the specification through any order of calls, however they are drawn."""

import os

import numpy as np
import pytest

import glight
from glight.GL import *
from glight.GLUT import *

PROPERTIES = GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION
MODES = {name: [name] for name in PROPERTIES} | {GL_AMBIENT_AND_DIFFUSE: [GL_AMBIENT, GL_DIFFUSE]}
FACES = GL_FRONT, GL_BACK, GL_FRONT_AND_BACK
COLUMNS = 12


class Model:
    """Makes random calls, and keeps the front material that the specification gives after them."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.material = dict(zip(PROPERTIES, np.outer([0.2, 0.8, 0, 0], [1, 1, 1]), strict=True))
        self.color, self.is_on = np.ones(3), False
        self.chosen = MODES[GL_AMBIENT_AND_DIFFUSE]
        self.expected = []

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def set_color(self):
        self.color = self.random.random(3) / 4
        glColor3fv(self.color)

    def set_material(self):
        face, mode, value = self.pick(FACES), self.pick([*MODES]), self.random.random(3) / 4
        glMaterialfv(face, mode, value)
        self.material |= dict.fromkeys(MODES[mode] if face != GL_BACK else [], value)

    def choose(self):
        face, mode = self.pick(FACES), self.pick([*MODES])
        glColorMaterial(face, mode)
        self.chosen = MODES[mode] if face != GL_BACK else []

    def switch(self):
        self.is_on = not self.is_on
        (glEnable if self.is_on else glDisable)(GL_COLOR_MATERIAL)

    def clear_depth(self):
        glClear(GL_DEPTH_BUFFER_BIT)

    def track(self):
        self.material |= dict.fromkeys(self.chosen if self.is_on else [], self.color)

    def colored_square(self):
        glBegin(GL_QUADS)
        self.set_color()
        for corner in (-1, -1), (1, -1), (1, 1), (-1, 1):
            glVertex2fv(corner)
        glEnd()

    def draw(self):
        glEnable(GL_LIGHTING)
        glEnable(GL_LIGHT0)  # head on, so that its diffuse and specular factors are 1
        glEnable(GL_CULL_FACE)
        direct_from = self.random.integers(3 * COLUMNS)
        for column in range(COLUMNS):
            for _ in range(self.random.integers(6)):
                self.pick(
                    [self.set_color, self.set_material, self.choose, self.switch, self.clear_depth]
                )()
                self.track()
            if column == direct_from:
                glLineStipple(1, 0xFFFF)  # not recorded, so drawing can wait no longer
            glViewport(4 * column, 0, 4, 4)
            shapes = self.colored_square, lambda: glRectf(-1, -1, 1, 1), lambda: glutSolidCube(1.9)
            self.pick(shapes)()
            self.track()
            self.expected.append(np.dot([0.2, 1, 1, 1], [self.material[p] for p in PROPERTIES]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("GLIGHT_SEEDS", "60"))))
def test_random_calls_leave_the_specified_material(seed):
    model = Model(seed)
    frame = glight.render(model.draw, (4 * COLUMNS, 4))
    np.testing.assert_allclose(frame[2, 2::4], 255 * np.clip(model.expected, 0, 1), atol=1)


def test_a_back_material_alone_may_track_the_colour():
    color = np.array([0.2, 0.4, 0.6])

    def draw():
        glEnable(GL_LIGHTING)
        glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, True)
        glMaterialfv(GL_BACK, GL_EMISSION, color)
        glColorMaterial(GL_BACK, GL_AMBIENT)
        glEnable(GL_COLOR_MATERIAL)
        glColor3fv(color)
        glRectf(1, -1, -1, 1)

    emission_and_ambient = 255 * (color + 0.2 * color)
    np.testing.assert_allclose(glight.render(draw, (8, 8))[4, 4], emission_and_ambient, atol=1)


def test_each_small_face_has_its_own_back_material():
    colors = np.random.default_rng(0).random((4, 3))

    def draw():
        glEnable(GL_LIGHTING)
        glEnable(GL_LIGHT0)
        glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, True)
        glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (0, 0, 0, 1))
        glNormal3f(0, 0, -1)
        for left, color in zip(np.arange(-1, 1, 0.5), colors, strict=True):
            glMaterialfv(GL_BACK, GL_DIFFUSE, color)
            glRectf(left + 0.5, -1, left, 1)

    np.testing.assert_allclose(glight.render(draw, (8, 8))[4, ::2], 255 * colors, atol=1)


def test_popping_restores_what_changed_under_an_inner_push():
    def draw():
        glEnable(GL_LIGHTING)
        glEnable(GL_COLOR_MATERIAL)
        glPushAttrib(GL_CURRENT_BIT | GL_ENABLE_BIT)
        glPushAttrib(GL_LINE_BIT)
        glColor3f(1, 0, 0)
        glEnable(GL_LIGHT0)
        glPopAttrib()
        glPopAttrib()
        glutSolidCube(1)

    white_under_global_ambient = [0.2 * 255] * 3
    np.testing.assert_allclose(
        glight.render(draw, (8, 8))[4, 4], white_under_global_ambient, atol=1
    )


def test_shininess_0_gives_a_full_highlight_beside_a_face_that_is_shinier():
    def draw():
        glEnable(GL_LIGHTING)
        glEnable(GL_LIGHT0)
        glLightfv(GL_LIGHT0, GL_POSITION, (1, 0, 0, 0))
        glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, (0, 0, 0, 1))
        glMaterialfv(GL_FRONT, GL_SPECULAR, (0.4, 0.4, 0.4, 1))
        glNormal3f(0.6, 0, -0.8)  # towards the light, but away from the half vector
        for left, shininess in (-1, 20), (0, 0):
            glMaterialf(GL_FRONT, GL_SHININESS, shininess)
            glRectf(left, -1, left + 1, 1)

    assert glight.render(draw, (2, 2))[0, :, 0].tolist() == [0, 102]  # 0 to the power 0 is 1
