"""Trees that fade into fog. The sky has the fog's colour, which hides the edge of the world.

m goes through the three fog modes, + and - thicken and thin the fog, and f switches it off and on.
Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from glight.GL import *
from glight.GLUT import *
from glight.lectures.floor import draw_floor
from glight.lectures.orbit import Orbit

ESCAPE = b"\x1b"
FOG_COLOR = (0.78, 0.83, 0.9, 1)
MODES = [("GL_LINEAR", GL_LINEAR), ("GL_EXP", GL_EXP), ("GL_EXP2", GL_EXP2)]

orbit = Orbit(near=0.5, far=100, distance=12, incidence=80)
thickness = 1.0


def set_fog() -> None:
    name, mode = MODES[0]
    glFogi(GL_FOG_MODE, mode)
    glFogfv(GL_FOG_COLOR, FOG_COLOR)
    glFogf(GL_FOG_START, 3 / thickness)  # these two are for GL_LINEAR
    glFogf(GL_FOG_END, 32 / thickness)
    glFogf(GL_FOG_DENSITY, 0.07 * thickness)  # and this is for the other two modes
    glutSetWindowTitle(f"fog: {name}")


def draw_tree(x: float, y: float) -> None:
    glPushMatrix()
    glTranslatef(x, y, 0)
    glColor3f(0.45, 0.28, 0.15)
    glutSolidCylinder(0.18, 1, 12, 1)
    glColor3f(0.1, 0.5, 0.22)
    for radius in 1.2, 0.95, 0.7:
        glTranslatef(0, 0, 0.85)
        glutSolidCone(radius, 1.6, 20, 2)
    glPopMatrix()


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    orbit.look()
    glLightfv(GL_LIGHT0, GL_POSITION, [-0.6, -0.5, 0.7, 0])

    glColor3f(0.35, 0.5, 0.25)
    draw_floor(120, 120, 30)
    for y in range(-4, 40, 4):
        draw_tree(-3.2, y)
        draw_tree(3.2, y)
    glTranslatef(0, 0, 0.02)
    glColor3f(0.7, 0.6, 0.45)
    draw_floor(3, 120, 30)
    glutSwapBuffers()


def keyboard(key: bytes, x: int, y: int) -> None:
    global thickness
    if key == b"m":
        MODES.append(MODES.pop(0))
        set_fog()
    elif key in (b"+", b"-"):
        thickness *= 1.25 if key == b"+" else 0.8
        set_fog()
    elif key == b"f":
        (glDisable if glIsEnabled(GL_FOG) else glEnable)(GL_FOG)
    elif key == ESCAPE:
        glutLeaveMainLoop()
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("fog")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glEnable(GL_LIGHTING)
    glEnable(GL_COLOR_MATERIAL)
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, [0.35, 0.35, 0.4, 1])

    glClearColor(*FOG_COLOR)
    glEnable(GL_FOG)
    set_fog()
    glutMainLoop()


if __name__ == "__main__":
    main()
