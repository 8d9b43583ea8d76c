"""What a draw gathers from arrays and buffers, and when it reuses the mesh."""

import ctypes

import numpy as np
import pytest

import glight
from glight.GL import *

TYPES = {GL_BYTE: "i1", GL_UNSIGNED_BYTE: "u1", GL_SHORT: "i2", GL_UNSIGNED_SHORT: "u2"}
TYPES |= {GL_INT: "i4", GL_UNSIGNED_INT: "u4", GL_FLOAT: "f4", GL_DOUBLE: "f8"}


def drawn(context, call, *args):
    glClear(GL_COLOR_BUFFER_BIT)
    call(GL_POINTS, *args)
    return context.frame().draws[0].mesh


def positions(mesh):
    return (mesh.positions if mesh.indices is None else mesh.positions[mesh.indices])[:, :2]


@pytest.mark.parametrize("kind", TYPES, ids=repr)
def test_full_colour_in_every_type(context, kind):
    dtype = np.dtype(TYPES[kind])
    full = 1 if dtype.kind == "f" else np.iinfo(dtype).max
    glEnableClientState(GL_VERTEX_ARRAY)
    glEnableClientState(GL_COLOR_ARRAY)
    glVertexPointers([(-1, -1), (3, -1), (-1, 3)])
    glColorPointer(3, kind, 4 * dtype.itemsize, np.array([(full, 0, full, 0)] * 3, dtype))
    glDrawArrays(GL_TRIANGLES, 0, 3)
    assert (context.frame() == (255, 0, 255)).all()


def test_unchanged_arrays_give_the_same_mesh_in_every_render():
    points, indices = np.arange(600, dtype="f").reshape(-1, 2), np.arange(300, dtype="H")

    def draw():
        glEnableClientState(GL_VERTEX_ARRAY)
        glVertexPointerf(points)
        glDrawArrays(GL_POINTS, 0, 300)
        glDrawElementsus(GL_POINTS, indices)

    first, second = ([d.mesh for d in glight.render(draw, (4, 4)).draws] for _ in range(2))
    assert first == second


def test_buffers_give_the_same_mesh_until_they_change(context):
    glBindBuffer(GL_ARRAY_BUFFER, 1)
    glBufferData(GL_ARRAY_BUFFER, np.zeros(4, "f"), GL_STATIC_DRAW)
    glEnableClientState(GL_VERTEX_ARRAY)
    glVertexPointer(2, GL_FLOAT, 0, None)
    assert drawn(context, glDrawArrays, 0, 2) == drawn(context, glDrawArrays, 0, 2)
    glBufferSubData(GL_ARRAY_BUFFER, 4, np.ones(1, "f"))
    assert positions(drawn(context, glDrawArrays, 0, 2)).tolist() == [[0, 1], [0, 0]]
    (GLfloat * 4).from_address(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE))[3] = 2
    glUnmapBuffer(GL_ARRAY_BUFFER)
    assert positions(drawn(context, glDrawArrays, 0, 2)).tolist() == [[0, 1], [0, 2]]


@pytest.mark.parametrize("in_buffers", [False, True])
@pytest.mark.parametrize("count", [5, 1500])
def test_every_change_in_place_is_seen(context, in_buffers, count):
    random = np.random.default_rng(count)
    points = random.random((1100, 2), np.float32)
    indices = random.integers(10, 1100, count, np.uint16)
    glEnableClientState(GL_VERTEX_ARRAY)
    for _ in range(40):
        if random.integers(2):
            points[random.choice(indices), random.integers(2)] += 1
        elif random.integers(2):
            indices[random.integers(count)] = random.integers(1100)
        for name, (target, data) in enumerate(
            [(GL_ARRAY_BUFFER, points), (GL_ELEMENT_ARRAY_BUFFER, indices)] * in_buffers, 1
        ):
            glBindBuffer(target, name)
            glBufferData(target, data, GL_DYNAMIC_DRAW)
        glVertexPointer(2, GL_FLOAT, 0, None if in_buffers else points)
        mesh = drawn(
            context, glDrawElements, count, GL_UNSIGNED_SHORT, None if in_buffers else indices
        )
        assert np.array_equal(positions(mesh), points[indices])
        assert np.array_equal(positions(drawn(context, glDrawArrays, 7, 1000)), points[7:1007])


def test_many_draws_at_once(context):
    glEnableClientState(GL_VERTEX_ARRAY)
    glVertexPointerf(np.arange(8).reshape(4, 2))
    glMultiDrawElements(GL_POINTS, [1, 2], GL_UNSIGNED_BYTE, [[3], [0, 1]], 2)
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 1)
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, b"\1\2", GL_STATIC_DRAW)
    glMultiDrawElements(GL_POINTS, [1, 1], GL_UNSIGNED_BYTE, (ctypes.c_void_p * 2)(1, 0), 2)
    xs = [positions(draw.mesh)[:, 0].tolist() for draw in context.frame().draws]
    assert xs == [[6], [0, 2], [4], [2]]


def test_edge_flags(context):
    glEnableClientState(GL_VERTEX_ARRAY)
    glEnableClientState(GL_EDGE_FLAG_ARRAY)
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE)
    glVertexPointerf([(-0.7, -0.6), (0.7, -0.6), (0, 0.7)])
    glEdgeFlagPointer(0, [True, False, False])
    glDrawArrays(GL_TRIANGLES, 0, 3)
    assert np.count_nonzero(context.frame().any(axis=(1, 2))) == 1


def test_the_client_stack_keeps_arrays_and_units(context):
    glClientActiveTexture(GL_TEXTURE2)
    glTexCoordPointer(3, GL_SHORT, 8, bytes(8))
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT)
    glTexCoordPointerf(np.zeros((1, 2)))
    glClientActiveTexture(GL_TEXTURE0)
    glBindBuffer(GL_ARRAY_BUFFER, 3)
    glPopClientAttrib()
    names = GL_CLIENT_ACTIVE_TEXTURE, GL_TEXTURE_COORD_ARRAY_STRIDE, GL_ARRAY_BUFFER_BINDING
    assert [glGetIntegerv(name) for name in names] == [GL_TEXTURE2, 8, 0]
