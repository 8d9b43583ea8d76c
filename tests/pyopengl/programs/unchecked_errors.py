"""With ERROR_CHECKING off, a mistake waits for glGetError."""

import OpenGL

OpenGL.ERROR_CHECKING = False
OpenGL.ERROR_LOGGING = False
from OpenGL.GL import *  # noqa: E402
from OpenGL.GLU import *  # noqa: E402
from OpenGL.GLUT import *  # noqa: E402


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glPopMatrix()
    underflow = glGetError() == GL_STACK_UNDERFLOW
    glEnable(GL_TRIANGLES)
    glColor3f(underflow, glGetError() == GL_INVALID_ENUM, glGetError() != GL_NO_ERROR)
    glRectf(-0.5, -0.5, 0.5, 0.5)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("unchecked errors")
glutDisplayFunc(draw)
glutMainLoop()
