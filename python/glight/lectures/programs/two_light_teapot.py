"""A teapot with an orange highlight from one point light and a blue one from another.

f, s and w choose flat shading, smooth shading or a wireframe. o draws the wires over the solid,
and h hides the wires that are behind. a turns the teapot: the highlights jump between vertices.
Drag to orbit (left button), twist (middle) or zoom (right). Escape exits.
"""

from glight.GL import *
from glight.GLUT import *
from glight.lectures.orbit import Orbit

ESCAPE = b"\x1b"
STYLES = {b"f": "flat", b"s": "smooth", b"w": "wireframe", b"o": "outlined", b"h": "hidden line"}

orbit = Orbit(near=0.1, far=3, distance=0.6)
style = "smooth"
angle = 0
turning = False


def set_up_lighting() -> None:
    glMaterialfv(GL_FRONT, GL_AMBIENT, [1, 1, 1, 1])
    glMaterialfv(GL_FRONT, GL_DIFFUSE, [0.5, 0.5, 0.5, 1])
    glMaterialfv(GL_FRONT, GL_SPECULAR, [1, 1, 1, 1])
    glMaterialf(GL_FRONT, GL_SHININESS, 100)

    glEnable(GL_LIGHT0)
    glLightfv(GL_LIGHT0, GL_DIFFUSE, [0.2, 0.2, 0.2, 1])
    glLightfv(GL_LIGHT0, GL_SPECULAR, [1, 0.5, 0, 1])

    glEnable(GL_LIGHT1)
    glLightfv(GL_LIGHT1, GL_DIFFUSE, [0.5, 0.5, 0.5, 1])
    glLightfv(GL_LIGHT1, GL_SPECULAR, [0, 0.5, 1, 1])


def draw_teapot(polygon_mode: int, *, lit: bool) -> None:
    if lit:
        glEnable(GL_LIGHTING)
    glPolygonMode(GL_FRONT_AND_BACK, polygon_mode)
    glutSolidTeapot(0.2)
    glDisable(GL_LIGHTING)


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    orbit.look()
    glLightfv(GL_LIGHT0, GL_POSITION, [0.5, 0, 0, 1])
    glLightfv(GL_LIGHT1, GL_POSITION, [0, -0.5, 0, 1])

    glRotatef(angle, 0, 0, 1)
    glRotatef(90, 1, 0, 0)  # the teapot's lid points along y
    glShadeModel(GL_FLAT if style == "flat" else GL_SMOOTH)
    glColor3f(0, 0, 0)
    if style != "wireframe":
        draw_teapot(GL_FILL, lit=style != "hidden line")
    if style not in ("flat", "smooth"):
        draw_teapot(GL_LINE, lit=style != "outlined")
    glutSwapBuffers()


def animate() -> None:
    global angle
    angle = (angle + 1) % 360
    glutPostRedisplay()


def keyboard(key: bytes, x: int, y: int) -> None:
    global style, turning
    if key in STYLES:
        style = STYLES[key]
        glutSetWindowTitle(style)
    elif key == b"a":
        turning = not turning
        glutIdleFunc(animate if turning else None)
    elif key == ESCAPE:
        glutLeaveMainLoop()
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(640, 480)
    glutCreateWindow("two light teapot")
    glutDisplayFunc(display)
    glutKeyboardFunc(keyboard)
    orbit.attach()

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_POLYGON_OFFSET_FILL)  # pushes the solid back, so wires drawn on it show
    glPolygonOffset(1, 1)
    set_up_lighting()
    glutMainLoop()


if __name__ == "__main__":
    main()
