import numpy as np
from OpenGL.GL import *


def compile_model(path):
    model = glGenLists(1)
    glNewList(model, GL_COMPILE)
    glBegin(GL_TRIANGLES)
    for a, b, c in np.loadtxt(path).reshape(-1, 3, 3):
        normal = np.cross(b - a, c - a)
        glNormal3fv(normal / np.linalg.norm(normal))
        for corner in a, b, c:
            glVertex3fv(corner)
    glEnd()
    glEndList()
    return model
