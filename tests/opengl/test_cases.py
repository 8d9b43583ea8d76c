"""Each case against real PyOpenGL in a freeglut window, and the state that it leaves behind."""

import json
from functools import cache

import numpy as np
import pytest
from PIL import Image

import glight
from glight import GL
from glight.context import borrowed
from glight.GL import *
from opengl.cases import CASES, SIZE, quad
from opengl.make_references import HERE, plain

VALUES = json.loads((HERE / "references.json").read_text())
STRIP = np.asarray(Image.open(HERE / "references.png"))
PICTURES = dict(zip(VALUES, np.hsplit(STRIP, len(VALUES)), strict=True))


def assert_close(actual, expected, levels):
    if isinstance(expected, dict):
        assert isinstance(actual, dict) and actual.keys() == expected.keys()
        actual, expected = list(actual.values()), list(expected.values())
    if isinstance(expected, list):
        assert isinstance(actual, list) and len(actual) == len(expected)
        for pair in zip(actual, expected, strict=True):
            assert_close(*pair, levels)
    else:
        assert actual == pytest.approx(expected, abs=(levels + 0.5) / 255)


@pytest.mark.parametrize("name", CASES)
def test_as_pyopengl(name):
    returned = []
    frame = glight.render(lambda: returned.append(CASES[name]()), SIZE)
    assert np.abs(frame.astype(int) - PICTURES[name]).max() <= 2
    levels = 2 if name == "mipmaps_by_mesa" else 1  # Mesa's versions round each level differently
    assert_close(plain(returned[0]), VALUES[name], levels)


def answers(call, *args, names):
    found = {}
    for name in names:
        try:
            found[name] = np.ravel(call(*args, name)).tolist()
        except glight.GLError:
            continue
    return found


@cache
def questions():
    """Every query that a new context answers, with each constant that it answers for."""
    constants = {value for name, value in vars(GL).items() if name.startswith("GL_")}
    calls = [
        (glGetDoublev,),
        (glGetTexEnvfv, GL_TEXTURE_ENV),
        (glGetTexEnvfv, GL_POINT_SPRITE),
        (glGetTexGenfv, GL_S),
        (glGetTexGenfv, GL_T),
        (glGetLightfv, GL_LIGHT2),
        (glGetQueryiv, GL_SAMPLES_PASSED),
        (glGetPixelMapfv,),
        *((glGetTexParameterfv, target) for target in (GL_TEXTURE_1D, GL_TEXTURE_2D)),
    ]
    with glight.Context(*SIZE):
        asked = {call: list(answers(*call, names=constants)) for call in calls}
    for target in GL_TEXTURE_1D, GL_TEXTURE_2D, GL_PROXY_TEXTURE_2D:
        asked |= {(glGetTexLevelParameteriv, target, n): [GL_TEXTURE_WIDTH] for n in (0, 1)}
    return asked


def whole_state():
    state = {"stipple": glGetPolygonStipple().tolist()}
    for unit in None, GL_TEXTURE1, GL_TEXTURE0:
        if unit:
            glActiveTexture(unit)
        for call, names in questions().items():
            state |= {(unit, call, k): v for k, v in answers(*call, names=names).items()}
    state["names"] = glGenTextures(1), glGenBuffers(1), int(glGenQueries(1)[0])
    glEnable(GL_TEXTURE_2D)
    quad()
    glAccum(GL_ACCUM, 0.5)
    glAccum(GL_RETURN, 1)
    state["pixels"] = glReadPixels(0, 0, *SIZE, GL_RGB, GL_UNSIGNED_BYTE)
    return state


@cache
def default_state():
    with glight.Context(*SIZE):
        return whole_state()


def assert_next_render_is_fresh(draw):
    states = []
    glight.render(draw, SIZE)
    glight.render(lambda: states.append(whole_state()), SIZE)
    assert not [key for key, value in states[0].items() if value != default_state()[key]]


@pytest.mark.parametrize("name", CASES)
def test_next_render_starts_from_default_state(name):
    assert_next_render_is_fresh(CASES[name])


def test_next_render_has_every_switch_back():
    with glight.Context(*SIZE):
        switches = answers(glIsEnabled, names=questions()[(glGetDoublev,)])
    assert len(switches) > 70
    for name, (was_on,) in switches.items():
        glight.render(lambda: (glDisable if was_on else glEnable)(name), (1, 1))  # noqa: B023
        with borrowed((1, 1)):
            assert glIsEnabled(name) == was_on, name
