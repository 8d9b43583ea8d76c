"""Two subwindows with their own state, one of them clicked and one overhanging the edge."""

# events: click:left,30,40
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def painter(shape):
    def draw():
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
        shape()
        glutSwapBuffers()

    return draw


def mouse(button, state, x, y):
    glClearColor(x / 40, y / 40, 0, 1)
    glutPostRedisplay()


draw = painter(lambda: glutWireSphere(0.9, 12, 8))
glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("subwindows")
glutDisplayFunc(draw)
glutCreateSubWindow(1, 10, 10, 90, 70)
glutDisplayFunc(painter(lambda: glutSolidTeapot(0.5)))
glutMouseFunc(mouse)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
glutCreateSubWindow(1, 130, 90, 100, 100)
glutDisplayFunc(painter(glutSolidTetrahedron))
glClearColor(0, 0.3, 0.5, 1)
glutMainLoop()
