"""A sphere under a blue directional light and a red spotlight, which the small cube marks."""

from glight.GL import *
from glight.GLUT import *

SPOT_POSITION = (-3, -3, 3)


def set_up_lighting() -> None:
    glMaterialfv(GL_FRONT, GL_AMBIENT, [0.2, 0.2, 0.2, 1])
    glMaterialfv(GL_FRONT, GL_DIFFUSE, [0.8, 0.8, 0.8, 1])
    glMaterialfv(GL_FRONT, GL_SPECULAR, [1, 1, 1, 1])
    glMaterialf(GL_FRONT, GL_SHININESS, 50)

    glEnable(GL_LIGHT0)
    glLightfv(GL_LIGHT0, GL_DIFFUSE, [0, 0, 1, 1])
    glLightfv(GL_LIGHT0, GL_POSITION, [1, 1, 1, 0])

    glEnable(GL_LIGHT1)
    glLightfv(GL_LIGHT1, GL_AMBIENT, [0.2, 0.2, 0.2, 1])
    glLightfv(GL_LIGHT1, GL_DIFFUSE, [1, 0, 0, 1])
    glLightfv(GL_LIGHT1, GL_SPECULAR, [1, 0.6, 0.6, 1])
    glLightfv(GL_LIGHT1, GL_POSITION, [*SPOT_POSITION, 1])
    glLightfv(GL_LIGHT1, GL_SPOT_DIRECTION, [1, 1, -1])
    glLightf(GL_LIGHT1, GL_SPOT_CUTOFF, 30)


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()

    glDisable(GL_LIGHTING)
    glPushMatrix()
    glTranslatef(*SPOT_POSITION)
    glColor3f(1, 0, 0)
    glutWireCube(0.1)
    glPopMatrix()

    glEnable(GL_LIGHTING)
    glutSolidSphere(2, 16, 16)
    glFlush()


def reshape(width: int, height: int) -> None:
    glViewport(0, 0, width, height)
    scale = 5.5 / min(width, height)
    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    glOrtho(-width * scale, width * scale, -height * scale, height * scale, -10, 10)
    glMatrixMode(GL_MODELVIEW)


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH)
    glutInitWindowSize(500, 500)
    glutCreateWindow("spotlight sphere")
    glutDisplayFunc(display)
    glutReshapeFunc(reshape)

    glEnable(GL_DEPTH_TEST)
    set_up_lighting()
    glutMainLoop()


if __name__ == "__main__":
    main()
