"""What the scenes are written with: short forms of GL calls, and meshes built by hand."""

import numpy as np

from glight.GL import *
from glight.GLU import *
from glight.GLUT import *

WHITE, BLACK = (1, 1, 1, 1), (0, 0, 0, 1)


def begin(eye=(0, 0, 6), *, at=(0, 0, 0), fovy=40, near=1, far=40, background=BLACK):
    glClearColor(*background)
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glEnable(GL_DEPTH_TEST)
    glEnable(GL_LIGHTING)
    glMatrixMode(GL_PROJECTION)
    gluPerspective(fovy, 1, near, far)
    glMatrixMode(GL_MODELVIEW)
    if eye:
        gluLookAt(*eye, *at, 0, 1, 0)


def light(number, **parameters):
    glEnable(GL_LIGHT0 + number)
    for name, value in ({"diffuse": WHITE, "specular": WHITE} | parameters).items():
        glLightfv(GL_LIGHT0 + number, globals()[f"GL_{name.upper()}"], value)


def material(face=GL_FRONT_AND_BACK, **parameters):
    plain = {"ambient": (0.2, 0.2, 0.2, 1), "specular": BLACK, "emission": BLACK, "shininess": 0}
    for name, value in (plain | parameters).items():
        glMaterialfv(face, globals()[f"GL_{name.upper()}"], value)


def placed(draw, at=(0, 0, 0), turn=None, scale=None):
    glPushMatrix()
    glTranslatef(*at)
    if turn:
        glRotatef(*turn)
    if scale:
        glScalef(*scale)
    draw()
    glPopMatrix()


def grid(surface, across, along):
    """Quads (N, 4, 3) of positions and of normals, from a function of u and v from 0 to 1."""
    u, v = np.meshgrid(np.linspace(0, 1, across + 1), np.linspace(0, 1, along + 1), indexing="ij")
    return [
        np.stack([a[:-1, :-1], a[1:, :-1], a[1:, 1:], a[:-1, 1:]], axis=2).reshape(-1, 4, 3)
        for a in (np.stack(np.broadcast_arrays(*xyz, u)[:3], axis=-1) for xyz in surface(u, v))
    ]


def ball(radius=1.0, slices=28, stacks=14):
    """With its poles on y, where GLUT's are on z."""

    def surface(u, v):
        around, up = 2 * np.pi * u, np.pi * (v - 0.5)
        normal = np.array([np.cos(up) * np.sin(around), np.sin(up), np.cos(up) * np.cos(around)])
        return radius * normal, normal

    return grid(surface, slices, stacks)


def ring(tube, radius, sides=18, rings=36):
    def surface(u, v):
        a, b = 2 * np.pi * u, 2 * np.pi * v
        normal = np.array([np.cos(a) * np.cos(b), np.sin(a) * np.cos(b), np.sin(b)])
        return radius * np.array([np.cos(a), np.sin(a), 0 * a]) + tube * normal, normal

    return grid(surface, rings, sides)


def floor(size, cells):
    return grid(lambda u, v: ((size * (u - 0.5), 0, size * (0.5 - v)), (0, 1, 0)), cells, cells)


def box(size, cells=1):
    positions, normals = floor(size, cells)
    positions = np.add(positions, (0, size / 2, 0))
    faces = [
        [np.roll(a * flip, shift, axis=-1) for a in (positions, normals)]
        for shift in range(3)
        for flip in ((1, 1, 1), (-1, -1, 1))
    ]
    return [np.concatenate(arrays) for arrays in zip(*faces, strict=True)]


def with_face_normals(mesh):
    quads = mesh[0]
    normals = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return quads, np.repeat(normals[:, None], 4, axis=1)


def rewound(mesh):
    return [array[:, ::-1] for array in mesh]


def as_array(mesh, mode=GL_QUADS):
    positions, normals = mesh
    corners = [0, 1, 2, 3] if mode == GL_QUADS else [0, 1, 2, 0, 2, 3]
    glEnableClientState(GL_VERTEX_ARRAY)
    glVertexPointer(3, GL_FLOAT, 0, positions[:, corners].astype(np.float32).copy())
    if normals is not None:
        glEnableClientState(GL_NORMAL_ARRAY)
        glNormalPointer(GL_FLOAT, 0, normals[:, corners].astype(np.float32).copy())
    glDrawArrays(mode, 0, len(positions) * len(corners))
    glDisableClientState(GL_NORMAL_ARRAY)


def as_blocks(mesh):
    """One Begin/End block for each face."""
    for positions, normals in zip(*(array.tolist() for array in mesh), strict=True):
        glBegin(GL_POLYGON)
        for position, normal in zip(positions, normals, strict=True):
            glNormal3fv(normal)
            glVertex3fv(position)
        glEnd()


def sphere(radius=1.0, slices=32):
    return lambda: glutSolidSphere(radius, slices, slices)


def axes(length=2):
    glDisable(GL_LIGHTING)
    for direction in np.identity(3):
        glColor3fv(direction)
        glBegin(GL_LINES)
        glVertex3f(0, 0, 0)
        glVertex3fv(length * direction)
        glEnd()
    glEnable(GL_LIGHTING)
