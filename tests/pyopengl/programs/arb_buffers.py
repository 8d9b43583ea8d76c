"""An extension module, with ArrayDatatype and a ctypes offset."""

import numpy as np
from OpenGL.arrays import ArrayDatatype as ADT
from OpenGL.GL import *
from OpenGL.GL.ARB.vertex_buffer_object import *
from OpenGL.GLU import *
from OpenGL.GLUT import *


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glEnableClientState(GL_VERTEX_ARRAY)
    glVertexPointer(2, GL_FLOAT, 0, ctypes.c_void_p(8))
    glDrawArrays(GL_TRIANGLES, 0, 3)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("arb buffers")
glutDisplayFunc(draw)
if not glInitVertexBufferObjectARB():
    sys.exit("no buffer objects")
data = np.array([9, 9, -0.8, -0.6, 0.7, -0.2, 0, 0.9], np.float32)
glBindBufferARB(GL_ARRAY_BUFFER_ARB, glGenBuffersARB(1))
glBufferDataARB(
    GL_ARRAY_BUFFER_ARB, ADT.arrayByteCount(data), ADT.voidDataPointer(data), GL_STATIC_DRAW_ARB
)
glutMainLoop()
