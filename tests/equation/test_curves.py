import numpy as np
import pytest

import glight
from glight.equation import attenuation, fog_factor, spot_factor
from glight.GL import *

DISTANCES = 0, 0.5, 1, 10, 100
# The lecture's table, as it rounds it.
TABLE = {
    (1, 0, 0): "1 1 1 1 1",
    (1, 0.1, 0): "1 0.95 0.91 0.50 0.09",
    (1, 0, 0.1): "1 0.98 0.91 0.09 0.001",
    (0.1, 0.1, 0): "10 6.67 5 0.91 0.10",
}


def assert_rounds_to(values, printed):
    for value, text in zip(values, printed.split(), strict=True):
        assert round(float(value), max(2, len(text.partition(".")[2]))) == float(text)


def draw_points(distances):
    """One to a pixel, down the z axis."""
    glMatrixMode(GL_PROJECTION)
    glOrtho(-1, 1, -1, 1, -200, 200)
    for pixel, distance in enumerate(distances):
        glViewport(pixel, 0, 1, 1)
        glBegin(GL_POINTS)
        glVertex3f(0, 0, -distance)
        glEnd()


@pytest.mark.parametrize("factors", TABLE)
def test_the_attenuation_table_by_formula(factors):
    assert_rounds_to(attenuation(DISTANCES, *factors), TABLE[factors])


@pytest.mark.parametrize("factors", TABLE)
def test_the_attenuation_table_by_float_render(factors):
    def draw():
        glEnable(GL_LIGHTING)
        glEnable(GL_LIGHT0)
        glLightfv(GL_LIGHT0, GL_POSITION, (0, 0, 1e-6, 1))  # on a vertex, L would be undefined
        for parameter, value in enumerate(factors, GL_CONSTANT_ATTENUATION):
            glLightf(GL_LIGHT0, parameter, value)
        glMaterialfv(GL_FRONT, GL_AMBIENT, (0, 0, 0, 1))
        glMaterialfv(GL_FRONT, GL_DIFFUSE, (1, 1, 1, 1))
        draw_points(DISTANCES)

    assert_rounds_to(glight.render(draw, (5, 1), float_color=True)[0, :, 0], TABLE[factors])


@pytest.mark.parametrize(
    ("name", "mode"), [("linear", GL_LINEAR), ("exp", GL_EXP), ("EXP2", GL_EXP2)]
)
def test_fog_agrees_with_mesa(name, mode):
    distances = np.linspace(-3, 12, 16)

    def draw():
        glEnable(GL_FOG)
        glFogi(GL_FOG_MODE, mode)
        glFogf(GL_FOG_DENSITY, 0.2)
        glFogf(GL_FOG_START, 2)
        glFogf(GL_FOG_END, 9)
        draw_points(distances)

    drawn = glight.render(draw, (16, 1), float_color=True)[0, :, 0]
    for spelling in name, mode:
        ours = fog_factor(distances, spelling, density=0.2, start=2, end=9)
        assert ours == pytest.approx(drawn, abs=1e-4)


def test_the_spot_factor():
    assert spot_factor([0, 60, -60, 300, 61, 180], 60, 2) == pytest.approx(
        [1, 0.25, 0.25, 0.25, 0, 0]
    )
    assert spot_factor([0, 90, 170], 180, 5).tolist() == [1, 1, 1]
    assert spot_factor([29, 31], 30).tolist() == [1, 0]


def test_arguments_broadcast():
    assert attenuation([[1], [3]], 1, [0, 1]).tolist() == [[1, 0.5], [1, 0.25]]
    assert spot_factor(60, 90, [[0], [1]]) == pytest.approx(np.array([[1], [0.5]]))
    assert fog_factor(1, "linear", end=[2, 4]).tolist() == [0.5, 0.75]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: attenuation(1, 1, -0.5), "linear attenuation is 0 or more, not -0.5"),
        (lambda: attenuation("far"), "must be numbers"),
        (lambda: spot_factor(0, [30, 120]), "half angle .* not 120"),
        (lambda: spot_factor(0, 30, 129), "0 to 128"),
        (lambda: fog_factor(1, "thick"), "'linear', 'exp' or 'exp2', not 'thick'"),
        (lambda: fog_factor(1, "exp", -1), "density is 0 or more"),
        (lambda: fog_factor(1, "linear", start=1, end=1), "differs from its start"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
