"""glReadPixels and glDrawPixels, a zoom and a bitmap."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glColor3f(0.9, 0.6, 0.1)
    glRectf(-0.9, -0.9, -0.7, -0.6)
    corner = glReadPixels(0, 0, 40, 40, GL_RGBA, GL_UNSIGNED_BYTE)
    glRasterPos2f(0, -0.5)
    glPixelZoom(2, 2)
    glDrawPixels(40, 40, GL_RGBA, GL_UNSIGNED_BYTE, corner)
    glColor3f(0, 1, 1)
    glWindowPos2i(20, 120)
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1)
    glBitmap(16, 16, 0, 0, 16, 0, bytes([0xF0, 0xFF] * 16))
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("pixels")
glutDisplayFunc(draw)
glutMainLoop()
