"""A light has three colours, and each multiplies the material's colour of the same name.

a, d and s switch the light's ambient, diffuse and specular colour. R resets the view.
Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from glight.GL import *
from glight.GLUT import *
from glight.lectures.orbit import Orbit, draw_axes
from glight.lectures.programs.materials import draw_objects

ESCAPE = b"\x1b"

# For each key: what it sets, GL_LIGHT0's default, and the other colour.
SWITCHES = {
    b"a": (GL_AMBIENT, (0, 0, 0, 1), (0.2, 0, 0.2, 1)),
    b"d": (GL_DIFFUSE, (1, 1, 1, 1), (0, 0.1, 1, 1)),
    b"s": (GL_SPECULAR, (1, 1, 1, 1), (1, 0, 1, 1)),
}

orbit = Orbit()
switched = dict.fromkeys(SWITCHES, False)


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    orbit.look()
    draw_axes()
    draw_objects()
    glutSwapBuffers()


def keyboard(key: bytes, x: int, y: int) -> None:
    if key in SWITCHES:
        switched[key] = not switched[key]
        term, default, other = SWITCHES[key]
        glLightfv(GL_LIGHT0, term, other if switched[key] else default)
    elif key == b"R":
        orbit.reset()
    elif key == ESCAPE:
        glutLeaveMainLoop()
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("light intensity")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glutMainLoop()


if __name__ == "__main__":
    main()
