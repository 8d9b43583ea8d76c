"""A light that goes round a still torus. Each left click moves it on by 15 degrees."""

from glight.GL import *
from glight.GLU import *
from glight.GLUT import *

angle = 0


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    glTranslatef(0, 0, -5)

    glPushMatrix()
    glRotatef(angle, -1, 1, 1)
    glTranslatef(0, 0, 1.5)
    glLightfv(GL_LIGHT0, GL_POSITION, [0, 0, 0, 1])
    glDisable(GL_LIGHTING)
    glColor3f(1, 1, 0)
    glutWireSphere(0.1, 16, 16)
    glPopMatrix()

    glEnable(GL_LIGHTING)
    glutSolidTorus(0.275, 0.85, 15, 15)
    glFlush()


def mouse(button: int, state: int, x: int, y: int) -> None:
    global angle
    if button == GLUT_LEFT_BUTTON and state == GLUT_DOWN:
        angle = (angle + 15) % 360
        glutPostRedisplay()


def reshape(width: int, height: int) -> None:
    glViewport(0, 0, width, height)
    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    gluPerspective(40, width / height, 1, 20)
    glMatrixMode(GL_MODELVIEW)


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH)
    glutInitWindowSize(500, 500)
    glutCreateWindow("orbiting light")
    glutDisplayFunc(display)
    glutReshapeFunc(reshape)
    glutMouseFunc(mouse)

    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHT0)
    glLightfv(GL_LIGHT0, GL_AMBIENT, [0, 0.5, 0.5, 1])
    glMaterialfv(GL_FRONT_AND_BACK, GL_DIFFUSE, [0, 0.5, 1, 1])
    glutMainLoop()


if __name__ == "__main__":
    main()
