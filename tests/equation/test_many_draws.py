"""Records share what their draws have in common, and analyses work on all the draws at once."""

import dataclasses
import pickle

import numpy as np
import pytest

import glight
from glight import storage
from glight._core import Geometry
from glight.draws import edited
from glight.GL import *
from glight.GLU import *
from glight.GLUT import *
from glight.replay import replay
from glight.visibility import owners

SIZE = 96, 96
COLORS = (1, 0, 0, 1), (0, 0.5, 0.25, 1), (0, 0, 0, 1)
PROPERTIES = GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION
VARYING_FACES = GL_FRONT, GL_FRONT_AND_BACK  # Mesa garbles a back colour that varies alone
SWITCHES = GL_LIGHTING, GL_LIGHT0, GL_LIGHT3, GL_COLOR_MATERIAL, GL_CLIP_PLANE0


class Switching:
    """Flat tiles under state that goes to and fro between few values, so that much of it recurs."""

    def __init__(self, seed, count=64):
        self.seed, self.count, self.asked = seed, count, []

    def pick(self, *choices):
        return choices[self.random.integers(len(choices))]

    def set_material(self, faces=VARYING_FACES):
        glMaterialfv(self.pick(*faces), self.pick(*PROPERTIES), self.pick(*COLORS))

    def change(self):
        light = self.pick(GL_LIGHT0, GL_LIGHT3)
        self.pick(
            lambda: self.pick(glEnable, glEnable, glDisable)(self.pick(*SWITCHES)),
            lambda: glColor4fv(self.pick(*COLORS)),
            lambda: glNormal3f(0, *self.pick((0, 1), (0.6, 0.8), (0.6, -0.8))),
            lambda: glLightfv(light, self.pick(*PROPERTIES[:3]), self.pick(*COLORS)),
            lambda: glLightfv(light, GL_POSITION, (0, self.pick(0, 1), self.pick(1, -2), 0)),
            lambda: glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, self.pick(0, 1)),
            lambda: glColorMaterial(self.pick(*VARYING_FACES), self.pick(*PROPERTIES)),
            lambda: glFrontFace(self.pick(GL_CW, GL_CCW)),
            lambda: self.set_material([GL_FRONT, GL_BACK]),
        )()

    def tile(self):
        own = self.pick(*[None] * 3, self.set_material, lambda: glColor4fv(self.pick(*COLORS)))
        glBegin(GL_QUADS)
        if own:
            own()
        for corner in (0, 0), (1, 0), (1, 1), (0, 1):
            glVertex2f(*corner)
        glEnd()

    def __call__(self):
        self.random, self.asked = np.random.default_rng(self.seed), []
        glClear(GL_COLOR_BUFFER_BIT)
        glClipPlane(GL_CLIP_PLANE0, (-1, 0, 0, 0.5))
        glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 3)
        glEnable(GL_LIGHTING)
        glEnable(GL_NORMALIZE)
        for number in range(self.count):
            for _ in range(3):
                self.change()
            self.asked.append(
                (
                    bool(glIsEnabled(GL_LIGHTING)),
                    bool(glIsEnabled(GL_LIGHT3)),
                    tuple(glGetLightfv(GL_LIGHT3, GL_DIFFUSE)),
                    tuple(glGetFloatv(GL_CURRENT_NORMAL)),
                )
            )
            glPushMatrix()
            glScalef(0.25, 0.25, 0.25)
            glTranslatef(number % 8 - 4, number // 8 - 4, 0)
            self.tile()
            glPopMatrix()


SEEDS = pytest.mark.parametrize("seed", range(8))


@SEEDS
def test_each_draw_has_the_state_that_mesa_reported_for_it(seed):
    program = Switching(seed)
    draws = glight.render(program, SIZE).draws
    recorded = [
        (d.settings.lighting, d.lights[3].enabled, d.lights[3].diffuse, d.normal) for d in draws
    ]
    assert recorded == program.asked


@SEEDS
def test_a_record_gives_its_picture_again_however_it_has_travelled(seed):
    frame = glight.render(Switching(seed), SIZE)
    for copy in frame, storage.loads(storage.dumps(frame)), pickle.loads(pickle.dumps(frame)):
        np.testing.assert_array_equal(replay(copy.record, SIZE), frame)


@SEEDS
def test_flat_tiles_under_distant_lights_look_the_same_lit_per_pixel(seed):
    frame = glight.render(Switching(seed), SIZE)
    np.testing.assert_allclose(frame.per_pixel()[1].astype(int), frame, atol=1)


@SEEDS
@pytest.mark.parametrize("count", [2, 64], ids=["most terms absent", "many"])
def test_the_terms_add_up_whichever_are_absent(seed, count):
    frame = glight.render(Switching(seed, count), SIZE, float_color=True)
    sheet = frame.terms()
    np.testing.assert_allclose(sum(list(sheet)[:4]), frame, atol=1e-4)


def test_a_black_term_still_has_its_draws_and_pixels_of_its_own():
    def draw():
        glEnable(GL_LIGHTING)
        glEnable(GL_LIGHT0)
        glRectf(-1, -1, 1, 1)

    sheet = glight.render(draw, (4, 4)).terms()
    assert not sheet["emission"].explain(1, 1).color.any()
    assert (owners(sheet["emission"]) == 0).all()
    assert not np.shares_memory(sheet["diffuse"], sheet["light 0"])


def test_an_infinite_colour_adds_nothing_to_the_other_terms():
    def draw():
        glEnable(GL_LIGHTING)
        glRectf(-1, -1, 0, 1)
        glDisable(GL_LIGHTING)
        glBegin(GL_TRIANGLES)
        for x, y in (0, -1), (1, -1), (1, 1):
            glColor3f(np.inf, y, 0)
            glVertex2f(x, y)
        glEnd()

    assert not glight.render(draw, (16, 16)).terms()["ambient"][:, 8:].any()


def test_a_state_that_is_set_again_is_shared():
    def draw():
        for number in range(6):
            (glEnable if number % 2 else glDisable)(GL_FOG)
            glLightfv(GL_LIGHT0, GL_AMBIENT, COLORS[number % 3])
            glMaterialfv(GL_FRONT, GL_DIFFUSE, COLORS[0])
            glutSolidCube(1)

    draws = glight.render(draw, (4, 4)).draws
    counts = [
        len({id(getattr(d, name)) for d in draws}) for name in ("settings", "lights", "front")
    ]
    assert counts == [2, 3, 1]


def test_a_light_of_its_own_for_each_draw_is_compared_draw_by_draw():
    def crowd(odd):
        glEnable(GL_LIGHTING)
        glEnable(GL_LIGHT0)
        for number in range(100):
            glLightfv(GL_LIGHT0, GL_DIFFUSE, (number / 100, 1 - (number == odd), 1, 1))
            x, y = number % 10 / 5 - 1, number // 10 / 5 - 1
            glRectf(x, y, x + 0.2, y + 0.2)

    actual, expected = (glight.render(lambda odd=odd: crowd(odd), (200, 200)) for odd in (57, None))
    findings = glight.compare(actual, expected).findings
    assert findings.ids == ["light-diffuse"]
    assert "(0.57, 0, 1)" in findings[0].message


def test_edited_is_like_replace():
    draw = glight.render(lambda: glutSolidCube(1), (4, 4)).draws[0]
    ours, theirs = (edit(draw, color=COLORS[0]) for edit in (edited, dataclasses.replace))
    assert all(getattr(ours, f.name) is getattr(theirs, f.name) for f in dataclasses.fields(draw))
    assert draw.color == (1, 1, 1, 1)
    with pytest.raises(AttributeError):
        edited(draw, colour=COLORS[0])
    with pytest.raises(TypeError):
        edited(draw.call, name="glEnd")


def test_gather_leaves_what_a_mesh_lacks():
    plain = Geometry({"position": np.identity(3)}, [(GL_TRIANGLES, 0, 3)])
    colored = Geometry({"position": np.identity(3), "color": [[1], [2], [3]]}, plain.parts)
    corners, out = np.array([[2, 0, 9]] * 3, np.uint32), np.full((3, 3, 1), -1, np.float32)
    Geometry.gather([plain, colored], "color", np.array([1, 0, -1], np.intp), corners, out)
    assert out[..., 0].tolist() == [[3, 1, -1], [-1] * 3, [-1] * 3]
    assert plain.has_shape_of(colored)
    with pytest.raises(ValueError, match="no such attribute or mesh"):
        Geometry.gather([plain], "color", np.array([1, 0, 0], np.intp), corners, out)
