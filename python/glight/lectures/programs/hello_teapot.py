"""The smallest program: an unlit teapot, seen by the default camera."""

from glight.GL import *
from glight.GLUT import *


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT)
    glutSolidTeapot(0.5)
    glFlush()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB)
    glutInitWindowSize(500, 500)
    glutCreateWindow("hello teapot")
    glutDisplayFunc(display)
    glutMainLoop()


if __name__ == "__main__":
    main()
