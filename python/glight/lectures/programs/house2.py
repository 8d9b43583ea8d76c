"""The house under a yellow point light, with blue ambient light that greys it a little."""

from glight.GL import *
from glight.GLU import *
from glight.GLUT import *
from glight.lectures.programs.house import display


def set_up_lights() -> None:
    glEnable(GL_LIGHTING)
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, [0, 0, 1, 1])

    yellow = [1, 1, 0, 1]
    glEnable(GL_LIGHT0)
    glLightfv(GL_LIGHT0, GL_POSITION, [0, 0, 15, 1])
    glLightfv(GL_LIGHT0, GL_AMBIENT, yellow)
    glLightfv(GL_LIGHT0, GL_DIFFUSE, yellow)
    glLightfv(GL_LIGHT0, GL_SPECULAR, yellow)


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH)
    glutInitWindowSize(500, 500)
    glutCreateWindow("house2")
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
