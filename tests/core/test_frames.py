import copy
import inspect
import io
import pickle

import numpy as np
import pytest
from PIL import Image

import glight
from glight.GL import *
from glight.GLU import *
from glight.GLUT import *
from glight.replay import replay


def red_top_half():
    glClearColor(0, 0, 1, 0.5)
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glEnable(GL_DEPTH_TEST)
    glColor3f(1, 0, 0)
    glTranslatef(0, 0, -0.5)
    glRectf(-1, 0, 1, 1)


def this_line():
    return inspect.currentframe().f_back.f_lineno


@pytest.fixture
def frame():
    return glight.render(red_top_half, (7, 4))


def test_frame_is_rgb_bytes_with_the_top_row_first(frame):
    assert isinstance(frame, np.ndarray)
    assert (frame.shape, frame.dtype) == ((4, 7, 3), np.uint8)
    assert frame[:, 3].tolist() == [[255, 0, 0]] * 2 + [[0, 0, 255]] * 2


def test_depth_is_that_of_its_own_render(frame):
    glight.render(lambda: glutSolidCube(1), (7, 4))
    np.testing.assert_allclose(frame.depth[:, 0], [0.25, 0.25, 1, 1], atol=1e-6)


def test_depth_left_by_an_earlier_frame_is_kept():
    with glight.Context(7, 4) as context:
        red_top_half()
        glClear(GL_COLOR_BUFFER_BIT)
        glLoadIdentity()
        glRectf(-1, -1, 1, 1)
    frame = context.frame()
    assert frame[:, 0, 0].tolist() == [0, 0, 255, 255]
    assert frame.draws[0].stale_depth
    np.testing.assert_allclose(frame.depth[:, 0], [0.25, 0.25, 0.5, 0.5], atol=1e-6)


def test_alpha():
    assert glight.render(red_top_half, (7, 4), alpha=True)[[0, 3], 0, 3].tolist() == [255, 128]


def test_float_colour_is_not_clamped():
    def draw():
        glEnable(GL_LIGHTING)
        glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (30, 0.005, -1))
        glRectf(-1, -1, 1, 1)

    frame = glight.render(draw, (2, 2), float_color=True)
    np.testing.assert_allclose(frame[0, 0], [6, 0.001, -0.2], rtol=1e-5)
    assert glight.render(draw, (2, 2))[0, 0].tolist() == [255, 0, 0]


def test_multisampling_shades_a_half_covered_pixel():
    frame = glight.render(lambda: glRectf(-1, -1, 0, 1), (3, 1), samples=4)
    np.testing.assert_allclose(frame[0, :, 0], [255, 127.5, 0], atol=0.5)


@pytest.mark.parametrize(
    "operation",
    [
        *("f[1:]", "f[..., 0]", "f + 1", "f / 255", "f == 0", "f.astype(int)", "f.mean(axis=2)"),
        *("np.flipud(f)", "np.abs(f)", "f.reshape(-1, 3)", "f.T", "np.hstack([f, f])"),
    ],
)
def test_what_is_made_from_a_frame_is_a_plain_array(frame, operation):
    result, expected = (eval(operation, {"f": f, "np": np}) for f in (frame, np.asarray(frame)))
    assert type(result) is np.ndarray
    np.testing.assert_array_equal(result, expected)


def test_reductions_are_scalars(frame):
    assert type(frame.max()) is np.uint8
    assert type((frame == frame).all()) is np.bool_


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda f: pickle.loads(pickle.dumps(f))]
)
def test_copies_keep_the_draws(frame, twin):
    other = twin(frame)
    assert not np.shares_memory(other, frame)
    assert other.draws[0].call == frame.draws[0].call
    np.testing.assert_array_equal(other.depth, frame.depth)


@pytest.mark.parametrize("options", [{}, {"alpha": True}, {"float_color": True}])
def test_saved_and_shown_pictures(tmp_path, options):
    frame = glight.render(red_top_half, (7, 4), **options)
    frame.save(tmp_path / "a.png")
    frame.save(tmp_path / "a.jpg")
    for file in tmp_path / "a.png", io.BytesIO(frame._repr_png_()):
        assert np.asarray(Image.open(file))[[0, 3], 0, :3].tolist() == [[255, 0, 0], [0, 0, 255]]
    assert frame._repr_html_() is None


def test_draw_holds_its_state_and_the_lines_that_set_it():
    lines = []

    def draw():
        gluLookAt(0, 0, 5, 0, 0, 0, 0, 1, 0), lines.append(this_line())
        glLightfv(GL_LIGHT2, GL_POSITION, (1, 2, 3, 1)), lines.append(this_line())
        glMaterialf(GL_BACK, GL_SHININESS, 40), lines.append(this_line())
        glPushMatrix()
        glScalef(2, 2, 2)
        glPopMatrix()
        glutSolidCube(1), lines.append(this_line())
        glMaterialf(GL_BACK, GL_SHININESS, 1)
        glutSolidCube(1)

    first, second = glight.render(draw).draws
    light = first.lights[2]
    assert (light.position, light.typed_position) == ((1, 2, -2, 1), (1, 2, 3, 1))
    assert (first.back.shininess, second.back.shininess, first.front.shininess) == (40, 1, 0)
    assert first.modelview[:, 3].tolist() == [0, 0, -5, 1]
    (look,) = first.transforms
    sources = [look.source, light.sources["position"], first.back.sources["shininess"]]
    assert [*sources, first.call.source] == [(__file__, line) for line in lines]
    assert first.mesh is second.mesh
    assert first.lights is second.lights


def test_draws_run_from_the_last_full_clear():
    with glight.Context(8, 8) as context:
        glutSolidCube(1)
        before = context.frame()
        glClear(GL_DEPTH_BUFFER_BIT)
        glClear(GL_COLOR_BUFFER_BIT)
        glutWireCube(1)
        after = context.frame()
    assert [draw.call.name for draw in before.record] == ["glutSolidCube"]
    assert [draw.call.name for draw in after.record] == ["glClear", "glClear", "glutWireCube"]


def test_drawing_goes_on_after_a_frame_is_read():
    with glight.Context(4, 1) as context:
        for lit in range(1, 5):
            glRectf(lit / 2 - 1.5, -1, lit / 2 - 1, 1)
            assert context.frame()[0, :, 0].tolist() == [255] * lit + [0] * (4 - lit)


@pytest.mark.parametrize("name", ["house3", "color_material", "fog", "two_sided", "normals"])
def test_replay_gives_the_same_pixels(name):
    frame = glight.lectures.load(name).frame()
    np.testing.assert_array_equal(replay(frame.record, frame.shape[1::-1], **frame.options), frame)


def test_depth_of_a_frame_whose_light_was_set_under_an_overflowed_matrix():
    def draw():
        glEnable(GL_LIGHT0)
        for _ in range(3):
            glScalef(1e30, 1e30, 1e30)
        glLightfv(GL_LIGHT0, GL_POSITION, (0, 0, 0, 1))
        glLoadIdentity()
        red_top_half()

    frame = glight.render(draw, (7, 4))
    assert np.isnan(frame.draws[0].lights[0].position).any()
    np.testing.assert_allclose(frame.depth[:, 0], [0.25, 0.25, 1, 1], atol=1e-6)
