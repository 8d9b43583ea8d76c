import ctypes
import pickle

import pytest

import glight
from glight.context import borrowed
from glight.GL import *
from glight.GLUT import *

SAMPLE = b"The quick-brown fox, 42 lights!\nshort"


# Measured from freeglut 3.4.
@pytest.mark.parametrize(
    ("font", "length", "height"),
    [
        (GLUT_BITMAP_8_BY_13, 248, 14),
        (GLUT_BITMAP_9_BY_15, 279, 16),
        (GLUT_BITMAP_HELVETICA_10, 147, 14),
        (GLUT_BITMAP_HELVETICA_12, 175, 16),
        (GLUT_BITMAP_HELVETICA_18, 261, 23),
        (GLUT_BITMAP_TIMES_ROMAN_10, 135, 14),
        (GLUT_BITMAP_TIMES_ROMAN_24, 319, 29),
    ],
)
def test_bitmap_metrics_are_gluts(font, length, height):
    assert (glutBitmapLength(font, SAMPLE), glutBitmapHeight(font)) == (length, height)


@pytest.mark.parametrize(
    ("font", "length"), [(GLUT_STROKE_MONO_ROMAN, 3248), (GLUT_STROKE_ROMAN, 2046)]
)
def test_stroke_metrics_are_gluts(font, length):
    assert glutStrokeLength(font, SAMPLE) == length
    assert glutStrokeHeight(font) == pytest.approx(152.381)


@pytest.mark.parametrize("letter", [87, "W", b"W", ctypes.c_int(87)])
def test_a_character_comes_in_many_forms(letter):
    assert glutBitmapWidth(GLUT_BITMAP_HELVETICA_18, letter) == 18


@pytest.mark.parametrize("name", [name for name in dir(glight.GLUT) if "GLUT_BITMAP_" in name])
def test_every_letter_draws_and_moves_the_raster_position(name):
    font, text = globals()[name], bytes(range(11, 256)) * 2
    with borrowed((2000, 40)) as context:
        glWindowPos2i(0, 10)
        glutBitmapString(font, text)
        assert glGetFloatv(GL_CURRENT_RASTER_POSITION)[0] == glutBitmapLength(font, text)
        assert context.frame().any()


def test_text_in_a_list_is_the_same_and_leaves_pixel_storage_alone():
    def write():
        glRasterPos2f(-1, 0)
        glutBitmapString(GLUT_BITMAP_9_BY_15, "naïve")

    def listed():
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 3)
        glNewList(1, GL_COMPILE)
        write()
        glEndList()
        glCallList(1)
        assert glGetIntegerv(GL_UNPACK_ROW_LENGTH) == 3

    direct = glight.render(write, size=(64, 32))
    assert direct.any()
    assert (glight.render(listed, size=(64, 32)) == direct).all()


def test_the_wrong_font_or_text_is_named():
    with pytest.raises(TypeError, match=r"GLUT_BITMAP_\* constants, not 'Arial'"):
        glutBitmapCharacter("Arial", 65)
    with pytest.raises(TypeError, match="one character"):
        glutStrokeCharacter(GLUT_STROKE_ROMAN, "word")
    with pytest.raises(TypeError, match="str or bytes, not 42"):
        glutBitmapString(GLUT_BITMAP_8_BY_13, 42)


@pytest.mark.parametrize(
    ("write", "font"),
    [(glutBitmapString, GLUT_STROKE_ROMAN), (glutStrokeString, GLUT_BITMAP_9_BY_15)],
)
def test_the_other_kind_of_font_warns_and_draws_nothing(write, font):
    with pytest.warns(RuntimeWarning, match=f"not {font}; it is ignored"):
        assert not glight.render(lambda: write(font, "two\nlines"), size=(32, 32)).any()


def test_fonts_survive_pickling():
    assert pickle.loads(pickle.dumps(GLUT_STROKE_ROMAN)) is GLUT_STROKE_ROMAN
