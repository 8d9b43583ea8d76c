import textwrap

import pytest

import glight
from glight.GLUT import *

OPENING = """from OpenGL.GL import *
from OpenGL.GLUT import *
glutInit()
glutInitWindowSize(40, 30)
glutCreateWindow("test")
glutDisplayFunc(lambda: glClear(GL_COLOR_BUFFER_BIT))
"""


@pytest.fixture
def script(tmp_path):
    """Writes a PyOpenGL script whose body runs between opening a window and the main loop."""

    def write(body, name="script.py"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(OPENING + textwrap.dedent(body) + "\nglutMainLoop()\n")
        return path

    return write


@pytest.fixture
def logged():
    """Starts a 40×30 program whose named callbacks write to a log. Returns both."""

    def start(*callbacks, setup=lambda: None):
        log = []

        def main():
            glutInitWindowSize(40, 30)
            glutCreateWindow("test")
            for name in callbacks:
                getattr(glight.GLUT, f"glut{name}Func")(lambda *a, n=name: log.append((n, *a)))
            setup()
            glutMainLoop()

        return glight.run(main), log

    return start
