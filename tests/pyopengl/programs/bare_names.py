"""Calls without a type suffix, with numbers or with one sequence."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    glLight(GL_LIGHT0, GL_POSITION, (1, 2, 3, 0))
    glLight(GL_LIGHT0, GL_SPOT_EXPONENT, 2)
    glMaterial(GL_FRONT, GL_SPECULAR, [1, 1, 1, 1])
    glMaterial(GL_FRONT, GL_SHININESS, 40)
    glEnable(GL_COLOR_MATERIAL)
    glColor(1, 0.5, 0)
    glBegin(GL_TRIANGLES)
    glNormal(0, 0, 1)
    glVertex(-1, -1)
    glColor((0, 1, 0, 1))
    glVertex((1, -1, 0))
    glVertex([0, 0, 0, 1])
    glEnd()
    glTranslate(0, 0.4, 0)
    glRotate(60, 1, 0, 0)
    glScale(1, 1, 1)
    glutSolidTorus(0.15, 0.4, 12, 24)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("bare names")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
glutMainLoop()
