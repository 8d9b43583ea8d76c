"""Keys as bytes, special keys, modifiers and key releases."""

# events: key:d key:D key:left key:up key:ctrl+g key:alt+b
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *

state = {"x": 0, "y": 0, "green": 0, "blue": 0, "size": 0.1}


def draw():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glColor3f(1, state["green"], state["blue"])
    glRectf(state["x"], state["y"], state["x"] + state["size"], state["y"] + 0.5)
    glutSwapBuffers()


def key(code, x, y):
    if code == b"\x1b":
        exit()
    if code.decode().lower() == "d":
        state["x"] += 0.3 if glutGetModifiers() == GLUT_ACTIVE_SHIFT else 0.1
    state["green"] += ord(code) == 7
    state["blue"] += bool(glutGetModifiers() & GLUT_ACTIVE_ALT)


def special(code, x, y):
    state["x"] -= 0.8 * (code == GLUT_KEY_LEFT)
    state["y"] += 0.2 * (code == GLUT_KEY_UP)


def released(code, x, y):
    state["size"] += 0.1
    glutPostRedisplay()


glutInit(sys.argv)
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(200, 160)
glutCreateWindow("keys and modifiers")
glutDisplayFunc(draw)
glutKeyboardFunc(key)
glutKeyboardUpFunc(released)
glutSpecialFunc(special)
glutMainLoop()
