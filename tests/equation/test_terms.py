import numpy as np
import pytest

import glight
from equation import drawings
from equation.drawings import render
from glight import vertices
from glight.GL import *
from glight.GLUT import *
from glight.visibility import owners

TERMS = "emission", "ambient", "diffuse", "specular"
UNFOGGED = [
    d for d in drawings.FILLED if d not in (drawings.fog_and_near_plane, drawings.viewports)
]


@pytest.mark.parametrize("drawing", UNFOGGED)
def test_the_terms_add_up_to_the_frame(drawing):
    frame = render(drawing, float_color=True)
    sheet, drawn = frame.terms(), owners(frame) >= 0
    total = sum(sheet[term] for term in TERMS)
    np.testing.assert_allclose(total[drawn], frame[drawn], atol=2e-3, rtol=1e-3)
    assert not total[~drawn].any()


def test_each_term_and_light_is_the_one_that_its_label_names():
    def draw():
        glEnable(GL_LIGHTING)
        for light, level in (GL_LIGHT0, 1), (GL_LIGHT5, 0.5):
            glEnable(light)
            for term in GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR:
                glLightfv(light, term, (level, level, level, 1))
        glMaterialfv(GL_FRONT, GL_EMISSION, (0.2, 0.2, 0.2, 1))
        glMaterialfv(GL_FRONT, GL_AMBIENT, (0.4, 0, 0, 1))
        glMaterialfv(GL_FRONT, GL_DIFFUSE, (0, 0.4, 0, 1))
        glMaterialfv(GL_FRONT, GL_SPECULAR, (0, 0, 0.4, 1))
        glRectf(-1, -1, 1, 1)

    sheet = glight.render(draw, (2, 2)).terms()
    assert {label: sheet[label][0, 0].tolist() for label in sheet.labels} == {
        "emission": [51, 51, 51],
        "ambient": [173, 0, 0],
        "diffuse": [0, 153, 0],
        "specular": [0, 0, 153],
        "light 0": [102, 102, 102],
        "light 5": [51, 51, 51],
    }


def seen_from_above():
    glEnable(GL_FOG)
    glFogf(GL_FOG_DENSITY, 0.1)
    glLightf(GL_LIGHT3, GL_SPOT_CUTOFF, 90)
    glLightf(GL_LIGHT3, GL_SPOT_EXPONENT, 20)
    glEnable(GL_COLOR_MATERIAL)
    glColor3f(1, 0.6, 0.8)


def seen_from_behind():
    seen_from_above()
    glColorMaterial(GL_BACK, GL_DIFFUSE)
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1)
    glTranslatef(0, -1, 0)
    glRotatef(180, 1, 0, 0)


@pytest.mark.parametrize("setup", [seen_from_above, seen_from_behind])
def test_a_coarse_floor_lit_per_pixel_is_a_fine_one_lit_per_vertex(setup):
    coarse, fine = (render(lambda n=n: (setup(), drawings.floor(2, n))) for n in (1, 60))
    sheet = coarse.per_pixel()
    assert sheet["per vertex"] is coarse
    assert abs(coarse.astype(int) - fine).max() > 40
    assert np.percentile(abs(sheet["per pixel"].astype(int) - fine), 99.5) <= 2


def test_per_pixel_keeps_multisampled_edges():
    def draw():
        glDisable(GL_LIGHT3)  # which leaves the same colour all over each face
        glutSolidCube(1.3)

    frame = render(draw, samples=4)
    assert abs(frame.per_pixel()[1].astype(int) - frame).max() <= 2


def test_normals_keep_their_length_between_vertices():
    def sphere(slices):
        glScalef(1.2, 1.2, 1.2)  # which dims it, with GL_NORMALIZE off
        glDisable(GL_LIGHT3)
        glutSolidSphere(1, slices, slices)

    coarse, fine = render(lambda: sphere(14)), render(lambda: sphere(200))
    middle = np.s_[14:34, 22:42]
    assert abs(coarse.per_pixel()[1].astype(int) - fine)[middle].max() <= 4


def test_colours_and_materials_of_vertices_are_interpolated():
    def draw():
        glDisable(GL_LIGHT0)
        glDisable(GL_LIGHT3)
        drawings.color_material()
        glDisable(GL_COLOR_MATERIAL)
        drawings.material_per_vertex()

    frame = render(draw, float_color=True)
    np.testing.assert_allclose(frame.per_pixel()[1], frame, atol=1e-3)


def test_per_pixel_leaves_what_it_cannot_light():
    def draw():
        glEnable(GL_BLEND)
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
        glMaterialfv(GL_FRONT, GL_DIFFUSE, (1, 1, 1, 0.5))
        drawings.floor()
        glDisable(GL_LIGHTING)
        drawings.solids()

    for frame in render(draw), render(lambda: None):
        assert (frame.per_pixel()[1] == frame).all()


def test_a_picture_without_a_record_is_refused():
    with pytest.raises(ValueError, match="no record"):
        glight.Frame(np.zeros((2, 2, 3), np.uint8)).terms()


def test_owners_numbers_the_draws():
    def draw():
        glEnable(GL_DEPTH_TEST)
        glEnable(GL_BLEND)
        glBlendFunc(GL_ZERO, GL_ONE)
        for column in range(300):
            glViewport(column, 0, 1, 1)
            glBegin(GL_TRIANGLE_FAN)
            for x, y in (-1, -1), (1, -1), (1, 1), (-1, 1):
                glColor3f(x, y, 1)
                glVertex2f(x, y)
            glEnd()
        glViewport(0, 0, 301, 1)
        glTranslatef(0, 0, 0.5)
        glRectf(-1, -1, 1, 1)

    frame = glight.render(draw, (301, 2))
    assert owners(frame).tolist() == [[-1] * 301, list(range(301))]
    assert owners(frame) is owners(frame)


def test_lit_colors_are_those_that_mesa_draws():
    def draw():
        glRotatef(40, 1, 2, 3)
        glScalef(0.5, 0.25, 0.7)
        glEnable(GL_RESCALE_NORMAL)
        glEnable(GL_COLOR_MATERIAL)
        glMatrixMode(GL_PROJECTION)
        glLoadMatrixd(np.diag([0.0, 0, 0, 1]))
        glViewport(0, 0, 1, 1)
        glDisable(GL_DEPTH_TEST)
        drawings.scatter(GL_POINTS)

    frame = render(draw, (1, 1))
    assert vertices.lit_colors(frame.draws[0])[-1] * 255 == pytest.approx(frame[0, 0], abs=0.6)
