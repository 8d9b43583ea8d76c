"""The depth test is on, but the window never asked for a depth buffer."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glRotatef(30, 1, 1, 0)
    glutSolidTeapot(0.6)
    glFlush()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_RGB)
glutInitWindowSize(200, 160)
glutCreateWindow("no depth buffer")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
glutMainLoop()
