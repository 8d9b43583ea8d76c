"""A sibling package and a data file, both found beside the script."""

from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *
from parts.loader import compile_model


def draw():
    from OpenGL.GL import glCallList as call

    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glRotatef(35, 1, 2, 0)
    call(model)
    glutSwapBuffers()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("model beside script")
glutDisplayFunc(draw)
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMatrixMode(GL_PROJECTION)
glOrtho(-1.25, 1.25, -1, 1, -2, 2)
glMatrixMode(GL_MODELVIEW)
model = compile_model("parts/pyramid.txt")
glutMainLoop()
