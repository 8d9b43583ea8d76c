"""An open vase, blue on its front faces and gold on its back faces.

t switches two-sided lighting. Without it the inside is lit as if it were the outside.
Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from itertools import pairwise
from math import cos, hypot, sin, tau

from glight.GL import *
from glight.GLUT import *
from glight.lectures.orbit import Orbit

ESCAPE = b"\x1b"
VASE = 1  # a display list
SLICES = 64
HEIGHTS = [i / 10 for i in range(-18, 17)]

orbit = Orbit(near=1, far=20, distance=6.2, incidence=48)
two_sided = True


def vase_vertex(angle: float, z: float) -> None:
    radius, slope = 1.4 - 0.45 * sin(1.7 * z + 2.4), -0.45 * 1.7 * cos(1.7 * z + 2.4)
    length = hypot(1, slope)
    glNormal3f(cos(angle) / length, sin(angle) / length, -slope / length)
    glVertex3f(radius * cos(angle), radius * sin(angle), z)


def draw_vase() -> None:
    for lower, upper in pairwise(HEIGHTS):
        glBegin(GL_QUAD_STRIP)
        for i in range(SLICES + 1):
            # In this order each quad is anticlockwise from outside, which makes that its front.
            vase_vertex(tau * i / SLICES, upper)
            vase_vertex(tau * i / SLICES, lower)
        glEnd()


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    glLightfv(GL_LIGHT0, GL_POSITION, [-0.5, 0.2, 1, 0])
    orbit.look()
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, two_sided)
    glCallList(VASE)
    glutSwapBuffers()


def keyboard(key: bytes, x: int, y: int) -> None:
    global two_sided
    if key == b"t":
        two_sided = not two_sided
        glutSetWindowTitle("two-sided lighting" if two_sided else "one-sided lighting")
    elif key == ESCAPE:
        glutLeaveMainLoop()
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("two sided")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glEnable(GL_LIGHTING)
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, [0.15, 0.35, 0.85, 1])
    glMaterialfv(GL_BACK, GL_AMBIENT_AND_DIFFUSE, [0.9, 0.62, 0.15, 1])
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, [0.6, 0.6, 0.6, 1])
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 50)

    glNewList(VASE, GL_COMPILE)
    draw_vase()
    glEndList()
    glutMainLoop()


if __name__ == "__main__":
    main()
