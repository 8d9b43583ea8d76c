"""The house with a material for each part. A material lasts until the next one is set."""

from collections.abc import Sequence

from glight.GL import *
from glight.GLU import *
from glight.GLUT import *
from glight.lectures.programs.house import draw_car, draw_chimney, draw_roof, draw_walls

BLUE = [0, 0.5, 1, 1]
RED = [1, 0, 0, 1]
WHITE = [1, 1, 1, 1]
BLACK = [0, 0, 0, 1]


def set_material(color: Sequence[float], specular: Sequence[float], shininess: float) -> None:
    glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE, color)
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, specular)
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, shininess)


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    set_material(BLUE, WHITE, 1)
    draw_walls()
    set_material(BLUE, WHITE, 50)
    draw_roof()
    set_material(RED, BLACK, 1)
    draw_chimney()
    set_material(RED, RED, 50)
    draw_car()
    glFlush()


def set_up_lights() -> None:
    glEnable(GL_LIGHTING)
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, [0.2, 0.2, 0, 1])

    grey = [0.5, 0.5, 0.5, 1]
    glEnable(GL_LIGHT0)
    glLightfv(GL_LIGHT0, GL_POSITION, [0, 15, 15, 1])
    glLightfv(GL_LIGHT0, GL_AMBIENT, grey)
    glLightfv(GL_LIGHT0, GL_DIFFUSE, grey)
    glLightfv(GL_LIGHT0, GL_SPECULAR, grey)


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH)
    glutInitWindowSize(500, 500)
    glutCreateWindow("house3")
    glutDisplayFunc(display)

    glEnable(GL_DEPTH_TEST)
    set_up_lights()  # before gluLookAt, so the position is relative to the camera

    glMatrixMode(GL_PROJECTION)
    gluPerspective(40, 1, 4, 20)
    glMatrixMode(GL_MODELVIEW)
    gluLookAt(5, 5, 5, 0, 0, 0, 0, 1, 0)

    glutMainLoop()


if __name__ == "__main__":
    main()
