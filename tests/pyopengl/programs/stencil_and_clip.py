"""A stencil mask, a clip plane and the attribute stack."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)
    glEnable(GL_STENCIL_TEST)
    glPushAttrib(GL_ALL_ATTRIB_BITS)
    glColorMask(False, False, False, False)
    glDepthMask(GL_FALSE)
    glStencilFunc(GL_ALWAYS, 1, 0xFFFFFFFF)
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE)
    glutSolidTorus(0.2, 0.5, 8, 20)
    glPopAttrib()
    glStencilFunc(GL_EQUAL, 1, ~0)
    glClipPlane(GL_CLIP_PLANE0, [1.0, 1.0, 0.0, 0.4])
    glEnable(GL_CLIP_PLANE0)
    glutSolidSphere(0.8, 30, 30)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH | GLUT_STENCIL)
glutInitWindowSize(200, 160)
glutCreateWindow("stencil and clip")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
glutMainLoop()
