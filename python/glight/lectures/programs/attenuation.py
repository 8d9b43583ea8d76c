"""A row of like spheres, ever further from a lamp whose light is divided by kc + kl·d + kq·d².

1 to 4 choose the coefficients: none, linear, quadratic, or linear with a small constant.
Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from glight.GL import *
from glight.GLUT import *
from glight.lectures.floor import draw_floor
from glight.lectures.orbit import Orbit

ESCAPE = b"\x1b"
LAMP = (-4, -1.5, 2)
COEFFICIENTS = {b"1": (1, 0, 0), b"2": (1, 0.1, 0), b"3": (1, 0, 0.1), b"4": (0.1, 0.1, 0)}

orbit = Orbit(near=1, far=30, distance=11, incidence=45)


def attenuate(constant: float, linear: float, quadratic: float) -> None:
    glLightf(GL_LIGHT0, GL_CONSTANT_ATTENUATION, constant)
    glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, linear)
    glLightf(GL_LIGHT0, GL_QUADRATIC_ATTENUATION, quadratic)
    glutSetWindowTitle(f"attenuation: kc = {constant}, kl = {linear}, kq = {quadratic}")


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    orbit.look()

    glDisable(GL_LIGHTING)
    glPushMatrix()
    glTranslatef(*LAMP)
    glLightfv(GL_LIGHT0, GL_POSITION, [0, 0, 0, 1])
    glColor3f(1, 0.95, 0.75)
    glutSolidSphere(0.15, 16, 16)
    glPopMatrix()
    glEnable(GL_LIGHTING)

    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, [0.5, 0.5, 0.55, 1])
    draw_floor(12, 8, 60)

    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, [1, 0.75, 0.4, 1])
    glTranslatef(-4.4, 0.8, 0.7)
    for _ in range(6):
        glutSolidSphere(0.7, 32, 32)
        glTranslatef(1.8, 0, 0)
    glutSwapBuffers()


def keyboard(key: bytes, x: int, y: int) -> None:
    if key in COEFFICIENTS:
        attenuate(*COEFFICIENTS[key])
    elif key == ESCAPE:
        glutLeaveMainLoop()
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("attenuation")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glLightfv(GL_LIGHT0, GL_DIFFUSE, [2, 1.9, 1.7, 1])
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, [0.1, 0.1, 0.14, 1])
    attenuate(*COEFFICIENTS[b"3"])
    glutMainLoop()


if __name__ == "__main__":
    main()
