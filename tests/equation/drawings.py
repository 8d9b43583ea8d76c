"""Small pictures that use each part of the equation and of the pipeline around it."""

import numpy as np

import glight
from glight.GL import *
from glight.GLU import *
from glight.GLUT import *

SIZE = 64, 48


def stage():
    glClearColor(0.1, 0.2, 0.3, 1)
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glEnable(GL_DEPTH_TEST)
    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    gluPerspective(50, 4 / 3, 1, 20)
    glMatrixMode(GL_MODELVIEW)
    glLoadIdentity()
    gluLookAt(1, 1.5, 3, 0, 0, 0, 0, 1, 0)
    glEnable(GL_LIGHTING)
    glEnable(GL_LIGHT0)
    glEnable(GL_LIGHT3)
    glLightfv(GL_LIGHT0, GL_POSITION, (-1, 1, 2, 0))
    glLightfv(GL_LIGHT0, GL_DIFFUSE, (0.5, 0.4, 0.3, 1))
    glLightfv(GL_LIGHT3, GL_POSITION, (1, 3, 1, 1))
    glLightfv(GL_LIGHT3, GL_AMBIENT, (0.1, 0.2, 0.1, 1))
    glLightfv(GL_LIGHT3, GL_DIFFUSE, (0.2, 0.5, 0.9, 1))
    glLightfv(GL_LIGHT3, GL_SPECULAR, (1, 1, 1, 1))
    glLightfv(GL_LIGHT3, GL_SPOT_DIRECTION, (-0.3, -1, -0.3))
    glLightf(GL_LIGHT3, GL_SPOT_CUTOFF, 28)
    glLightf(GL_LIGHT3, GL_SPOT_EXPONENT, 3)
    glLightf(GL_LIGHT3, GL_LINEAR_ATTENUATION, 0.1)
    glMaterialfv(GL_FRONT, GL_SPECULAR, (0.6, 0.6, 0.6, 1))
    glMaterialfv(GL_FRONT, GL_EMISSION, (0.05, 0, 0.1, 1))
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 12)
    glMaterialfv(GL_BACK, GL_DIFFUSE, (0.9, 0.2, 0.2, 1))


def solids():
    glutSolidSphere(0.9, 10, 8)
    glutSolidTorus(0.25, 1.2, 6, 10)


def scatter(mode, count=12, each=lambda random: glColor3fv(random.random(3))):
    """Vertices at random, some of them behind the eye."""
    random = np.random.default_rng(mode)
    glBegin(mode)
    for _ in range(count):
        each(random)
        normal = random.normal(size=3)
        glNormal3fv(normal / np.linalg.norm(normal))
        glVertex3fv(random.uniform(-2, 2.5, 3))
    glEnd()


def floor(half=8, divisions=1):
    edges = np.linspace(-half, half, divisions + 1)
    glNormal3f(0, 1, 0)
    glBegin(GL_QUADS)
    for i, j in np.ndindex(divisions, divisions):
        for di, dj in (0, 0), (0, 1), (1, 1), (1, 0):
            glVertex3f(edges[i + di], -0.5, edges[j + dj])
    glEnd()


def smooth():
    solids()


def flat():
    glShadeModel(GL_FLAT)
    solids()
    for mode in GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_QUAD_STRIP, GL_QUADS, GL_POLYGON:
        scatter(mode, 4)


def local_viewer():
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, 1)
    solids()


def separate_specular():
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR)
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (-3, 2, 0, 1))
    solids()


def no_shininess():
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 0)
    glutSolidSphere(0.9, 10, 8)
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1)
    glMaterialf(GL_BACK, GL_SHININESS, 5)
    scatter(GL_TRIANGLES)


def two_sided():
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1)
    scatter(GL_TRIANGLE_STRIP)
    glFrontFace(GL_CW)
    glScalef(-1, 1, 1)
    solids()


def color_material():
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1)
    glColorMaterial(GL_BACK, GL_EMISSION)
    glEnable(GL_COLOR_MATERIAL)
    scatter(GL_TRIANGLE_STRIP)
    glColorMaterial(GL_FRONT, GL_AMBIENT_AND_DIFFUSE)
    scatter(GL_TRIANGLES)
    solids()


def material_per_vertex():
    def each(random):
        glMaterialfv(GL_FRONT, GL_DIFFUSE, random.random(4))
        glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, random.random(4) / 4)
        glMaterialf(GL_FRONT, GL_SHININESS, random.uniform(1, 20))

    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1)
    scatter(GL_TRIANGLE_STRIP, each=each)


def scaled_normals():
    glScalef(0.5, 0.7, 0.6)
    glTranslatef(-2, 0, 0)
    for switch in GL_DITHER, GL_RESCALE_NORMAL, GL_NORMALIZE:
        glEnable(switch)
        solids()
        glTranslatef(2, 0, 0)


def fog_and_near_plane():
    glEnable(GL_FOG)
    glFogfv(GL_FOG_COLOR, (1.7, 0.7, -0.5, 1))
    glFogf(GL_FOG_DENSITY, 0.2)
    floor()
    glFogi(GL_FOG_MODE, GL_LINEAR)
    glFogf(GL_FOG_END, 6)
    glShadeModel(GL_FLAT)
    glutSolidSphere(0.9, 10, 8)
    glFogf(GL_FOG_START, 3.5)
    glFogf(GL_FOG_END, 3.5)
    glutSolidTorus(0.25, 1.2, 6, 10)


def unlit_and_unsorted():
    glDisable(GL_LIGHTING)
    glDisable(GL_DEPTH_TEST)
    glEnable(GL_CULL_FACE)
    scatter(GL_TRIANGLE_STRIP)
    glColor3f(2, 0.5, -1)
    glutSolidCube(1)


def clipped():
    glClipPlane(GL_CLIP_PLANE2, (0, 0, -1, 0.2))
    glEnable(GL_CLIP_PLANE2)
    solids()


def unclipped_polygons():
    """Mesa splits quads differently when none of their vertices needs clipping."""
    glEnable(GL_COLOR_MATERIAL)
    glScalef(0.35, 0.35, 0.35)
    glEnable(GL_NORMALIZE)
    for mode in GL_QUADS, GL_QUAD_STRIP, GL_POLYGON, GL_TRIANGLE_FAN:
        scatter(mode, 8)
    glShadeModel(GL_FLAT)
    glRotatef(90, 0, 1, 0)
    scatter(GL_QUADS, 8)


def viewports():
    glViewport(0, 0, 30, 48)
    solids()
    glViewport(25, 10, 36, 30)
    glScissor(28, 10, 30, 30)
    glEnable(GL_SCISSOR_TEST)
    glClearColor(0.5, 0, 0, 1)
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    solids()


def points():
    glPointSize(5)
    scatter(GL_POINTS, 100)
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT)
    glPointSize(2)
    solids()


def lines():
    glEnable(GL_COLOR_MATERIAL)
    scatter(GL_LINE_LOOP)
    glLineWidth(3)
    scatter(GL_LINES)
    glShadeModel(GL_FLAT)
    scatter(GL_LINE_STRIP, 6)


def outlines():
    glEnable(GL_POLYGON_OFFSET_FILL)
    glPolygonOffset(1, 1)
    glutSolidSphere(0.8, 8, 6)
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE)
    glDisable(GL_LIGHTING)
    glutSolidSphere(0.8, 8, 6)
    glShadeModel(GL_FLAT)
    for mode in GL_QUADS, GL_QUAD_STRIP, GL_POLYGON:
        scatter(mode, 8, lambda random: glEdgeFlag(random.random() < 0.8))


FILLED = [
    smooth,
    flat,
    local_viewer,
    separate_specular,
    no_shininess,
    two_sided,
    color_material,
    material_per_vertex,
    scaled_normals,
    fog_and_near_plane,
    unlit_and_unsorted,
    clipped,
    unclipped_polygons,
    viewports,
]
THIN = [points, lines, outlines]


def render(drawing, size=SIZE, **options):
    return glight.render(lambda: (stage(), drawing()), size, **options)
