"""A repeating texture from Pillow's bytes."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *
from PIL import Image


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glBegin(GL_QUADS)
    for s, t in (0, 0), (1, 0), (1, 1), (0, 1):
        glTexCoord2f(2 * s, 2 * t)
        glVertex2f(1.6 * s - 0.8, 1.6 * t - 0.8 + s / 8)
    glEnd()
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("texture from bytes")
glutDisplayFunc(draw)
ramp = Image.linear_gradient("L").resize((30, 30))
image = Image.merge("RGB", [ramp, ramp.rotate(90), ramp.rotate(180)])
glBindTexture(GL_TEXTURE_2D, glGenTextures(1))
glPixelStorei(GL_UNPACK_ALIGNMENT, 1)
glTexImage2D(
    GL_TEXTURE_2D, 0, 3, 30, 30, 0, GL_RGB, GL_UNSIGNED_BYTE, image.tobytes("raw", "RGB", 0, -1)
)
glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)
glTexParameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST)
glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_DECAL)
glEnable(GL_TEXTURE_2D)
glutMainLoop()
