"""gluBuild2DMipmaps from a NumPy array, on lit quadrics."""

import numpy as np
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glRotatef(-65, 1, 0.2, 0)
    quadric = gluNewQuadric()
    gluQuadricTexture(quadric, GL_TRUE)
    gluSphere(quadric, 0.45, 24, 16)
    gluDisk(quadric, 0.6, 0.9, 30, 2)
    gluDeleteQuadric(quadric)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("mipmapped quadrics")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
checks = (np.indices((64, 64)) // 8).sum(axis=0) % 2
_, texture = glGenTextures(2)
glBindTexture(GL_TEXTURE_2D, texture)
gluBuild2DMipmaps(
    GL_TEXTURE_2D,
    GL_RGB,
    64,
    64,
    GL_RGB,
    GL_UNSIGNED_BYTE,
    np.uint8(checks[..., None] * [0, 120, 200] + [255, 100, 50]),
)
glEnable(GL_TEXTURE_2D)
glutMainLoop()
