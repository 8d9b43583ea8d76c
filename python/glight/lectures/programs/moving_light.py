"""A point light with transformations of its own. Nothing casts a shadow, even as it passes.

a stops or starts the light, and m switches the local viewer on or off.
Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from glight.GL import *
from glight.GLUT import *
from glight.lectures.orbit import Orbit, draw_axes
from glight.lectures.programs.materials import use_dull_blue, use_shiny_red

ESCAPE = b"\x1b"

orbit = Orbit(near=2, far=15)
angle = 0
moving = True
local_viewer = False


def place_light() -> None:
    glPushMatrix()
    glRotatef(angle, 0, 1, 1)
    glTranslatef(2.7, 0, 0)
    glLightfv(GL_LIGHT0, GL_POSITION, [0, 0, 0, 1])
    glColor3f(1, 1, 1)
    glutSolidSphere(0.07, 4, 7)  # a light is invisible, so mark its place
    glPopMatrix()


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    orbit.look()
    draw_axes()
    place_light()

    glEnable(GL_LIGHTING)
    use_shiny_red()
    for centre, radius in ((-2.5, 0.5, 0), 0.7), ((1, 2, 2), 0.9):
        glPushMatrix()
        glTranslatef(*centre)
        glutSolidSphere(radius, 31, 31)
        glPopMatrix()
    use_dull_blue()
    glTranslatef(2.5, 0, 0)
    glutSolidTorus(0.25, 0.75, 16, 31)
    glDisable(GL_LIGHTING)

    glutSwapBuffers()


def animate() -> None:
    global angle
    angle = (angle + 2) % 360
    glutPostRedisplay()


def keyboard(key: bytes, x: int, y: int) -> None:
    global moving, local_viewer
    if key == b"a":
        moving = not moving
        glutIdleFunc(animate if moving else None)
    elif key == b"m":
        local_viewer = not local_viewer
        glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, local_viewer)
        glutSetWindowTitle("local viewer" if local_viewer else "viewer at infinity")
    elif key == ESCAPE:
        glutLeaveMainLoop()
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("moving light")
    glutIdleFunc(animate)
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glutMainLoop()


if __name__ == "__main__":
    main()
