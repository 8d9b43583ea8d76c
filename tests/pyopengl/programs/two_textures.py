"""ARB_multitexture under its own names, with generated coordinates."""

from OpenGL.GL import *
from OpenGL.GL.ARB.multitexture import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glBegin(GL_TRIANGLES)
    for x, y in (-0.9, -0.9), (0.9, -0.9), (0, 0.9):
        glMultiTexCoord2fARB(GL_TEXTURE0_ARB, x, y)
        glVertex2f(x, y)
    glEnd()
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("two textures")
glutDisplayFunc(draw)
assert glInitMultitextureARB()
for unit, texels in (
    (GL_TEXTURE0_ARB, [1, 0, 1, 1, 0, 1, 1, 1]),
    (GL_TEXTURE1_ARB, [1] * 4 + [0.4] * 4),
):
    glActiveTextureARB(unit)
    glBindTexture(GL_TEXTURE_1D, glGenTextures(1))
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA, 2, 0, GL_RGBA, GL_FLOAT, texels)
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)
    glEnable(GL_TEXTURE_1D)
glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR)
glTexGenfv(GL_S, GL_OBJECT_PLANE, [0, 3, 0, 0])
glEnable(GL_TEXTURE_GEN_S)
glutMainLoop()
