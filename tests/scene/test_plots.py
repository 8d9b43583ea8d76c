import numpy as np
import pytest
from matplotlib.figure import Figure

from glight import plots
from glight.scene import *


@pytest.fixture
def ax():
    return Figure().add_subplot()


def value(line, x):
    return np.interp(x, *line.get_data())


def test_attenuation_follows_the_published_table(ax):
    assert plots.attenuation((1, 0.1, 0), Light(attenuation=(0.1, 0.1, 0)), ax=ax) is ax
    assert value(ax.lines[0], [0, 1, 10]) == pytest.approx([1, 0.91, 0.5], abs=0.005)
    assert value(ax.lines[1], [0, 0.5, 10]) == pytest.approx([10, 6.67, 0.91], abs=0.005)
    assert ax.get_xlabel() and ax.get_ylabel()


def test_a_spotlight_ends_at_its_cutoff(ax):
    plots.spotlight([(70, 2)], ax=ax)
    assert value(ax.lines[0], [0, -60, 70.01]) == pytest.approx([1, 0.25, 0])
    polar = plots.spotlight(70, 2, ax=Figure().add_subplot(polar=True))
    assert value(polar.lines[0], np.pi / 3) == pytest.approx(0.25)


def test_the_specular_lobe_peaks_in_the_mirror_direction(ax):
    plots.specular(Material(shininess=10), light_angle=30, ax=ax)
    expected = [1, np.cos(np.radians(20)) ** 10]
    assert value(ax.lines[0], [30, 70]) == pytest.approx(expected, abs=1e-4)


def test_the_three_fog_modes(ax):
    plots.fog(ax=ax)
    assert [value(line, 15) for line in ax.lines] == pytest.approx(
        [0.25, np.exp(-1.5), np.exp(-2.25)]
    )


def test_a_profile_shows_the_spot_that_a_coarse_floor_loses(ax):
    floor = Floor(divisions=1, material=Material(ambient=0, diffuse=1))
    scene = Scene(floor, Light.spot((0, 2, 0)), camera=Camera(elevation=90))
    rendered, formula = plots.profile(scene.render((65, 65)), ax=ax).lines
    assert not rendered.get_ydata().any()
    assert value(formula, 32) == pytest.approx(1, abs=0.01)
    with pytest.raises(ValueError, match="within the 65×65 frame"):
        plots.profile(scene.render((65, 65)), (0, 0), (65, 0), ax=ax)
