"""One normal for a whole face (left), and one for each vertex (right), drawn as red arrows.

Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from collections.abc import Sequence
from math import atan2, degrees, hypot

from glight.GL import *
from glight.GLUT import *
from glight.lectures.orbit import Orbit

ESCAPE = b"\x1b"

CORNERS = [(0, 1, 0), (-0.866, -0.5, 0), (0.866, -0.5, 0)]
FACE_NORMAL = (0, 0, 1)
VERTEX_NORMALS = [(0, 0, 1), (0.455, 0.796, 0.398), (0.162, 0.566, 0.808)]

orbit = Orbit()


def draw_arrow(start: Sequence[float], normal: Sequence[float]) -> None:
    x, y, z = normal
    glPushMatrix()
    glTranslatef(*start)
    glBegin(GL_LINES)
    glVertex3f(0, 0, 0)
    glVertex3f(x, y, z)
    glEnd()

    # A cone points along z, so turn it about the cross product of z and the normal.
    if x or y:
        glRotatef(degrees(atan2(hypot(x, y), z)), -y, x, 0)
    glTranslatef(0, 0, 1)
    glutSolidCone(0.05, 0.1, 8, 8)
    glPopMatrix()


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    orbit.look()
    glColor3f(1, 0, 0)  # only the arrows use it: lit surfaces take their material's colour

    glTranslatef(-2, 0, 0)
    glEnable(GL_LIGHTING)
    glBegin(GL_TRIANGLES)
    glNormal3fv(FACE_NORMAL)
    for corner in CORNERS:
        glVertex3fv(corner)
    glEnd()
    glDisable(GL_LIGHTING)
    draw_arrow((0, 0, 0), FACE_NORMAL)

    glTranslatef(4, 0, 0)
    glEnable(GL_LIGHTING)
    glBegin(GL_TRIANGLES)
    for corner, normal in zip(CORNERS, VERTEX_NORMALS, strict=True):
        glNormal3fv(normal)
        glVertex3fv(corner)
    glEnd()
    glDisable(GL_LIGHTING)
    for corner, normal in zip(CORNERS, VERTEX_NORMALS, strict=True):
        draw_arrow(corner, normal)

    glutSwapBuffers()


def keyboard(key: bytes, x: int, y: int) -> None:
    if key == ESCAPE:
        glutLeaveMainLoop()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("normals")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glutMainLoop()


if __name__ == "__main__":
    main()
