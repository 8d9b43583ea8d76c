"""A parallel projection twice as wide as the default one, so the teapot looks half the size."""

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
    glutCreateWindow("hello teapot3")
    glutDisplayFunc(display)

    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    glOrtho(-2, 2, -2, 2, -2, 2)
    glMatrixMode(GL_MODELVIEW)

    glutMainLoop()


if __name__ == "__main__":
    main()
