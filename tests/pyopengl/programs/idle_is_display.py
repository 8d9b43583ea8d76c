"""The display function doubles as the idle function."""

# events: step:25
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT)
    glRotatef(2, 1, 1, 1)
    glutWireTeapot(0.55)
    glFlush()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_SINGLE | GLUT_RGBA)
glutInitWindowSize(200, 160)
glutCreateWindow("idle is display")
glutDisplayFunc(draw)
glutIdleFunc(draw)
glutMainLoop()
