import numpy as np
import pytest

import glight
from comparison.scenes import *
from glight.testing import *


def slow_agreement(a, b):
    """The rule, pixel by pixel."""
    a, b = a.astype(int), b.astype(int)

    def is_near(color, picture, y, x):
        around = picture[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2]
        return (np.abs(around - color).max(axis=2) <= 3).any()

    verdicts = [
        is_near(a[y, x], b, y, x) and is_near(b[y, x], a, y, x)
        for y, x in np.ndindex(a.shape[:2])
        if (a[y, x] != b[0, 0]).any() or (b[y, x] != b[0, 0]).any()
    ]
    return np.mean(verdicts) if verdicts else 1


@pytest.mark.parametrize("shape", [(1, 1), (9, 1), (2, 256), (4, 257), (1, 600), (20, 20)])
def test_agreement_follows_its_rule(shape):
    rng = np.random.default_rng(shape)
    a, b = rng.integers(0, 10, (2, *shape, 3), np.uint8) * (rng.random((2, *shape, 1)) < 0.7)
    assert agreement(a, b) == pytest.approx(slow_agreement(a, b))


def line(column):
    picture = np.zeros((200, 200, 3), np.uint8)
    picture[50:60, column] = 255
    return picture


def test_a_line_may_move_by_one_pixel_however_large_the_background():
    assert_same_pixels(line(101), line(100))
    with pytest.raises(PictureError, match=r"0\.00% of the drawn pixels agree"):
        assert_same_pixels(line(102), line(100))


def test_pictures_may_be_grey_float_or_have_alpha():
    rgb = line(5)
    for form in (rgb[..., 0], rgb / 255, rgb > 0, np.dstack([rgb, rgb[..., :1]]), rgb.tolist()):
        assert (agreement(form, rgb), agreement(form, line(9))) == (1, 0)


def test_pictures_of_two_sizes_do_not_agree():
    assert agreement(line(5)[:99], line(5)) == 0
    with pytest.raises(PictureError, match="200×99, where 200×200"):
        assert_same_pixels(line(5)[:99], line(5))


@pytest.fixture(scope="module")
def frame():
    return glight.render(lambda: spheres(view={"background": (0, 0, 1, 1)}), (80, 80))


@pytest.mark.parametrize("blue", [(0, 0, 1), (0, 0, 0.995), (0, 0, 255), np.uint8([0, 1, 254])])
def test_a_pixel_and_a_region(frame, blue):
    assert_pixel(frame, 79, 0, blue)
    assert_region(frame, (0, 0, 80, 5), blue)
    assert_region(frame, frame.depth == 1, blue)
    with pytest.raises(PictureError, match="x=40, y=28"):
        assert_pixel(frame, 40, 28, blue)
    with pytest.raises(PictureError, match="of the region's 6,400 pixels"):
        assert_region(frame, (0, 0, 80, 80), blue)


def test_the_mean_of_a_region():
    assert_region(line(0), (0, 50, 2, 10), 0.5, mean=True)
    with pytest.raises(PictureError, match=r"mean is \(0.25, 0.25, 0.25\)"):
        assert_region(line(0), (0, 50, 4, 10), 0.5, mean=True)


@pytest.mark.parametrize(
    ("region", "words"),
    [
        ((79, 0, 2, 1), "outside"),
        ((-1, 0, 1, 1), "outside"),
        ((5, 5, 0, 3), "empty"),
        ((1, 2), "four"),
    ],
)
def test_a_region_that_could_not_fail_is_refused(frame, region, words):
    with pytest.raises(ValueError, match=words):
        assert_region(frame, region, (0, 0, 1))


def test_state_holds_for_every_draw_given(frame):
    assert_state(frame, lighting=True, shade_model=GL_SMOOTH, clear_color=(0, 0, 1))
    assert_light(frame, typed_position=(1, 2, 3, 0), diffuse=(1, 1, 1))
    assert_material(frame.draws[1], shininess=60, diffuse=BLUE)
    with pytest.raises(PictureError, match="fog is False, where True is expected"):
        assert_state(frame, fog=True)
    with pytest.raises(PictureError, match="GL_LIGHT0, whose spot_cutoff is 180, where 30"):
        assert_light(frame, spot_cutoff=30)
    with pytest.raises(PictureError, match="shininess is 0, where 60"):
        assert_material(frame, shininess=60)


def test_a_material_may_come_from_colour_material():
    assert_material(glight.render(hills, (20, 20)), diffuse=(0.3, 0.7, 0.3))


def test_state_cannot_pass_for_want_of_anything_to_check(frame):
    with pytest.raises(PictureError, match="Nothing was drawn"):
        assert_state(glight.render(begin, (8, 8)), lighting=True)
    with pytest.raises(TypeError, match=r"no 'ligthing'.*lighting"):
        assert_state(frame, ligthing=True)
    with pytest.raises(TypeError, match="one or more"):
        assert_light(frame)


def test_findings_fail_an_assertion(frame):
    assert_no_findings(frame)
    dark = glight.render(lambda: spheres(before=lambda: glDisable(GL_LIGHT0)), (80, 80))
    with pytest.raises(PictureError, match="GL_LIGHT0"):
        assert_no_findings(dark)
    with pytest.raises(PictureError, match="light-missing"):
        assert_same_scene(dark, frame)
