"""Selection mode, with the hit records unpacked, and gluUnProject."""

# events: click:left,150,80
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *

picked, marks = set(), []


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    for name in range(3):
        glLoadName(name)
        glColor3f(1, name in picked, 0)
        glRectf(name * 0.6 - 0.9, -0.5, name * 0.6 - 0.4 + 0.2 * (name == 2), 0.5)
    glColor3f(0, 0, 1)
    for x, y, _ in marks:
        glRectf(x, y, x + 0.2, y + 0.2)
    glutSwapBuffers()


def mouse(button, state, x, y):
    if state != GLUT_DOWN:
        return
    viewport = glGetIntegerv(GL_VIEWPORT)
    glSelectBuffer(64)
    glRenderMode(GL_SELECT)
    glInitNames()
    glPushName(0)
    glMatrixMode(GL_PROJECTION)
    gluPickMatrix(x, viewport[3] - y, 3, 3, viewport)
    draw()
    glLoadIdentity()
    glMatrixMode(GL_MODELVIEW)
    for _near, _far, names in glRenderMode(GL_RENDER):
        picked.update(names)
    marks.append(gluUnProject(x, viewport[3] - y, 0.5))
    glutPostRedisplay()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("picking")
glutDisplayFunc(draw)
glutMouseFunc(mouse)
glutMainLoop()
