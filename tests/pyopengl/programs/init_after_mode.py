"""glutInit without arguments, after the display mode; a title in bytes; no size."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT)
    glBegin(GL_POLYGON)
    for color, corner in ((255, 0, 0), (-1, -1)), ((0, 255, 0), (1, -1)), ((0, 0, 255), (0, 1)):
        glColor3ub(*color)
        glVertex2i(*corner)
    glEnd()
    glutSwapBuffers()


glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA)
glutInit()
glutCreateWindow(b"triangle")
glutDisplayFunc(draw)
glutMainLoop()
