"""A timer, multisampling, and a rotation that builds up from one display to the next."""

# events: step:12
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glRotatef(3, 1, 3, 0)
    glutSolidCube(2)
    glutSwapBuffers()


def tick(value):
    glutPostRedisplay()
    glutTimerFunc(50, tick, value + 1)


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_MULTISAMPLE)
glutInitWindowSize(200, 160)
glutCreateWindow("timer cube")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glEnable(GL_MULTISAMPLE)
glMatrixMode(GL_PROJECTION)
gluPerspective(45, 1.25, 0.1, 50)
glMatrixMode(GL_MODELVIEW)
glTranslatef(0, 0, -6)
glutTimerFunc(50, tick, 1)
glutMainLoop()
