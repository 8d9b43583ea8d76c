"""glGet by return value and by out-parameter, with the results drawn."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    glRotatef(20, 0, 0, 1)
    glTranslatef(0.2, 0, 0)
    returned = glGetFloatv(GL_MODELVIEW_MATRIX)
    filled = (GLfloat * 16)()
    glGetFloatv(GL_MODELVIEW_MATRIX, filled)
    lights = GLint(0)
    glGetIntegerv(GL_MAX_LIGHTS, lights)
    _, _, width, height = glGetIntegerv(GL_VIEWPORT)
    glLoadMatrixf(returned)
    glMultMatrixf(filled)
    glColor3f(lights.value / 10, returned[3][0], glGetInteger(GL_MAX_LIGHTS) / 16)
    glRectf(-0.5, -0.5, width / 400, height / 800)
    glColor3fv(glGetLightfv(GL_LIGHT0, GL_DIFFUSE)[:3])
    if glGetString(GL_VERSION).decode() and not glIsEnabled(GL_FOG):
        glRectf(0, 0, glGetDoublev(GL_PROJECTION_MATRIX)[0][0] / 4, glGetFloat(GL_LINE_WIDTH) / 3)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("queries")
glutDisplayFunc(draw)
glutMainLoop()
