"""A single-buffered 2D plot, with `sys` arriving through GLUT's star import."""

import numpy as np
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def plot():
    glClear(GL_COLOR_BUFFER_BIT)
    glColor3f(0, 0, 0.6)
    glPointSize(3.0)
    for x in np.arange(-5, 5, 0.1):
        glBegin(GL_POINTS)
        glVertex2f(x, 4 * np.sin(x))
        glEnd()
        glFlush()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_SINGLE | GLUT_RGB)
glutInitWindowSize(200, 160)
glutCreateWindow("plot")
glutDisplayFunc(plot)
glClearColor(1.0, 1.0, 1.0, 0.0)
gluOrtho2D(-5.0, 5.0, -5.0, 5.0)
glutMainLoop()
