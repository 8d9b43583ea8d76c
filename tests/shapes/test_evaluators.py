import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glight
from glight.context import borrowed
from glight.GL import *

LINE = [[0, 0, 0], [2, 4, 6]]
SQUARE = [[[0, 0, 0], [0, 1, 0]], [[1, 0, 0], [1, 1, 0]]]


@pytest.fixture(autouse=True)
def context():
    with borrowed((8, 8)) as context:
        yield context


def last_mesh(context):
    return context.frame().draws[-1].mesh


def de_casteljau(points, t):
    while len(points) > 1:
        points = (1 - t) * points[:-1] + t * points[1:]
    return points[0]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(rows=st.integers(1, 30), columns=st.integers(1, 30), u=st.floats(0, 1), v=st.floats(0, 1))
def test_any_order_follows_de_casteljau(rows, columns, u, v):
    points = np.random.default_rng(rows * columns).normal(size=(rows, columns, 3))

    def draw():
        glMap2d(GL_MAP2_VERTEX_3, 1, 3, 4, 0, points)
        glEnable(GL_MAP2_VERTEX_3)
        glBegin(GL_POINTS)
        glEvalCoord2dv((1 + 2 * u, 4 - 4 * v))
        glEnd()

    (position,) = glight.render(draw, size=(8, 8)).draws[0].mesh.positions
    np.testing.assert_allclose(position[:3], de_casteljau(de_casteljau(points, u), v), atol=1e-4)


def test_a_list_uses_the_maps_in_force_when_it_is_called(context):
    glNewList(1, GL_COMPILE)
    glBegin(GL_POINTS)
    glEvalCoord1f(0.5)
    glEnd()
    glEndList()
    glCallList(1)
    assert context.frame().draws == ()
    glMap1f(GL_MAP1_VERTEX_3, 0, 1, LINE)
    glEnable(GL_MAP1_VERTEX_3)
    glCallList(1)
    assert last_mesh(context).positions.tolist() == [[1, 2, 3, 1]]


def test_an_evaluated_colour_does_not_become_current(context):
    glMap1f(GL_MAP1_VERTEX_3, 0, 1, LINE)
    glMap1f(GL_MAP1_COLOR_4, 0, 1, [[0, 0, 1, 1]])
    glEnable(GL_MAP1_VERTEX_3)
    glEnable(GL_MAP1_COLOR_4)
    glColor3f(1, 0, 0)
    glBegin(GL_LINE_STRIP)
    glVertex2f(0, 0)
    glEvalCoord1f(1)
    glVertex2f(1, 0)
    glEnd()
    assert last_mesh(context).colors[:, :3].tolist() == [[1, 0, 0], [0, 0, 1], [1, 0, 0]]
    assert glGetFloatv(GL_CURRENT_COLOR).tolist() == [1, 0, 0, 1]


def test_maps_read_back_and_start_from_their_defaults(context):
    glMap2f(GL_MAP2_NORMAL, 1, 2, 3, 2, 3, 4, 6, 2, np.arange(12))
    assert glGetMapiv(GL_MAP2_NORMAL, GL_ORDER).tolist() == [2, 2]
    assert glGetMapdv(GL_MAP2_NORMAL, GL_DOMAIN).tolist() == [1, 2, 3, 4]
    assert glGetMapfv(GL_MAP2_NORMAL, GL_COEFF).tolist() == [0, 1, 2, 6, 7, 8, 3, 4, 5, 9, 10, 11]
    context.reset()
    assert glGetMapfv(GL_MAP2_NORMAL, GL_COEFF).tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: glMap1f(GL_MAP1_VERTEX_4, 0, 1, LINE), "has 4 numbers, not 3"),
        (lambda: glMap1f(GL_MAP1_VERTEX_3, 1, 1, LINE), "must differ"),
        (lambda: glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 4, LINE), "reads 12 numbers, but was given 6"),
        (lambda: glMap1f(GL_MAP1_VERTEX_3, 0, 1, np.zeros((31, 3))), "30"),
        (lambda: glMap1f(GL_MAP2_VERTEX_3, 0, 1, LINE), "GL_MAP1_VERTEX_3"),
        (lambda: glMap2f(GL_MAP2_VERTEX_3, 0, 1, 0, 1, LINE), "rows, columns"),
        (lambda: glGetMapfv(GL_LIGHTING, GL_ORDER), "must be a map"),
        (lambda: glEvalMesh2(GL_FILL, -(2**31), 2**31 - 1, 0, 10**6), "the limit"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_patch_can_be_explained():
    def draw():
        glEnable(GL_LIGHTING)
        glEnable(GL_LIGHT0)
        glEnable(GL_AUTO_NORMAL)
        glEnable(GL_MAP2_VERTEX_3)
        glMap2f(GL_MAP2_VERTEX_3, 0, 1, 0, 1, SQUARE)
        glEvalMesh2(GL_FILL, 0, 1, 0, 1)

    # The default material facing the default light: 0.2 × 0.2 + 0.8.
    assert glight.render(draw, size=(8, 8)).explain(6, 1).color == pytest.approx([0.84] * 3)
