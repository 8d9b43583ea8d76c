"""The viewport: a reshape callback fits the picture to the window."""

from glight.GL import *
from glight.GLUT import *


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT)
    glutSolidTeapot(0.5)
    glFlush()


def reshape(width: int, height: int) -> None:
    glViewport(0, 0, width, height)


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB)
    glutInitWindowSize(500, 500)
    glutCreateWindow("hello teapot2")
    glutDisplayFunc(display)
    glutReshapeFunc(reshape)
    glutMainLoop()


if __name__ == "__main__":
    main()
