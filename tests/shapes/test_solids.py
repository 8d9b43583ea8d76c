import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glight
from glight.GL import *
from glight.GLU import *
from glight.GLUT import *


def meshes(draw):
    return [each.mesh for each in glight.render(draw, size=(8, 8)).draws]


def volume_if_closed(mesh):
    """Welds by bits, and checks that each edge is met by one running the other way."""
    _, welded = np.unique(mesh.positions.view(np.uint32), axis=0, return_inverse=True)
    triangles = [t for t in welded.ravel()[mesh.triangles].tolist() if len(set(t)) == 3]
    edges = Counter((t[i - 1], t[i]) for t in triangles for i in range(3))
    assert edges == Counter((b, a) for a, b in edges)
    return np.linalg.det(mesh.positions[mesh.triangles][..., :3].astype(float)).sum() / 6


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.floats(0.1, 9), st.floats(0.1, 9), st.integers(3, 30), st.integers(3, 12), st.booleans())
def test_round_shapes_are_closed_and_hold_the_right_volume(r, h, slices, stacks, textured):
    def draw():
        quadric = gluNewQuadric()
        gluQuadricTexture(quadric, textured)
        glutSolidCylinder(r, h, slices, stacks)
        glutSolidCone(r, h, slices, stacks)
        glutSolidTorus(r, r + h, stacks, slices)
        glutSolidSphere(r, slices, stacks)
        gluSphere(quadric, r, slices, stacks)

    around = slices / 2 * math.sin(2 * math.pi / slices)  # the polygon's stand-in for pi
    tube = stacks / 2 * math.sin(2 * math.pi / stacks) * r * r
    ball = around * 2 / 3 * r**3 * (1 + math.cos(math.pi / stacks))
    expected = [around * r * r * h, around * r * r * h / 3, 2 * around * (r + h) * tube, ball, ball]
    assert [volume_if_closed(mesh) for mesh in meshes(draw)] == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("draw", "volume"),
    [
        (lambda: glutSolidCube(3), 27),
        (glutSolidTetrahedron, 8 / 9 / math.sqrt(3)),
        (glutSolidOctahedron, 4 / 3),
        (glutSolidDodecahedron, 10 + 2 * math.sqrt(5)),
        (glutSolidIcosahedron, 2 / 3 * math.sqrt(10 + 2 * math.sqrt(5))),
        (glutSolidRhombicDodecahedron, 2),
    ],
)
def test_polyhedra_are_closed_and_hold_the_right_volume(draw, volume):
    assert volume_if_closed(*meshes(draw)) == pytest.approx(volume, rel=1e-5)


@pytest.mark.parametrize("form", ["Solid", "Wire"])
@pytest.mark.parametrize(
    ("name", "args", "divisions"),
    [("Sphere", (2,), (16, 16)), ("Torus", (1, 2), (15, 15)), ("Cube", (2,), ())],
)
def test_aux_shapes_are_gluts(form, name, args, divisions):
    (aux,) = meshes(lambda: globals()[f"aux{form}{name}"](*args))
    (glut,) = meshes(lambda: globals()[f"glut{form}{name}"](*args, *divisions))
    np.testing.assert_array_equal(aux.positions, glut.positions)
    np.testing.assert_array_equal(aux.parts, glut.parts)


def test_what_the_real_libraries_skip_is_skipped():
    def draw():
        quadric = gluNewQuadric()
        glutSolidSphere(1, 8, 1)
        glutWireCone(1, 1, 0, 4)
        glutSolidTorus(1, 2, 1, 9)
        glutSolidSierpinskiSponge(-1, (0, 0, 0), 1)
        gluSphere(quadric, -1, 8, 8)
        gluCylinder(quadric, 1, 1, 0, 8, 8)
        gluDisk(quadric, 2, 1, 8, 8)

    assert meshes(draw) == []


@pytest.mark.parametrize(
    "draw",
    [
        lambda: glutSolidSphere(1, 2**31 - 1, 2**31 - 1),
        lambda: glutWireCylinder(1, 1, 1, 2**31 - 1),
        lambda: glutSolidTorus(1, 2, 10**5, 10**5),
        lambda: glutSolidSierpinskiSponge(1000, (0, 0, 0), 1),
        lambda: gluDisk(gluNewQuadric(), 0, 1, 200, 10**9),
    ],
)
def test_absurd_tessellations_are_refused(draw):
    with pytest.raises(glight.GLError, match="too finely divided"):
        meshes(draw)


def test_a_sphere_may_have_more_vertices_than_a_short_can_count():
    (sphere,) = meshes(lambda: glutSolidSphere(1, 400, 200))
    assert sphere.triangles.max() == 400 * 199 + 1


def test_a_quadric_leaves_its_last_normal_current_and_a_solid_does_not():
    with glight.Context(8, 8):
        glutSolidTeapot(1)
        assert glGetFloatv(GL_CURRENT_NORMAL).tolist() == [0, 0, 1]
        gluCylinder(gluNewQuadric(), 1, 1, 1, 8, 1)
        assert glGetFloatv(GL_CURRENT_NORMAL).tolist() == [0, 1, 0]


def test_a_wrong_quadric_setting_is_reported_and_ignored():
    quadric, codes = gluNewQuadric(), []
    with pytest.warns(RuntimeWarning, match="GLU_SMOOTH, GLU_FLAT, GLU_NONE, not GL_FLAT") as seen:
        gluQuadricNormals(quadric, GL_FLAT)
    assert seen[0].filename == __file__
    gluQuadricCallback(quadric, GLU_ERROR, codes.append)
    gluQuadricDrawStyle(quadric, GL_LINE)
    assert codes == [GLU_INVALID_ENUM]
    (sphere,) = meshes(lambda: gluSphere(quadric, 1, 4, 2))
    np.testing.assert_allclose(sphere.normals, sphere.positions[:, :3], atol=1e-6)
    assert len(sphere.triangles) == 8


def test_only_a_quadric_will_do():
    with pytest.raises(TypeError, match="gluNewQuadric"):
        gluQuadricTexture(gluNewQuadric, True)
