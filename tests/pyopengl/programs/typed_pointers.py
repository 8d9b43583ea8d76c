"""glVertexPointerd and its kin."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *

POINTS = [[-0.9, -0.8], [0.9, -0.8], [0.6, 0.8], [-0.6, 0.8]]


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glEnableClientState(GL_VERTEX_ARRAY)
    glEnableClientState(GL_COLOR_ARRAY)
    glVertexPointerd(POINTS)
    glColorPointerf([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0]])
    glDrawElementsui(GL_TRIANGLES, [0, 1, 2])
    glColorPointerub([[255, 255, 255, 255]] * 4)
    glDrawElementsub(GL_LINE_LOOP, [0, 2, 3])
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("typed pointers")
glutDisplayFunc(draw)
glutMainLoop()
