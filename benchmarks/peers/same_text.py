"""Programs that run word for word on glight and on PyOpenGL."""

# ruff: noqa: F821 - `open_library` supplies the GL names

import math
import os

import numpy as np


def open_library(library, size, namespace):
    """Puts the library's GL names into the namespace, and returns what reads a frame."""
    if library == "glight":
        import glight

        read, names = glight.Context(*size).__enter__().frame, glight.GL
    else:
        os.environ["PEER_CHECKS"] = str(int(library == "PyOpenGL"))
        from peers import pyopengl

        read, names = pyopengl.by_read_pixels(*size), pyopengl.GL
    namespace.update({name: value for name, value in vars(names).items() if name[0] in "gG"})
    return read


def spheres(library):
    read = open_library(library, (512, 512), globals())
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    glEnable(GL_DEPTH_TEST)
    glOrtho(-3.2, 3.2, -3.2, 3.2, -5, 5)
    glRotatef(20, 1, 0, 0)

    def point(stack, side):
        down, around = math.pi * stack / 31, 2 * math.pi * side / 31
        return math.sin(down) * math.cos(around), math.cos(down), math.sin(down) * math.sin(around)

    strips = [[point(i + k, j) for j in range(32) for k in (1, 0)] for i in range(31)]

    def frame():
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
        for number in range(3):
            glPushMatrix()
            glTranslatef(2.1 * (number - 1), 0, 0)
            glMaterialfv(GL_FRONT, GL_DIFFUSE, [number == 0, number == 1, number == 2, 1])
            for strip in strips:
                glBegin(GL_TRIANGLE_STRIP)
                for x, y, z in strip:
                    glNormal3f(x, y, z)
                    glVertex3f(x, y, z)
                glEnd()
            glPopMatrix()
        return read()

    return frame


def particles(library, as_array):
    read = open_library(library, (500, 500), globals())
    glEnable(GL_BLEND)
    glBlendFunc(GL_SRC_ALPHA, GL_ONE)
    glColor4f(1, 1, 1, 0.1)
    glEnableClientState(GL_VERTEX_ARRAY)
    array = np.random.default_rng(0).uniform(-1, 1, (1_000_000, 3)).astype(np.float32)
    points = None if as_array else array.tolist()

    def frame():
        glClear(GL_COLOR_BUFFER_BIT)
        if as_array:
            array[0] *= -1  # particles move, so nothing can be kept from the last frame
            glVertexPointer(3, GL_FLOAT, 0, array)
            glDrawArrays(GL_POINTS, 0, len(array))
        else:
            glBegin(GL_POINTS)
            for x, y, z in points:
                glVertex3f(x, y, z)
            glEnd()
        return read()

    return frame


def thousand_calls(library, call):
    read = open_library(library, (8, 8), globals())
    code = compile(f"for _ in range(1000): {call}", "calls", "exec")
    names = globals() | {"position": [1.0, 2.0, 3.0, 1.0]}
    picture = read()
    return lambda: exec(code, names) or picture
