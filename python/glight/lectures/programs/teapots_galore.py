"""The matrix stack: translations add up until a pop undoes them."""

from glight.GL import *
from glight.GLU import *
from glight.GLUT import *


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT)

    glPushMatrix()
    glTranslatef(0, 0, -3)
    glutWireTeapot(1)
    glTranslatef(0, 2, 0)  # on top of the first translation, so at (0, 2, -3)
    glutSolidTeapot(1)
    glPopMatrix()

    glPushMatrix()
    glTranslatef(0, -2, -1)  # nearer, so it looks larger
    glutSolidTeapot(1)
    glPopMatrix()

    glFlush()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB)
    glutInitWindowSize(500, 500)
    glutCreateWindow("teapots galore")
    glutDisplayFunc(display)

    glMatrixMode(GL_PROJECTION)
    gluPerspective(60, 1, 1, 10)
    glMatrixMode(GL_MODELVIEW)
    gluLookAt(0, 0, 5, 0, 0, 0, 0, 1, 0)

    glutMainLoop()


if __name__ == "__main__":
    main()
