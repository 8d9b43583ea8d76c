"""Colour material: glColor sets each torus's ambient and diffuse colour. Escape exits."""

from glight.GL import *
from glight.GLUT import *
from glight.lectures.orbit import Orbit

ESCAPE = b"\x1b"
COUNT = 8

orbit = Orbit(incidence=0)


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    orbit.look()
    for i in range(COUNT):
        angle = i * 360 / COUNT
        glColor3f(i / 10, i / 10, 1 - i / 10)
        glPushMatrix()
        glRotatef(angle, 0, 0, 1)
        glTranslatef(1.5, 0, 0)
        glRotatef(angle, 0, 1, 0)
        glutSolidTorus(0.25, 0.75, 8, 15)
        glPopMatrix()
    glutSwapBuffers()


def keyboard(key: bytes, x: int, y: int) -> None:
    if key == ESCAPE:
        glutLeaveMainLoop()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("color material")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    glutReshapeFunc(orbit.reshape)

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glEnable(GL_LIGHTING)

    glMaterialfv(GL_FRONT, GL_SPECULAR, [1, 1, 1, 1])
    glMaterialf(GL_FRONT, GL_SHININESS, 10)
    glColorMaterial(GL_FRONT, GL_AMBIENT_AND_DIFFUSE)
    glEnable(GL_COLOR_MATERIAL)
    glutMainLoop()


if __name__ == "__main__":
    main()
