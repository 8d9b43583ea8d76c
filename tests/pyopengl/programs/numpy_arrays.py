"""Vertex arrays from NumPy's default types, from lists and from bytes."""

import numpy as np
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *

angles = np.linspace(0, 2 * np.pi, 13)
rim = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(13)]) * 0.8


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glEnableClientState(GL_VERTEX_ARRAY)
    glEnableClientState(GL_NORMAL_ARRAY)
    glVertexPointer(3, GL_FLOAT, 0, rim.astype("f").tobytes())
    glNormalPointer(GL_FLOAT, 0, (rim * 0.7 + [0, 0, 0.5]).tolist())
    glLightfv(GL_LIGHT0, GL_POSITION, np.array([1, 0, 1, 0]))
    glDrawArrays(GL_POLYGON, 0, 7)
    glVertexPointer(3, GL_DOUBLE, 0, rim)
    glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_INT, [7, 8, 9, 9, 10, 11])
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("numpy arrays")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glutMainLoop()
