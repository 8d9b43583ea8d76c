"""A title and a string that are not ASCII, for saving in other encodings."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glColor3ub(ord("é"), 40, 200)
    glutSolidSphere(0.7, 8, 6)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("café")
glutDisplayFunc(draw)
glutMainLoop()
