"""Qualified names, bound methods, glutReshapeWindow and a later resize."""

# events: resize:240,120
import OpenGL.GL as gl
import OpenGL.GLUT as glut
from OpenGL import GLU


class Application:
    def __init__(self):
        glut.glutInit(["demo"])
        glut.glutInitDisplayMode(glut.GLUT_DOUBLE | glut.GLUT_DEPTH)
        glut.glutCreateWindow("application")
        glut.glutReshapeWindow(150, 150)
        glut.glutReshapeFunc(self.reshape)
        glut.glutDisplayFunc(self.draw)
        self.sizes = []

    def reshape(self, width, height):
        self.sizes.append(width)
        gl.glViewport(0, 0, width, height)
        gl.glLoadIdentity()
        GLU.gluPerspective(50, width / height, 1, 20)
        GLU.gluLookAt(3, 3, 4, 0, 0, 0, 0, 1, 0)

    def draw(self):
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glColor3f(*(size / 300 for size in self.sizes[-3:]), *[1] * (3 - len(self.sizes)))
        glut.glutWireDodecahedron()
        glut.glutSwapBuffers()


if __name__ == "__main__":
    Application()
    glut.glutMainLoop()
