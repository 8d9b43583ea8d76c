import copy
import pickle

import numpy as np
import pytest

from glight.scene import *


def test_a_light_has_the_defaults_of_light_0():
    light = Light()
    assert (light.position, light.ambient) == ((0, 0, 1, 0), (0, 0, 0, 1))
    assert light.diffuse == light.specular == (1, 1, 1, 1)
    assert (light.spot_direction, light.spot_cutoff, light.spot_exponent) == ((0, 0, -1), 180, 0)
    assert light.attenuation == (1, 0, 0)


def test_a_material_has_opengls_defaults():
    material = Material()
    assert (material.ambient, material.diffuse) == ((0.2, 0.2, 0.2, 1), (0.8, 0.8, 0.8, 1))
    assert material.specular == material.emission == (0, 0, 0, 1)
    assert material.shininess == 0


@pytest.mark.parametrize(
    "typed", ["red", "Red", "#f00", "#ff0000", (1, 0, 0), [1, 0, 0, 1], np.array([1.0, 0, 0])]
)
def test_colours_may_be_tuples_names_or_hex(typed):
    assert Light(diffuse=typed).diffuse == (1, 0, 0, 1)


def test_kinds_of_light():
    assert Light.point((1, 2, 3)).position == (1, 2, 3, 1)
    assert Light.directional((1, 2, 3)).position == (1, 2, 3, 0)
    spot = Light.spot((0, 4, 0), target=(1, 0, 0), cutoff=20, color="blue")
    assert (spot.spot_direction, spot.spot_cutoff, spot.specular) == ((1, -4, 0), 20, (0, 0, 1, 1))


def test_a_preset_is_new_each_time():
    assert len(Material.PRESETS) == 24
    Sphere(material="gold").material.shininess = 1
    assert Material.preset("Gold").shininess == pytest.approx(51.2)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Light(position=(0, 0, 0, 0)), "zero direction"),
        (lambda: Light.directional((0, 0, 0)), "zero direction"),
        (lambda: Light(spot_direction=(0, 0, 0)), "spot_direction is a zero direction"),
        (lambda: Light(spot_cutoff=120), "half angle from 0 to 90"),
        (lambda: Light(position=(1, 2)), "Light.position needs 3 or 4 numbers"),
        (lambda: Light(attenuation=(1, -1, 0)), "none negative"),
        (lambda: Light(diffuse="rde"), "did you mean 'red'"),
        (lambda: Light(diffuse=(1, np.nan, 0)), "finite"),
        (lambda: Light().set(difuse=1), "did you mean 'diffuse'"),
        (lambda: Material(shininess=200), "from 0 to 128"),
        (lambda: Sphere(material="golld"), "did you mean 'gold'"),
        (lambda: Sphere(slices=2.5), "Sphere.slices"),
        (lambda: Sphere(radius="1"), "needs a number"),
        (lambda: Cube(scale=(1, 0, 1)), "cannot be 0"),
        (lambda: Cube(rotation=(90, 0, 0, 0)), "zero direction"),
        (lambda: Fog("thick"), "'linear', 'exp', 'exp2'"),
        (lambda: Scene(Teapot), r"Teapot\(\), with brackets"),
        (lambda: Scene().set(lights=[Light()]), "use add and remove"),
        (lambda: Scene().add(Camera()), "scene.camera"),
        (lambda: Scene(backgrond="red"), "did you mean 'background'"),
        (lambda: Scene([Light() for _ in range(9)]), "ninth light"),
        (lambda: Scene().remove(Cube()), "not in the Scene"),
        (lambda: Camera((0, 0, 5), azimuth=3), "not both"),
        (lambda: Scene(camera=Camera((0, 0, 0))).render(), "eye is on its target"),
        (lambda: Scene(camera=Camera(near=0)).render(), "0 < near < far"),
        (lambda: Scene(fog=Fog("linear", start=2, end=2)).render(), "same depth"),
        (lambda: Scene().render((10, 0)), "size is"),
        (lambda: Scene().code("rust"), "'python' or 'c'"),
    ],
)
def test_a_mistake_names_its_cause(mistake, cause):
    with pytest.raises((AttributeError, TypeError, ValueError), match=cause):
        mistake()


def test_a_ninth_light_is_refused_and_the_scene_lives_on():
    group = Group()
    scene = Scene(Cube(), group, [Light() for _ in range(8)])
    with pytest.raises(ValueError, match="ninth"):
        scene.add(Light())
    assert len(scene.lights) == 8
    hidden_ninth = group.add(Light())
    with pytest.raises(ValueError, match="ninth"):
        scene.render()
    scene.remove(hidden_ninth)
    assert scene.render((16, 16)).any()


def test_a_group_cannot_hold_itself():
    inner = Group()
    with pytest.raises(ValueError, match="itself"):
        inner.add(Group(inner))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))])
def test_a_duplicate_scene_is_independent(duplicate):
    scene = Scene(Group(Cube(), Mesh(np.eye(3) * 2)), Floor(), Light.point((1, 2, 3)))
    before = scene.render((32, 32))
    twin = duplicate(scene)
    assert np.array_equal(twin.render((32, 32)), before)
    twin.lights[0].diffuse = "red"
    assert not np.array_equal(twin.render((32, 32)), before)
    assert np.array_equal(scene.render((32, 32)), before)
