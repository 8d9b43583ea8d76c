"""A lit scene with one effect added, compiled to a display list on glight and on PyOpenGL."""

# ruff: noqa: F821 - `open_library` supplies the GL names

import numpy as np
from peers.same_text import open_library


def ball(x, color):
    glPushMatrix()
    glTranslatef(x, 0.9, 0)
    glScalef(0.8, 0.8, 0.8)
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, color)
    glCallList(1)
    glPopMatrix()


def balls():
    for number in range(3):
        ball(2 * (number - 1), [number == 0, number == 1, number == 2, 1])


def floor():
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, [0.8, 0.8, 0.8, 0.6])
    glBegin(GL_QUADS)
    glNormal3f(0, 1, 0)
    for x, z in (-1, -1), (-1, 1), (1, 1), (1, -1):
        glTexCoord2f(2 * x, 2 * z)
        glVertex3f(3.2 * x, 0, 2.5 * z)
    glEnd()


def texture():
    glEnable(GL_TEXTURE_2D)
    floor()
    glDisable(GL_TEXTURE_2D)
    balls()


def stencil():
    glEnable(GL_STENCIL_TEST)
    glStencilFunc(GL_ALWAYS, 1, 1)
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE)
    glColorMask(0, 0, 0, 0)
    glDepthMask(0)
    floor()
    glColorMask(1, 1, 1, 1)
    glDepthMask(1)
    glStencilFunc(GL_EQUAL, 1, 1)
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP)
    glPushMatrix()
    glScalef(1, -1, 1)
    balls()
    glPopMatrix()
    glDisable(GL_STENCIL_TEST)
    glEnable(GL_BLEND)
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
    floor()
    glDisable(GL_BLEND)
    balls()


def clip_plane():
    floor()
    glClipPlane(GL_CLIP_PLANE0, [0, -1, -0.3, 1.1])
    glEnable(GL_CLIP_PLANE0)
    balls()
    glDisable(GL_CLIP_PLANE0)


def caption():
    floor()
    balls()
    glWindowPos2i(10, 10)
    for letter in range(20):
        glBitmap(8, 13, 0, 0, 9, 0, bytes(range(letter, letter + 52)))


def compile_ball():
    down, around = np.meshgrid(np.linspace(0, np.pi, 32), np.linspace(0, 2 * np.pi, 32))
    points = np.stack([np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around)])
    grid = np.arange(32 * 32, dtype=np.uint32).reshape(32, 32)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    points = np.ascontiguousarray(points.reshape(3, -1).T, np.float32)
    triangles = np.stack([a, b, c, a, c, d], -1).ravel()
    glEnableClientState(GL_VERTEX_ARRAY)
    glEnableClientState(GL_NORMAL_ARRAY)
    glVertexPointer(3, GL_FLOAT, 0, points)
    glNormalPointer(GL_FLOAT, 0, points)
    glNewList(1, GL_COMPILE)
    glDrawElements(GL_TRIANGLES, len(triangles), GL_UNSIGNED_INT, triangles)
    glEndList()


def scene_with(library, effect, size):
    read = open_library(library, size, globals())
    for switch in GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_NORMALIZE:
        glEnable(switch)
    glMatrixMode(GL_PROJECTION)
    glFrustum(-0.4 * size[0] / size[1], 0.4 * size[0] / size[1], -0.4, 0.4, 1, 20)
    glMatrixMode(GL_MODELVIEW)
    glTranslatef(0, -0.3, -8)
    glRotatef(30, 1, 0, 0)
    if effect == "texture":
        image = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 64, 64, 0, GL_RGB, GL_UNSIGNED_BYTE, image)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)
    compile_ball()
    glNewList(2, GL_COMPILE)
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)
    globals()[effect]()
    glEndList()
    return lambda: glCallList(2) or read()
