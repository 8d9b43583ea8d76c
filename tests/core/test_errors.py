"""Bad input raises at the user's line, says what is allowed, and leaves the context usable."""

import numpy as np
import pytest

import glight
from glight.GL import *
from glight.GLU import *
from glight.GLUT import *

NAN = float("nan")


def assert_still_draws(context):
    glClearColor(0, 0, 1, 1)
    glClear(GL_COLOR_BUFFER_BIT)
    glRectf(0, -1, 1, 1)
    assert context.frame()[4, [0, 7]].tolist() == [[0, 0, 255], [255, 255, 255]]


@pytest.fixture
def context():
    with glight.Context(8, 8) as context:
        yield context
    context.close()


@pytest.mark.parametrize(
    ("call", "allowed"),
    [
        ("glLightf(GL_LIGHT1, GL_SPOT_CUTOFF, 120)", "from 0 to 90, or 180"),
        ("glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 129)", "from 0 to 128"),
        ("glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, -1)", "at least 0"),
        ("glLightf(GL_LIGHT0, GL_DIFFUSE, 1)", "glLightfv"),
        ("glLightfv(GL_FRONT, GL_DIFFUSE, (1, 1, 1, 1))", "GL_LIGHT0 to GL_LIGHT7"),
        ("glLightfv(GL_LIGHT0, GL_EMISSION, (1, 1, 1, 1))", "GL_SPOT_DIRECTION"),
        ("glLightfv(GL_LIGHT0, GL_POSITION, [1, 2])", "3 or 4 numbers"),
        ("glLightfv(GL_LIGHT0, GL_POSITION, [1, 2, 3, 4, 5])", "3 or 4 numbers"),
        ("glLightfv(GL_LIGHT0, GL_POSITION, [nan, 2, 3, 4])", "finite"),
        ("glMaterialf(GL_FRONT, GL_SHININESS, 200)", "from 0 to 128"),
        ("glMaterialfv(GL_FRONT, GL_DIFFUSE, (1, nan, 1))", "finite"),
        ("glFogi(GL_FOG_MODE, GL_FLAT)", "GL_LINEAR, GL_EXP or GL_EXP2"),
        ("glEnable(GL_FLAT)", "GL_LIGHTING"),
        ("glShadeModel(GL_FILL)", "GL_FLAT or GL_SMOOTH"),
        ("glBegin(GL_FILL)", "GL_TRIANGLES"),
        ("glClear(1)", "GL_COLOR_BUFFER_BIT"),
        ("glTranslatef(nan, 0, 0)", "finite"),
        ("glMultMatrixf([1, 2, 3])", "16 numbers"),
        ("glPopMatrix()", "glPushMatrix"),
        ("glFrustum(-1, 1, -1, 1, 0, 5)", "above 0"),
        ("glOrtho(1, 1, 0, 1, 0, 1)", "left must differ"),
        ("gluPerspective(45, 0, 1, 10)", "must not be 0"),
        ("glPointSize(0)", "above 0"),
        ("glViewport(0, 0, -1, 5)", "at least 0"),
        ("glColor3ub(256, 0, 0)", "from 0 to 255"),
        ("glVertex2f(0, 0)", "between glBegin and glEnd"),
        ("glEnd()", "no glBegin"),
        ("glEndList()", "no glNewList"),
        ("glCallList(7)", "no such list"),
    ],
)
def test_refused_call_is_quoted_with_what_is_allowed(context, call, allowed):
    with pytest.raises(glight.GLError, match=allowed) as caught:
        eval(compile(call, "lab.py", "eval"), globals() | {"nan": NAN})
    assert str(caught.value).startswith(call + ": ")
    assert str(caught.traceback[-1].path) == "lab.py"
    assert_still_draws(context)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ("glEnable('GL_LIGHTING')", "must be a number, not str"),
        ("glColor3f(1, None, 0)", "not NoneType"),
        ("glColor3f((1, 0, 0))", "glColor3fv"),
        ("glRotatef(90, 1, 0)", "4 arguments, not 3"),
        ("glMaterialfv(GL_FRONT, GL_DIFFUSE, 'red')", "must be numbers"),
        ("glutSolidSphere(1, 7.5, 8)", "whole number"),
        ("gluSphere(None, 1, 8, 8)", "gluNewQuadric"),
    ],
)
def test_wrong_type(context, call, reason):
    with pytest.raises(TypeError, match=reason):
        eval(call)
    assert_still_draws(context)


def test_call_with_no_context_says_how_to_get_one():
    with pytest.raises(RuntimeError, match=r"glClear\(GL_COLOR_BUFFER_BIT\).*glight\.render"):
        glClear(GL_COLOR_BUFFER_BIT)


def test_matrix_stack_overflows_at_the_specified_depth(context):
    for _ in range(glGetIntegerv(GL_MAX_MODELVIEW_STACK_DEPTH) - 1):
        glPushMatrix()
    with pytest.raises(glight.GLError, match="stack is full") as caught:
        glPushMatrix()
    assert caught.value.err == GL_STACK_OVERFLOW
    assert_still_draws(context)


def test_block_survives_an_illegal_call_inside_it(context):
    glBegin(GL_TRIANGLES)
    glVertex2f(-1, -1)
    with pytest.raises(glight.GLError, match=r"glRotatef.*between glBegin \(line \d+\)"):
        glRotatef(10, 0, 0, 1)
    glVertex2f(3, -1)
    glVertex2f(-1, 3)
    glEnd()
    assert (context.frame() == 255).all()


@pytest.mark.parametrize(
    ("draw", "missing"),
    [(lambda: glBegin(GL_QUADS), "glEnd"), (lambda: glNewList(1, GL_COMPILE), "glEndList")],
)
def test_unfinished_block_or_list_is_named_with_its_line(draw, missing):
    with pytest.raises(glight.GLError, match=rf"test_errors.py:\d+: it has no {missing}$"):
        glight.render(draw)


def test_error_inside_a_list_names_the_line_that_compiled_it(context):
    glNewList(1, GL_COMPILE)
    glPopMatrix()
    glEndList()
    with pytest.raises(glight.GLError, match=r"glCallList\(1\): glPopMatrix at .*test_errors.py"):
        glCallList(1)


def test_index_past_an_array(context):
    glEnableClientState(GL_VERTEX_ARRAY)
    glVertexPointer(3, GL_FLOAT, 0, np.zeros((4, 3)))
    with pytest.raises(glight.GLError, match=r"element 4.*only 4"):
        glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, [0, 1, 4])
    with pytest.raises(glight.GLError, match=r"element 5.*only 4"):
        glDrawArrays(GL_TRIANGLES, 0, 6)
    assert_still_draws(context)


def test_three_numbers_take_one_as_the_fourth(context):
    glLightfv(GL_LIGHT1, GL_POSITION, (1, 2, 3))
    glMaterialfv(GL_BACK, GL_SPECULAR, np.array([0.5, 0.25, 0]))
    assert glGetLightfv(GL_LIGHT1, GL_POSITION).tolist() == [1, 2, 3, 1]
    assert glGetMaterialfv(GL_BACK, GL_SPECULAR).tolist() == [0.5, 0.25, 0, 1]


@pytest.mark.parametrize(
    ("arguments", "error", "reason"),
    [
        ({"size": (0, 5)}, ValueError, "from 1 to 16384"),
        ({"size": (16385, 5)}, ValueError, "from 1 to 16384"),
        ({"size": (10**30, 5)}, ValueError, "from 1 to 16384"),
        ({"size": (16384, 16384)}, ValueError, "limit is 1024 MB"),
        ({"size": 500}, TypeError, "width and height"),
        ({"size": (2.5, 3)}, TypeError, "whole numbers"),
        ({"samples": 2}, ValueError, "0 or 4"),
    ],
)
def test_bad_render_options(arguments, error, reason):
    with pytest.raises(error, match=reason):
        glight.render(lambda: None, **arguments)


def test_argument_that_closes_the_context_while_it_is_read(context):
    class Closing:
        def __float__(self):
            context.close()
            return 1.0

    with pytest.raises(RuntimeError, match="no context"):
        glTranslatef(Closing(), 0, 0)
