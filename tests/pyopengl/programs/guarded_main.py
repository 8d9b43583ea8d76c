"""A main loop inside try, except and finally, with checks for what GLUT offers."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glRotatef(40, 1, 1, 0)
    glutSolidCylinder(0.4, glutGet(GLUT_WINDOW_HEIGHT) / 250, 16, 2)
    glutSwapBuffers()


def main():
    glutInit(sys.argv)
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
    glutInitWindowSize(200, 160)
    glutCreateWindow("guarded main")
    glutDisplayFunc(draw)
    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    glMatrixMode(GL_PROJECTION)
    glOrtho(-1.25, 1.25, -1, 1, -2, 2)
    glMatrixMode(GL_MODELVIEW)
    if bool(glutSetOption) and HAVE_FREEGLUT:
        glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_CONTINUE_EXECUTION)
    glutSetCursor(GLUT_CURSOR_NONE)
    try:
        glutMainLoop()
    except BaseException:
        sys.exit(1)
    finally:
        glDisable(GL_LIGHTING)
        glutDestroyWindow(1)


main()
