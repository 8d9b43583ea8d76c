"""Three materials: shiny red with a green highlight, dull blue, and glowing yellow.

R resets the view. Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from glight.GL import *
from glight.GLUT import *
from glight.lectures.orbit import Orbit, draw_axes

ESCAPE = b"\x1b"

orbit = Orbit()


def use_shiny_red() -> None:
    glMaterialfv(GL_FRONT, GL_AMBIENT, [0.3, 0.1, 0.1, 1])
    glMaterialfv(GL_FRONT, GL_DIFFUSE, [1, 0, 0, 1])
    glMaterialfv(GL_FRONT, GL_SPECULAR, [0, 1, 0, 1])
    glMaterialfv(GL_FRONT, GL_EMISSION, [0, 0, 0, 1])
    glMaterialf(GL_FRONT, GL_SHININESS, 128)


def use_dull_blue() -> None:
    glMaterialfv(GL_FRONT, GL_AMBIENT, [0.1, 0.1, 0.3, 1])
    glMaterialfv(GL_FRONT, GL_DIFFUSE, [0, 0, 1, 1])
    glMaterialfv(GL_FRONT, GL_SPECULAR, [1, 1, 1, 1])
    glMaterialf(GL_FRONT, GL_SHININESS, 20)


def use_glowing_yellow() -> None:
    # Whatever is not set, such as the shininess here, stays as the last material left it.
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, [1, 1, 0, 1])
    glMaterialfv(GL_FRONT, GL_SPECULAR, [0, 0, 0, 1])
    glMaterialfv(GL_FRONT, GL_EMISSION, [0.6, 0.6, 0, 1])


def draw_objects() -> None:
    glEnable(GL_LIGHTING)

    use_shiny_red()
    glPushMatrix()
    glTranslatef(-2, 1.5, 0)
    glutSolidSphere(0.7, 31, 31)
    glPopMatrix()

    use_dull_blue()
    glPushMatrix()
    glTranslatef(2.5, 0, 0)
    glutSolidTorus(0.25, 0.75, 16, 31)
    glPopMatrix()

    use_glowing_yellow()
    glPushMatrix()
    glTranslatef(0, 2, 2)
    glutSolidCube(0.5)
    glPopMatrix()

    glDisable(GL_LIGHTING)


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    orbit.look()
    draw_axes()
    draw_objects()
    glutSwapBuffers()


def keyboard(key: bytes, x: int, y: int) -> None:
    if key == b"R":
        orbit.reset()
    elif key == ESCAPE:
        glutLeaveMainLoop()
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("materials")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glutMainLoop()


if __name__ == "__main__":
    main()
