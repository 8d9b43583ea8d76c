"""Blending: a million faint points add up, so a pixel is brighter the more of them it gets."""

import numpy as np

from glight.GL import *
from glight.GLU import *
from glight.GLUT import *

COUNT = 1_000_000
SEED = 0

points = np.random.default_rng(SEED).integers(500, size=(COUNT, 2)).astype(np.float32)


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT)
    glColor4f(1, 1, 1, 0.1)
    glEnableClientState(GL_VERTEX_ARRAY)
    glVertexPointer(2, GL_FLOAT, 0, points)
    glDrawArrays(GL_POINTS, 0, len(points))
    glFlush()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGBA)
    glutInitWindowSize(500, 500)
    glutCreateWindow("particles")
    glutDisplayFunc(display)

    glEnable(GL_BLEND)
    glBlendFunc(GL_SRC_ALPHA, GL_ONE)

    glMatrixMode(GL_PROJECTION)
    glOrtho(-10, 510, -10, 510, -10, 10)
    glMatrixMode(GL_MODELVIEW)
    gluLookAt(0, 0, 10, 0, 0, 0, 0, 1, 0)

    glutMainLoop()


if __name__ == "__main__":
    main()
