"""Pixel storage and accumulation, against the formulas in the specification."""

import numpy as np
import pytest

import glight
from glight.context import borrowed
from glight.GL import *
from opengl.cases import noise


@pytest.mark.parametrize("seed", range(40))
def test_any_storage_settings(context, seed):
    random = np.random.default_rng(seed)
    width, height, skip_rows, skip_pixels, extra = random.integers([1, 1, 0, 0, 0], 6)
    alignment, swap = 2 ** random.integers(4), random.integers(2)
    length = width + skip_pixels + extra
    row = -(-length * 6 // alignment) * alignment
    places = (skip_rows + np.arange(height))[:, None] * row + skip_pixels * 6 + np.arange(width * 6)
    memory = random.integers(1, 256, places.max() + 1, np.uint8)
    for way in "UNPACK", "PACK":
        names = "ALIGNMENT", "SWAP_BYTES", "ROW_LENGTH", "SKIP_ROWS", "SKIP_PIXELS"
        for name, value in zip(
            names, (alignment, swap, length, skip_rows, skip_pixels), strict=True
        ):
            glPixelStorei(globals()[f"GL_{way}_{name}"], value)
    pixels = GL_RGB, GL_UNSIGNED_SHORT
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16, width, height, 0, *pixels, memory.tobytes())

    expected = memory[places].view(">u2" if swap else "<u2")
    assert np.array_equal(glGetTexImage(GL_TEXTURE_2D, 0, *pixels).ravel(), expected.ravel())
    packed, untouched = bytearray(len(memory)), np.zeros_like(memory)
    untouched[places] = memory[places]
    glGetTexImage(GL_TEXTURE_2D, 0, *pixels, packed)
    assert packed == untouched.tobytes()


def test_storage_settings_do_not_reach_the_frame(context):
    glDrawPixels(16, 12, GL_RGB, GL_UNSIGNED_BYTE, noise(12, 16, 3))
    glPixelStorei(GL_PACK_ROW_LENGTH, 10000)
    glPixelStorei(GL_PACK_SKIP_ROWS, 10000)
    assert np.array_equal(context.frame()[::-1], noise(12, 16, 3))


def test_stipple_comes_back(context):
    glPolygonStipple(noise(128))
    assert np.array_equal(glGetPolygonStipple(), noise(128))
    glPixelStorei(GL_PACK_LSB_FIRST, True)
    mirrored = np.packbits(np.unpackbits(noise(128)), bitorder="little")
    assert np.array_equal(glGetPolygonStipple(), mirrored)


def test_pixel_maps_come_back(context):
    glPixelMapfv(GL_PIXEL_MAP_A_TO_A, 3, [0, 0.2, 1])
    glPixelMapuiv(GL_PIXEL_MAP_I_TO_I, 2, [5, 7])
    assert glGetPixelMapusv(GL_PIXEL_MAP_A_TO_A).tolist() == [0, 13107, 65535]
    assert glGetPixelMapfv(GL_PIXEL_MAP_I_TO_I).tolist() == [5, 7]


OPTIONS = [{}, {"alpha": True}, {"samples": 4}, {"float_color": True}]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_accumulation(options):
    picture = noise(12, 16, 3)

    def draw():
        glClearAccum(0.1, 0, 0.2, 0)
        glClear(GL_ACCUM_BUFFER_BIT)
        glDrawPixels(16, 12, GL_RGB, GL_UNSIGNED_BYTE, picture)
        glAccum(GL_ACCUM, 0.5)
        glEnable(GL_SCISSOR_TEST)
        glScissor(4, 2, 5, 3)
        glAccum(GL_LOAD, 0.4)
        glAccum(GL_ADD, 0.1)
        glScissor(-3, 1, 16, 40)
        glAccum(GL_MULT, 0.8)
        for switch in GL_BLEND, GL_FOG, GL_DEPTH_TEST:
            glEnable(switch)
        glBlendFunc(GL_ZERO, GL_ZERO)
        glDepthFunc(GL_NEVER)
        glPixelTransferf(GL_RED_SCALE, 0)
        glColorMask(True, False, True, True)
        glAccum(GL_RETURN, 1.2)
        assert glIsEnabled(GL_BLEND)

    expected = picture / 255
    sums = expected * 0.5 + (0.1, 0, 0.2)
    sums[2:5, 4:9] = expected[2:5, 4:9] * 0.4 + 0.1
    expected[1:, :13, ::2] = sums[1:, :13, ::2] * 0.8 * 1.2
    frame = glight.render(draw, (16, 12), **options)[::-1, :, :3]
    assert np.abs(frame / (1 if "float_color" in options else 255) - expected).max() < 1 / 255


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_reading_and_copying_any_kind_of_picture(options):
    with borrowed((4, 2), **options):
        glEnable(GL_DEPTH_TEST)
        glColor3f(1, 0, 1)
        glRectf(-1, -1, -0.5, 1)
        assert glReadPixelsf(0, 0, 1, 1, GL_DEPTH_COMPONENT) == pytest.approx(0.5)
        glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, 2, 1, 0)
        assert glGetTexImageub(GL_TEXTURE_2D, 0, GL_RGB) == b"\xff\0\xff\0\0\0"
        glWindowPos2i(2, 0)
        glCopyPixels(0, 0, 1, 1, GL_COLOR)
        assert glReadPixelsub(0, 0, 4, 1, GL_RED) == b"\xff\0\xff\0"


@pytest.mark.parametrize("seed", range(8))
def test_a_bitmap_anywhere_reaches_the_frame(seed):
    x, y, *origin = np.random.default_rng(seed).uniform([-10, -10, -20, -20], [90, 70, 20, 20])
    with borrowed((100, 80)) as context:
        glWindowPos2f(x, y)
        glBitmap(32, 25, *origin, 0, 0, b"\xff" * 100)
        assert context.frame()[::-1].tobytes() == glReadPixelsub(0, 0, 100, 80, GL_RGB)


def test_accumulation_follows_the_size_of_each_render():
    def draw():
        glClearAccum(0, 1, 0, 0)
        glClear(GL_COLOR_BUFFER_BIT | GL_ACCUM_BUFFER_BIT)
        glAccum(GL_RETURN, 1)

    for size in (3, 5), (40, 30), (7, 2):
        assert (glight.render(draw, size) == (0, 255, 0)).all()
