"""Mouse callbacks that draw straight into a single buffer, which is never cleared again."""

# events: click:left,30,40 click:right,150,120 drag:left,50,-30 wheel:1
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT)
    glFlush()


def dab(x, y, size=6):
    glRecti(x - size, y - size, x + size, y + size)
    glFlush()


def mouse(button, state, x, y):
    glColor3f(button == 0, button == 2, button == 3)
    dab(x, y, 12 if state == GLUT_DOWN else 3)


glutInit(sys.argv)
glutInitDisplayMode(GLUT_SINGLE)
glutInitWindowSize(200, 160)
glutCreateWindow("painting")
glutDisplayFunc(draw)
gluOrtho2D(0, 200, 160, 0)
glutMouseFunc(mouse)
glutMotionFunc(dab)
glutMainLoop()
