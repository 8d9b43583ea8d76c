"""A light's position goes through the modelview matrix that is current when it is set.

l switches between a light that follows the eye and one fixed in the scene.
Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from glight.GL import *
from glight.GLUT import *
from glight.lectures.orbit import Orbit, draw_axes
from glight.lectures.programs.materials import draw_objects

ESCAPE = b"\x1b"
ALONG_Z = [0, 0, 1, 0]  # w = 0 makes it a direction

orbit = Orbit()
follows_eye = True


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    if follows_eye:
        glLightfv(GL_LIGHT0, GL_POSITION, ALONG_Z)  # before the view: the eye's z axis
    orbit.look()
    if not follows_eye:
        glLightfv(GL_LIGHT0, GL_POSITION, ALONG_Z)  # after the view: the scene's z axis
    draw_axes()
    draw_objects()
    glutSwapBuffers()


def keyboard(key: bytes, x: int, y: int) -> None:
    global follows_eye
    if key == b"l":
        follows_eye = not follows_eye
        glutSetWindowTitle("light follows the eye" if follows_eye else "light fixed in the scene")
    elif key == ESCAPE:
        glutLeaveMainLoop()
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("light position")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glutMainLoop()


if __name__ == "__main__":
    main()
