"""The viewing transformation: gluLookAt puts the camera at (1, 1, 1)."""

from glight.GL import *
from glight.GLU import *
from glight.GLUT import *


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT)
    glutSolidTeapot(0.5)
    glFlush()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB)
    glutInitWindowSize(500, 500)
    glutCreateWindow("hello teapot4")
    glutDisplayFunc(display)

    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    glOrtho(-2, 2, -2, 2, -2, 2)
    glMatrixMode(GL_MODELVIEW)
    glLoadIdentity()
    gluLookAt(1, 1, 1, 0, 0, 0, 0, 1, 0)

    glutMainLoop()


if __name__ == "__main__":
    main()
