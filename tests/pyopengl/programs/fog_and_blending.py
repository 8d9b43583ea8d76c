"""Fog, blending, stippled lines, hints and named display lists."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    glListBase(base)
    for _ in range(4):
        glTranslatef(0.15, 0.1, -0.2)
        glCallLists([0, 1])
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("fog and blending")
glutDisplayFunc(draw)
base = glGenLists(2)
glNewList(base, GL_COMPILE)
glColor4f(1, 0.2, 0.2, 0.5)
glRectd(-0.9, -0.9, 0, 0)
glEndList()
glNewList(base + 1, GL_COMPILE)
glColor4d(1, 1, 1, 1)
glutWireCube(0.4)
glEndList()
glEnable(GL_BLEND)
glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
glEnable(GL_LINE_STIPPLE)
glLineStipple(1, 0x0FFF)
glLineWidth(2)
glEnable(GL_FOG)
glFogi(GL_FOG_MODE, GL_EXP2)
glFogfv(GL_FOG_COLOR, (0, 0.4, 0.8, 1))
glHint(GL_FOG_HINT, GL_NICEST)
glutMainLoop()
