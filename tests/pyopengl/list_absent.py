"""Rewrites glight/pyopengl/absent.txt from the names that PyOpenGL has and glight lacks."""

from importlib import import_module
from pathlib import Path

import glight.pyopengl

HEADING = "# Names in the OpenGL, GLU and GLUT specifications that glight's own modules lack.\n"


def rows():
    for library, prefixes in ("GL", "gl GL_"), ("GLU", "glu GLU_"), ("GLUT", "glut GLUT_"):
        ours = vars(import_module(f"glight.{library}"))
        for name, value in sorted(vars(import_module(f"OpenGL.{library}")).items()):
            if name.startswith(tuple(prefixes.split())) and name not in ours:
                if isinstance(value, int):
                    yield f"{library} {name} {int(value):x}\n"
                elif callable(value) and not isinstance(value, type):
                    yield f"{library} {name}\n"


if __name__ == "__main__":
    Path(glight.pyopengl.__file__).with_name("absent.txt").write_text(HEADING + "".join(rows()))
