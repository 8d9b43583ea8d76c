"""Times shapes, evaluators, NURBS, tessellation and text beside PyOpenGL on freeglut and GLU.

Each job is a 512×512 frame read into NumPy, from a camera that turns. Needs `xvfb-run`.
"""

import json
import math
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np

SIZE = 512
KNOTS = [0, 0, 0, 0, 1, 1, 1, 1]
HILL = np.float32(
    [[(x, y, 1 - x * x - y * y) for y in np.linspace(-1, 1, 4)] for x in np.linspace(-1, 1, 4)]
)
FLOWER = [
    ((0.7 + 0.2 * math.sin(9 * a)) * math.cos(a), (0.7 + 0.2 * math.sin(9 * a)) * math.sin(a), 0)
    for a in np.linspace(0, 2 * math.pi, 200, endpoint=False)
]


def teapot(gl, frame):
    gl.glutSolidTeapot(0.6)


def growing_sphere(gl, frame):
    gl.glutSolidSphere(0.5 + frame / 1000, 50, 50)


def quadrics(gl, frame):
    quadric = gl.gluNewQuadric()
    for n in range(20):
        gl.glRotatef(18, 0, 1, 0)
        gl.gluCylinder(quadric, 0.1, 0.01 * n, 0.9, 20, 10)
    gl.gluDeleteQuadric(quadric)


def bezier_patch(gl, frame):
    gl.glMap2f(gl.GL_MAP2_VERTEX_3, 0, 1, 0, 1, HILL)
    gl.glEnable(gl.GL_MAP2_VERTEX_3)
    gl.glMapGrid2f(40, 0, 1, 40, 0, 1)
    gl.glEvalMesh2(gl.GL_FILL, 0, 40, 0, 40)


def nurbs_surface(gl, frame):
    nurbs = gl.gluNewNurbsRenderer()
    gl.gluNurbsProperty(nurbs, gl.GLU_SAMPLING_TOLERANCE, 25)
    gl.gluBeginSurface(nurbs)
    gl.gluNurbsSurface(nurbs, KNOTS, KNOTS, HILL, gl.GL_MAP2_VERTEX_3)
    gl.gluEndSurface(nurbs)
    gl.gluDeleteNurbsRenderer(nurbs)


def tessellated_polygon(gl, frame):
    tess = gl.gluNewTess()
    gl.gluTessCallback(tess, gl.GLU_TESS_BEGIN, gl.glBegin)
    gl.gluTessCallback(tess, gl.GLU_TESS_VERTEX, gl.glVertex3dv)
    gl.gluTessCallback(tess, gl.GLU_TESS_END, gl.glEnd)
    gl.gluTessBeginPolygon(tess, None)
    gl.gluTessBeginContour(tess)
    for x, y, z in FLOWER:
        gl.gluTessVertex(tess, (x + frame / 1000, y, z), (x, y, z))
    gl.gluTessEndContour(tess)
    gl.gluTessEndPolygon(tess)
    gl.gluDeleteTess(tess)


def bitmap_text(gl, frame):
    for line in range(10):
        gl.glRasterPos2f(-0.8, line / 20)
        for letter in f"Line {line} of frame {frame}, one letter at a time":
            gl.glutBitmapCharacter(gl.GLUT_BITMAP_HELVETICA_12, ord(letter))


def stroke_text(gl, frame):
    gl.glScalef(0.0005, 0.0005, 1)
    for letter in f"Frame {frame}, one letter at a time":
        gl.glutStrokeCharacter(gl.GLUT_STROKE_ROMAN, ord(letter))


JOBS = [
    teapot,
    growing_sphere,
    quadrics,
    bezier_patch,
    nurbs_surface,
    tessellated_polygon,
    bitmap_text,
    stroke_text,
]


def best_time(job, modules, read):
    gl = SimpleNamespace(**{name: getattr(m, name) for m in modules for name in dir(m)})
    for switch in gl.GL_LIGHTING, gl.GL_LIGHT0, gl.GL_DEPTH_TEST, gl.GL_AUTO_NORMAL:
        gl.glEnable(switch)

    def seconds(frame):
        start = time.perf_counter()
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        gl.glLoadIdentity()
        gl.glRotatef(frame / 2, 1, 0.3, 0)
        job(gl, frame)
        read()
        return time.perf_counter() - start

    return min(map(seconds, range(60)))


def pyopengl_times():
    from OpenGL import GL, GLU, GLUT

    def read():
        pixels = GL.glReadPixels(0, 0, SIZE, SIZE, GL.GL_RGB, GL.GL_UNSIGNED_BYTE)
        return np.frombuffer(pixels, np.uint8).reshape(SIZE, SIZE, 3)[::-1]

    GLUT.glutInit()
    GLUT.glutInitDisplayMode(GLUT.GLUT_DOUBLE | GLUT.GLUT_DEPTH)
    GLUT.glutInitWindowSize(SIZE, SIZE)
    GLUT.glutCreateWindow(b"benchmark")
    return [best_time(job, [GL, GLU, GLUT], read) for job in JOBS]


def main():
    import glight
    from glight import GL, GLU, GLUT

    theirs = json.loads(subprocess.check_output(["xvfb-run", "-a", sys.executable, __file__, "-"]))
    ours = []
    for job in JOBS:
        with glight.Context(SIZE, SIZE) as context:
            ours.append(best_time(job, [GL, GLU, GLUT], context.frame))
    print("| frame | PyOpenGL, ms | glight, ms | ratio |\n|---|---|---|---|")
    for job, slow, fast in zip(JOBS, theirs, ours, strict=True):
        name = job.__name__.replace("_", " ")
        print(f"| {name} | {slow * 1e3:.2f} | {fast * 1e3:.2f} | {slow / fast:.1f}× |")


if __name__ == "__main__":
    print(json.dumps(pyopengl_times())) if sys.argv[1:] == ["-"] else main()
