"""A menu on the right button."""

# events: menu:cone
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *

SHAPES = [glutSolidOctahedron, lambda: glutSolidCone(0.7, 0.9, 12, 2)]
chosen = 0


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    glRotatef(-60, 1, 0, 0)
    SHAPES[chosen]()
    glutSwapBuffers()


def choose(value):
    global chosen
    chosen = value
    glutPostRedisplay()
    return 0


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("menu choice")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
glutCreateMenu(choose)
glutAddMenuEntry(b"octahedron", 0)
glutAddMenuEntry(b"cone", 1)
glutAttachMenu(GLUT_RIGHT_BUTTON)
glutMainLoop()
