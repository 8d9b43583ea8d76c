"""Evaluators with PyOpenGL's short signatures."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *

PATCH = [
    [[y / 2 - 0.75, x / 2 - 0.75, (x % 3 and y % 3) * 0.5] for x in range(4)] for y in range(4)
]


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glRotatef(-50, 1, 0, 0)
    glMap2f(GL_MAP2_VERTEX_3, 0, 1, 0, 1, PATCH)
    glEnable(GL_MAP2_VERTEX_3)
    glEnable(GL_AUTO_NORMAL)
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE)
    glMapGrid2f(12, 0, 1, 12, 0, 1)
    glEvalMesh2(GL_FILL, 0, 12, 0, 12)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("bezier patch")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
glutMainLoop()
