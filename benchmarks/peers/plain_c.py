"""The tuned peer's calls and read-back, compiled as C. PyOpenGL only sets up the context."""

import ctypes
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from peers import pyopengl

SOURCE = """
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
void frame(const unsigned char *restrict rgba, unsigned char *restrict rgb, long count) {
    %s
    glFinish();
    for (long i = 0; i < count; i++)
        for (int k = 0; k < 3; k++)
            rgb[3 * i + k] = rgba[4 * i + k];
}
"""


def c_text(value):
    if isinstance(value, np.ndarray):
        return f"(const float[]){{{', '.join(map(str, value.tolist()))}}}"
    if isinstance(value, ctypes.c_void_p):
        return f"(void *){value.value or 0}"
    return str(value if isinstance(value, float) else int(value))


def renderer(script, drawer):
    drawn = pyopengl.open_context(*script.size)
    pyopengl.run(pyopengl.bound(script.setup))
    calls = pyopengl.DRAWERS[drawer](script)
    lines = [f"{function.__name__}({', '.join(map(c_text, args))});" for function, args in calls]
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(folder, "frame.c"), Path(folder, "frame.so")
        source.write_text(SOURCE % "\n".join(lines))
        level = "-O3" if len(lines) < 1000 else "-O1"  # a long list of calls gains nothing
        flags = [level, "-ftree-vectorize", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, source, "-o", library, "-lOSMesa"], check=True)
        frame = ctypes.CDLL(library).frame
    frame.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_long]

    pixels = np.empty((*drawn.shape[:2], 3), np.uint8)

    def render():
        frame(drawn.ctypes.data, pixels.ctypes.data, pixels.size // 3)
        return pixels

    return render
