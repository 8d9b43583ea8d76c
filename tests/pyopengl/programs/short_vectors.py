"""A bare number or a one-element list for a *v call, and vectors that are too long."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glMaterialfv(GL_FRONT, GL_SPECULAR, (1, 1, 1, 1))
    glLightfv(GL_LIGHT0, GL_SPOT_DIRECTION, (0, 0, -1, 0))
    glLightModelfv(GL_LIGHT_MODEL_LOCAL_VIEWER, [0.0])
    for x, shininess in (-0.5, 10.0), (0.5, [100.0]):
        glLoadIdentity()
        glTranslatef(x, 0, 0)
        glMaterialfv(GL_FRONT, GL_SHININESS, shininess)
        glMaterialfv(GL_FRONT, GL_DIFFUSE, [0.2, 0.5 + x, 0.8, 1, 99])
        glutSolidSphere(0.45, 24, 24)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("short vectors")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
glutMainLoop()
