"""Animation: the idle callback moves the teapot, and double buffering hides the redrawing."""

from glight.GL import *
from glight.GLU import *
from glight.GLUT import *

travelled = 0.0


def display() -> None:
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glPushMatrix()
    glTranslatef(travelled, travelled, -travelled)
    glutWireTeapot(0.5)
    glPopMatrix()
    glutSwapBuffers()


def animate() -> None:
    global travelled
    travelled += 0.001
    glutPostRedisplay()


def main() -> None:
    glutInit()
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE)
    glutInitWindowSize(500, 500)
    glutCreateWindow("flying teapot")
    glutDisplayFunc(display)
    glutIdleFunc(animate)

    glEnable(GL_DEPTH_TEST)
    glMatrixMode(GL_PROJECTION)
    glFrustum(-1, 1, -1, 1, 0.5, 3)
    glMatrixMode(GL_MODELVIEW)
    gluLookAt(1, 1, 1, 0, 0, 0, 0, 1, 0)

    glutMainLoop()


if __name__ == "__main__":
    main()
