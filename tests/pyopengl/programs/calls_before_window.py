"""GL calls before there is a window do nothing."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    gluSphere(quadric, 0.7, 20, 10)
    glutSwapBuffers()


glClearColor(1, 0, 0, 1)
glMatrixMode(GL_PROJECTION)
gluPerspective(45, 1, 5, 50)
glEnable(GL_CULL_FACE)
quadric = gluNewQuadric()
gluQuadricNormals(quadric, GLU_FLAT)
glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("calls before window")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
glutMainLoop()
