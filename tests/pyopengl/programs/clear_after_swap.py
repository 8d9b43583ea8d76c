"""The window shows what was swapped, whatever is drawn afterwards."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glColor3f(0.2, 0.9, 0.5)
    glClear(GL_COLOR_BUFFER_BIT)
    glutWireCube(1)
    glutWireTorus(0.1, 0.7, 6, 14)
    glutSwapBuffers()
    glClear(GL_COLOR_BUFFER_BIT)


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("clear after swap")
glutDisplayFunc(draw)
glutMainLoop()
