import traceback

import numpy as np
import pytest
from matplotlib.figure import Figure

import glight
from glight import Light, Scene, Sheet, Sphere, lectures, plots
from glight.course import *
from glight.GL import *


def test_look_from_centres_its_target_and_keeps_squares_square():
    def draw():
        look_from((3, 0, 2), (3, 0, 0), fov=90)
        glRectf(2, -1, 4, 1)
        glColor3f(0, 0, 0)
        glTranslatef(0, 0, -1)
        glRectf(-9, -9, 9, 9)  # behind, so hidden

    rows, columns = glight.render(draw, (80, 40))[..., 0].nonzero()
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (10, 29, 30, 49)


def test_an_excerpt_is_the_functions_asked_for():
    text = excerpt("flying_teapot", "animate", "display")
    assert text.startswith("def animate") and text.endswith("glutSwapBuffers()")
    assert "def main" not in text
    assert text._repr_markdown_() == f"```python\n{text}\n```"


def test_an_edit_changes_one_run_only():
    red = {"glutSolidTeapot": "glColor3f(1, 0, 0); glutSolidTeapot"}
    assert edited("hello_teapot", red, (20, 20)).frame()[10, 10].tolist() == [255, 0, 0]
    assert lectures.load("hello_teapot", (20, 20)).frame()[10, 10].tolist() == [255, 255, 255]


def test_an_edited_program_takes_events_and_has_variables():
    program = edited("flying_teapot", {"+= 0.001": "+= 0.25"}, (20, 20)).step(2)
    assert program.namespace["travelled"] == 0.5


def test_a_bad_edit_is_shown_in_the_traceback():
    with pytest.raises(NameError) as caught:
        edited("hello_teapot", {"glFlush()": "glFlash()"})
    assert traceback.extract_tb(caught.tb)[-1].line == "glFlash()"


def test_each_screenshot_is_of_a_fresh_run():
    sheet = screenshots("two_sided", {"a": "key:t", "b": "", "c": "key:t"}, (60, 60))
    assert (sheet["a"] == sheet["c"]).all() and (sheet["a"] != sheet["b"]).any()


def test_cropping_keeps_what_any_picture_shows():
    one, other = np.zeros((100, 100, 3), np.uint8), np.ones((100, 100))
    one[40, 5, 2], other[60, 50] = 9, 0
    sheet = cropped({"one": one, "other": other})
    assert np.array_equal(sheet["one"], one[30:71, :61])
    assert np.array_equal(sheet["other"], other[30:71, :61])
    assert cropped({"blank": np.zeros((4, 5, 3))})[0].shape == (4, 5, 3)


def test_calls_are_picked_from_a_scene():
    scene = Scene(Sphere(), Light.spot((0, 3, 0), cutoff=25))
    assert calls(scene, "CUTOFF") == "glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 25)"


def test_a_ring_leaves_its_pixel_and_the_original_alone():
    picture = np.full((30, 40, 3), 100, np.uint8)
    marked = np.asarray(ringed(picture, (25, 12)))
    assert (picture == 100).all()
    assert marked[12, [25, 18, 32, 33, 34], 0].tolist() == [100, 255, 255, 0, 100]


def test_a_table_formats_numbers_and_keeps_text_as_text():
    rows = [(GL_FLAT, np.float32([0.1, 1e-9]), 2 / 3), ("a|b\n<i>", "*$x$*", True)]
    assert table("xyz", rows).splitlines()[2:] == [
        "| GL_FLAT | (0.1, 0) | 0.667 |",
        r"| a\|b &lt;i&gt; | \*\$x\$\* | True |",
    ]


def test_sheets_are_labelled_by_a_dict_and_by_constants():
    assert Sheet({"a": np.zeros((1, 1)), 2: np.ones((1, 1))})["2"] == 1
    sheet = glight.sweep(lambda mode: np.zeros((1, 1)), mode=[GL_FLAT, 7])
    assert sheet.labels == ("mode = GL_FLAT", "mode = 7")


def test_the_half_vector_is_drawn_between_light_and_viewer():
    ax = plots.vectors(70, 10, ax=Figure().add_subplot())
    normal, light, viewer, half = (np.array(arrow.xy) for arrow in ax.texts[::2])
    assert normal == pytest.approx([0, 1]) and light[0] < 0 < viewer[0]
    assert half == pytest.approx((light + viewer) / np.linalg.norm(light + viewer))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: look_from((0, 5, 0)), "straight above"),
        (lambda: excerpt("fog", "draw"), "set_fog, draw_tree"),
        (lambda: edited("fog", {"glFogg": ""}), "'glFogg' is not in fog"),
        (lambda: cropped({"a": np.ones((2, 2)), "b": np.ones((3, 2))}), "of one size"),
        (lambda: calls(Scene(Sphere()), "glFog"), "none of the scene's calls"),
        (lambda: table("ab", [(1, 2, 3)]), "this row has 3"),
        (lambda: plots.vectors(120), "less than 90 degrees"),
    ],
)
def test_mistakes_are_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
