"""ctypes arrays and numbers, made with the GL types."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def vec(*values):
    return (GLfloat * len(values))(*values)


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLightfv(GL_LIGHT0, GL_POSITION, GLfloat_4(-1, 1, 1, 0))
    glMaterialfv(GL_FRONT, GL_DIFFUSE, vec(0.9, 0.3, 0.6, 1))
    glLoadMatrixd((GLdouble * 16)(1, 0, 0, 0, 0.3, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1))
    glRotatef(GLfloat(70), 1, 0, ctypes.c_float(0))
    glutSolidCone(0.6, 0.8, GLint(20), 4)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("ctypes values")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
glutMainLoop()
