"""A spotlight on a floor. It is worked out only at vertices, so it needs a fine mesh.

t changes the floor's tessellation, c the cutoff and e the exponent. w shows the mesh.
Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from glight.GL import *
from glight.GLUT import *
from glight.lectures.floor import draw_floor
from glight.lectures.orbit import Orbit

ESCAPE = b"\x1b"
LAMP = (-2.5, -0.5, 3.2)
AIM = (0.3, 0, 0)
DIVISIONS = [160, 40, 10, 1]
CUTOFFS = [30, 45, 15]
EXPONENTS = [12, 40, 0]

orbit = Orbit(near=1, far=30, distance=8.5, incidence=52)
wireframe = False


def place_light() -> None:
    glLightfv(GL_LIGHT0, GL_POSITION, [*LAMP, 1])
    glLightfv(GL_LIGHT0, GL_SPOT_DIRECTION, [to - at for at, to in zip(LAMP, AIM, strict=True)])
    glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, CUTOFFS[0])
    glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, EXPONENTS[0])

    glDisable(GL_LIGHTING)
    glPushMatrix()
    glTranslatef(*LAMP)
    glColor3f(1, 0.95, 0.75)
    glutSolidSphere(0.1, 16, 16)
    glPopMatrix()
    glEnable(GL_LIGHTING)


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    orbit.look()
    place_light()

    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE if wireframe else GL_FILL)
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, [0.9, 0.9, 0.9, 1])
    glMaterialfv(GL_FRONT, GL_SPECULAR, [0, 0, 0, 1])
    draw_floor(9, 7, DIVISIONS[0])
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL)

    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, [0.85, 0.2, 0.15, 1])
    glMaterialfv(GL_FRONT, GL_SPECULAR, [0.8, 0.8, 0.8, 1])
    glMaterialf(GL_FRONT, GL_SHININESS, 40)
    glTranslatef(0.6, 0.3, 0.6)
    glutSolidSphere(0.6, 48, 48)
    glutSwapBuffers()


def keyboard(key: bytes, x: int, y: int) -> None:
    global wireframe
    if choices := {b"t": DIVISIONS, b"c": CUTOFFS, b"e": EXPONENTS}.get(key):
        choices.append(choices.pop(0))  # the first of each list is the one in use
        glutSetWindowTitle(
            f"{DIVISIONS[0]} divisions, cutoff {CUTOFFS[0]}, exponent {EXPONENTS[0]}"
        )
    elif key == b"w":
        wireframe = not wireframe
    elif key == ESCAPE:
        glutLeaveMainLoop()
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("spotlight floor")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glLightfv(GL_LIGHT0, GL_DIFFUSE, [1.3, 1.2, 0.9, 1])
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, [0.12, 0.13, 0.2, 1])
    glutMainLoop()


if __name__ == "__main__":
    main()
