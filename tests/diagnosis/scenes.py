"""Correct programs, which the cases edit. Each defines `init` and `display`."""

PRELUDE = """
from math import cos, pi, sin, sqrt
import numpy as np
from glight.GL import *
from glight.GLU import *
from glight.GLUT import *
"""

CAMERA = """
    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    gluPerspective(45, 1, 1, 40)
    glMatrixMode(GL_MODELVIEW)
    glEnable(GL_DEPTH_TEST)"""

SCENES = {}

SCENES["shapes"] = f"""
def init():{CAMERA}
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    # init

def display():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    gluLookAt(3, 2, 7, 0, 0, 0, 0, 1, 0)
    glLightfv(GL_LIGHT0, GL_POSITION, (2, 4, 5, 1))
    # lights
    glPushMatrix()
    glTranslatef(-1.4, 0, 0)
    glRotatef(70, 0, 1, 0)
    # ball
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, (0.9, 0.2, 0.1, 1))
    glMaterialfv(GL_FRONT, GL_SPECULAR, (1, 1, 1, 1))
    glMaterialf(GL_FRONT, GL_SHININESS, 90)
    glutSolidSphere(1.2, 32, 24)
    glPopMatrix()
    glPushMatrix()
    glTranslatef(1.4, 0, 0)
    # ring
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, (0.1, 0.3, 0.9, 1))
    glMaterialfv(GL_FRONT, GL_SPECULAR, (0, 0, 0, 1))
    glutSolidTorus(0.3, 0.8, 16, 32)
    glPopMatrix()
    # end
"""

SCENES["teapot"] = f"""
def init():{CAMERA}
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    glEnable(GL_COLOR_MATERIAL)
    # init

def display():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    gluLookAt(0, 2, 5, 0, 0, 0, 0, 1, 0)
    glLightfv(GL_LIGHT0, GL_POSITION, (1, 2, 3, 0))
    glRotatef(50, 0, 1, 0)
    glColor3f(0.9, 0.6, 0.2)
    glutSolidTeapot(1.2)
    # end
"""

SCENES["box"] = f"""
FACES = [
    ((0, 0, 1), [(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)]),
    ((1, 0, 0), [(1, -1, 1), (1, -1, -1), (1, 1, -1), (1, 1, 1)]),
    ((0, 1, 0), [(-1, 1, 1), (1, 1, 1), (1, 1, -1), (-1, 1, -1)]),
    ((0, 0, -1), [(1, -1, -1), (-1, -1, -1), (-1, 1, -1), (1, 1, -1)]),
    ((-1, 0, 0), [(-1, -1, -1), (-1, -1, 1), (-1, 1, 1), (-1, 1, -1)]),
    ((0, -1, 0), [(-1, -1, -1), (1, -1, -1), (1, -1, 1), (-1, -1, 1)]),
]

def init():{CAMERA}
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    # init

def display():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    gluLookAt(3, 3, 5, 0, 0, 0, 0, 1, 0)
    glLightfv(GL_LIGHT0, GL_POSITION, (3, 6, 4, 1))
    # box
    glBegin(GL_QUADS)
    for normal, corners in FACES:
        glNormal3fv(normal)
        for corner in corners:
            glVertex3fv(corner)
    glEnd()
    # end
"""

SCENES["globe"] = f"""
def point(i, j):
    a, b = 2 * pi * i / 24, pi * j / 12
    return np.array((sin(b) * cos(a), sin(b) * sin(a), cos(b)))

def init():{CAMERA}
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    glMaterialfv(GL_FRONT_AND_BACK, GL_DIFFUSE, (0.2, 0.8, 0.4, 1))
    # init

def display():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    glTranslatef(0, 0, -4)
    glRotatef(-60, 1, 0, 0)
    # globe
    for i in range(24):
        for j in range(12):
            corners = [point(i, j), point(i, j + 1), point(i + 1, j + 1), point(i + 1, j)]
            glBegin(GL_POLYGON)
            for p in corners:
                glNormal3fv(p)
                glVertex3fv(p)
            glEnd()
    # end
"""

SCENES["stage"] = f"""
def floor(n):
    glNormal3f(0, 1, 0)
    steps = np.linspace(-4, 4, n + 1)
    for x0, x1 in zip(steps, steps[1:]):
        glBegin(GL_QUAD_STRIP)
        for z in steps:
            glVertex3f(x1, 0, z)
            glVertex3f(x0, 0, z)
        glEnd()

def init():{CAMERA}
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT1)
    glLightfv(GL_LIGHT1, GL_DIFFUSE, (1, 1, 0.8, 1))
    glLightf(GL_LIGHT1, GL_SPOT_CUTOFF, 25)
    # init

def display():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    gluLookAt(0, 6, 9, 0, 0, 0, 0, 1, 0)
    glLightfv(GL_LIGHT1, GL_POSITION, (0.5, 4, 0, 1))
    glLightfv(GL_LIGHT1, GL_SPOT_DIRECTION, (0, -1, 0))
    floor(32)
    # end
"""

SCENES["hills"] = f"""
n = 40
x, z = np.meshgrid(np.linspace(-3, 3, n), np.linspace(-3, 3, n))
points = np.stack([x, 0.5 * np.sin(2 * x) * np.cos(2 * z), z], -1).reshape(-1, 3).astype("f")
slopes = [-np.cos(2 * x) * np.cos(2 * z), np.ones_like(x), np.sin(2 * x) * np.sin(2 * z)]
normals = np.stack(slopes, -1).reshape(-1, 3).astype("f")
normals /= np.linalg.norm(normals, axis=1, keepdims=True)
first = np.arange(n * n).reshape(n, n)[:-1, :-1].reshape(-1, 1)
quads = (first + [0, n, n + 1, 1]).astype("uint32")
# arrays

def init():{CAMERA}
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    glEnableClientState(GL_VERTEX_ARRAY)
    glEnableClientState(GL_NORMAL_ARRAY)
    # init

def display():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    gluLookAt(0, 5, 7, 0, 0, 0, 0, 1, 0)
    glLightfv(GL_LIGHT0, GL_POSITION, (1, 3, 1, 0))
    glVertexPointer(3, GL_FLOAT, 0, points)
    glNormalPointer(GL_FLOAT, 0, normals)
    glDrawElements(GL_QUADS, quads.size, GL_UNSIGNED_INT, quads)
    # end
"""

SCENES["avenue"] = f"""
def init():{CAMERA}
    glClearColor(0.6, 0.7, 0.8, 1)
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    glEnable(GL_FOG)
    glFogfv(GL_FOG_COLOR, (0.6, 0.7, 0.8, 1))
    glFogf(GL_FOG_DENSITY, 0.08)
    glNewList(1, GL_COMPILE)
    glMaterialfv(GL_FRONT, GL_DIFFUSE, (0.1, 0.6, 0.1, 1))
    glRotatef(-90, 1, 0, 0)
    glutSolidCone(0.8, 2.5, 20, 4)
    glEndList()
    # init

def display():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    gluLookAt(0, 2, 8, 0, 1, 0, 0, 1, 0)
    for i in range(10):
        glPushMatrix()
        glTranslatef(2 * (-1) ** i, 0, -2 * i)
        glCallList(1)
        glPopMatrix()
    # end
"""

SCENES["orrery"] = f"""
def init():{CAMERA}
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    # init

def display():
    quadric = gluNewQuadric()
    # quadric
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    gluLookAt(0, 4, 9, 0, 0, 0, 0, 1, 0)
    glLightfv(GL_LIGHT0, GL_POSITION, (0, 0, 0, 1))
    glMaterialfv(GL_FRONT, GL_DIFFUSE, (1, 0.8, 0, 1))
    glMaterialfv(GL_FRONT, GL_EMISSION, (1, 0.8, 0, 1))
    glutSolidSphere(1, 24, 16)
    glMaterialfv(GL_FRONT, GL_EMISSION, (0, 0, 0, 1))
    glRotatef(40, 0, 1, 0)
    glTranslatef(3, 0, 0)
    glMaterialfv(GL_FRONT, GL_DIFFUSE, (0.2, 0.4, 1, 1))
    gluSphere(quadric, 0.9, 24, 16)
    # end
"""

SCENES["poster"] = """
def init():
    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    gluOrtho2D(0, 100, 0, 100)
    glMatrixMode(GL_MODELVIEW)
    glClearColor(1, 1, 1, 1)
    # init

def display():
    glClear(GL_COLOR_BUFFER_BIT)
    glColor3f(0.2, 0.4, 0.8)
    glRectf(10, 10, 70, 70)
    glColor3f(1, 0.5, 0)
    glBegin(GL_TRIANGLES)
    glVertex2f(30, 30)
    glVertex2f(90, 40)
    glVertex2f(50, 90)
    glEnd()
    # end
"""

SCENES["window"] = f"""
def pane():
    glMaterialfv(GL_FRONT, GL_DIFFUSE, (0.3, 0.6, 1, 0.4))
    glBegin(GL_QUADS)
    glNormal3f(0, 0, 1)
    for x, y in (-1, -1), (1, -1), (1, 1), (-1, 1):
        glVertex3f(x, y, 1.5)
    glEnd()

def solid():
    glMaterialfv(GL_FRONT, GL_DIFFUSE, (0.9, 0.3, 0.2, 1))
    glutSolidIcosahedron()

def init():{CAMERA}
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    glEnable(GL_BLEND)
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
    # init

def display():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    gluLookAt(2, 1, 6, 0, 0, 0, 0, 1, 0)
    solid(); pane()
    # end
"""
