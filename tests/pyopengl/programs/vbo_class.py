"""OpenGL.arrays.vbo, with interleaved data, offsets, an index buffer and an update."""

# events: step:1
import numpy as np
from OpenGL.arrays import vbo
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *

rows = [[-1, -1, 1, 0, 0], [1, -1, 0, 1, 0], [1, 1, 0, 0, 1], [-1, 1, 1, 1, 1]]
vertices = vbo.VBO(np.array(rows, "f"))
corners = vbo.VBO(np.array([[0.5, 0.9], [0.9, 0.5], [0.9, 0.9]], "f"), usage="GL_STATIC_DRAW")
indices = vbo.VBO(np.array([0, 1, 2, 0, 2, 3], "H"), target=GL_ELEMENT_ARRAY_BUFFER)


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    vertices.bind()
    glEnableClientState(GL_VERTEX_ARRAY)
    glEnableClientState(GL_COLOR_ARRAY)
    glVertexPointer(2, GL_FLOAT, 20, vertices)
    glColorPointer(3, GL_FLOAT, 20, vertices + 8)
    with indices:
        glDrawElements(GL_TRIANGLES, len(indices), GL_UNSIGNED_SHORT, indices)
    vertices.unbind()
    glDisableClientState(GL_COLOR_ARRAY)
    glColor3f(1, 1, 0)
    with corners:
        glVertexPointerf(corners)
        glDrawArrays(GL_TRIANGLES, 0, len(corners))
    glutSwapBuffers()


def idle():
    vertices[2:3] = np.array([[0.3, 0.5, 1, 0, 1]], "f")
    glutPostRedisplay()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("vbo class")
glutDisplayFunc(draw)
glutIdleFunc(idle)
glutMainLoop()
