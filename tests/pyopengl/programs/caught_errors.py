"""OpenGL.error, OpenGL.constants and OpenGL._bytes."""

from OpenGL._bytes import as_8_bit
from OpenGL.constants import GLfloat_3
from OpenGL.error import GLError
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    try:
        glPopMatrix()
    except GLError as error:
        glColor3fv(GLfloat_3(1, error.err == GL_STACK_UNDERFLOW, 0))
    try:
        glShadeModel(GL_LINE)
    except GLError as error:
        glScalef(1, 0.5 if error.err == GL_INVALID_ENUM else 1, 1)
    glRectf(-0.5, -0.5, 0.5, 0.5)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("caught errors")
glutDisplayFunc(draw)
glutSetWindowTitle(as_8_bit("errors"))
glutMainLoop()
