"""Unchanged PyOpenGL programs: glight beside PyOpenGL-accelerate on freeglut under Xvfb.

Both sides run the same file and end each frame with its pixels in a NumPy array.
"""

import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FRAMES = 15
PROGRAM = """
from OpenGL.GL import *
from OpenGL.GLU import *
from OpenGL.GLUT import *
from math import cos, sin

def display():
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glRotatef(1, 0, 1, 0)
{}
    glutSwapBuffers()

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
glutInitWindowSize(640, 480)
glutCreateWindow("benchmark")
for switch in GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL:
    glEnable(switch)
glMatrixMode(GL_PROJECTION)
gluPerspective(45, 4 / 3, 1, 50)
glMatrixMode(GL_MODELVIEW)
gluLookAt(0, 4, 9, 0, 0, 0, 0, 1, 0)
glutDisplayFunc(display)
glutIdleFunc(glutPostRedisplay)
glutMainLoop()
"""
SCENES = {
    "a teapot": "    glutSolidTeapot(2)",
    "100 spheres": """
    for i in range(100):
        glPushMatrix()
        glTranslatef(i % 10 * 0.6 - 2.7, 0, i // 10 * 0.6 - 2.7)
        glColor3f(i / 100, 0.5, 1)
        glutSolidSphere(0.25, 20, 20)
        glPopMatrix()""",
    "a surface of 20,000 glVertex calls": """
    for row in range(100):
        glBegin(GL_TRIANGLE_STRIP)
        for column in range(200):
            x, z = column // 2 * 0.06 - 3, (row + column % 2) * 0.06 - 3
            glNormal3f(-0.3 * cos(x), 0.95, 0)
            glVertex3fv((x, 0.3 * sin(x), z))
        glEnd()""",
}


def best_time(draw_frame):
    times = []
    for _ in range(FRAMES):
        start = time.perf_counter()
        draw_frame()
        times.append(time.perf_counter() - start)
    return min(times)


def with_glight(path):
    import glight

    program = glight.run(path)
    return best_time(lambda: program.step().frame())


def with_pyopengl(path):
    import numpy as np
    from OpenGL import GL, GLUT

    def read_pixels():
        pixels = GL.glReadPixels(0, 0, 640, 480, GL.GL_RGB, GL.GL_UNSIGNED_BYTE)
        return np.frombuffer(pixels, np.uint8).reshape(480, 640, 3)[::-1]

    # Reading takes the place of the swap, so this side does not pay for the X server.
    GLUT.glutSwapBuffers, GLUT.glutMainLoop = read_pixels, lambda: None
    return best_time(runpy.run_path(path)["display"])


def main():
    print("| program | PyOpenGL, ms a frame | glight | times faster |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "program.py")
        for name, scene in SCENES.items():
            path.write_text(PROGRAM.format(scene))
            command = ["xvfb-run", "-a", sys.executable, __file__, path]
            theirs, ours = float(subprocess.check_output(command)), with_glight(path)
            print(f"| {name} | {theirs * 1e3:.2f} | {ours * 1e3:.2f} | {theirs / ours:.1f} |")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(with_pyopengl(sys.argv[1]))
    else:
        main()
