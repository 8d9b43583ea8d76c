"""Cameras that GLU quietly ignores or accepts, such as a near plane at 0."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glMatrixMode(GL_PROJECTION)
    gluPerspective(0, 1, 1, 10)
    gluPerspective(45, 0, 1, 10)
    gluPerspective(60, 1.25, 0, 10)
    glMatrixMode(GL_MODELVIEW)
    glTranslatef(0, 0, -3)
    glRotatef(30, 0, 0, 0)
    glutSolidSphere(1, 0, 0)
    glColor3f(255, 0.5, -1)
    glutWireCube(1.5)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("degenerate cameras")
glutDisplayFunc(draw)
glutMainLoop()
