"""The ways to hand a scene its parts."""

import numpy as np
import pytest

from glight import GL, Camera, Cube, Fog, Light, Scene


def test_parts_may_come_in_any_order_or_by_keyword():
    cube, lamp, camera, fog = Cube(), Light.point((1, 2, 3)), Camera(eye=(2, 2, 4)), Fog()
    expected = Scene(cube, lamp, camera=camera, fog=fog).render((40, 40))
    for scene in Scene(fog, cube, camera, lamp), Scene(fog, camera, shapes=[cube], lights=[lamp]):
        assert (scene.camera, scene.fog, scene.lights) == (camera, fog, (lamp,))
        assert np.array_equal(scene.render((40, 40)), expected)


def test_a_second_camera_is_refused():
    with pytest.raises(ValueError, match="one camera"):
        Scene(Camera(), camera=Camera())


@pytest.mark.parametrize("mode", ["exp2", "EXP2", "GL_EXP2", GL.GL_EXP2, 0x0801])
def test_a_fog_mode_is_a_name_or_a_constant(mode):
    scene = Scene(Cube(), Fog(mode))
    assert scene.fog.mode == "exp2"
    assert "glFogi(GL_FOG_MODE, GL_EXP2)" in scene.code()
