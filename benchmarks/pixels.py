"""Textures, pixel calls and vertex arrays: the same calls through glight and through PyOpenGL."""

import json
import subprocess
import sys
import time
import timeit

import numpy as np

SIDE = 512


def jobs(gl, glu):
    random = np.random.default_rng(0)
    rgb = gl.GL_RGB, gl.GL_UNSIGNED_BYTE
    target = gl.GL_TEXTURE_2D
    gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
    gl.glEnableClientState(gl.GL_VERTEX_ARRAY)

    def textures(width, height):
        image = random.integers(0, 256, (height, width, 3), np.uint8)
        size = f"{width}×{height}"
        yield f"glTexImage2D, {size}", gl.glTexImage2D, target, 0, 3, width, height, 0, *rgb, image
        yield (
            f"gluBuild2DMipmaps, {size}",
            glu.gluBuild2DMipmaps,
            target,
            3,
            width,
            height,
            *rgb,
            image,
        )

    def points(array):
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        array[0] += 1e-6
        gl.glVertexPointer(3, gl.GL_FLOAT, 0, array)
        gl.glDrawArrays(gl.GL_POINTS, 0, len(array))
        gl.glReadPixels(0, 0, 1, 1, *rgb)

    def accumulate():
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_ACCUM_BUFFER_BIT)
        for _ in range(8):
            gl.glRectf(-1, -1, 1, 1)
            gl.glAccum(gl.GL_ACCUM, 1 / 8)
        gl.glAccum(gl.GL_RETURN, 1)

    for size in (512, 512), (801, 600), (2048, 2048):
        yield from textures(*size)
    yield f"glReadPixels, {SIDE}×{SIDE}", gl.glReadPixels, 0, 0, SIDE, SIDE, *rgb
    yield "glAccum, 8 passes", accumulate
    for count in 10_000, 100_000:
        yield f"{count:,} moving points", points, random.random((count, 3), np.float32)


def measure(gl, glu):
    return {
        name: min(timeit.repeat(lambda c=call, a=args: c(*a), timer=time.process_time, number=1))
        for name, call, *args in jobs(gl, glu)
    }


def peer():
    import os

    os.environ["PYOPENGL_PLATFORM"] = "osmesa"
    import OpenGL

    OpenGL.ERROR_CHECKING = False
    from OpenGL import GL, GLU, osmesa

    pixels = np.zeros((SIDE, SIDE, 4), np.uint8)
    context = osmesa.OSMesaCreateContextExt(osmesa.OSMESA_RGBA, 24, 0, 16, None)
    osmesa.OSMesaMakeCurrent(context, pixels, GL.GL_UNSIGNED_BYTE, SIDE, SIDE)
    print(json.dumps(measure(GL, GLU)))


def main():
    import glight
    from glight import GL, GLU

    theirs = json.loads(subprocess.check_output([sys.executable, __file__, "peer"]))
    with glight.Context(SIDE, SIDE):
        ours = measure(GL, GLU)
    print("| job (CPU time) | glight, ms | PyOpenGL, ms | ratio |\n|---|---|---|---|")
    for name, seconds in ours.items():
        other = theirs[name]
        print(f"| {name} | {seconds * 1e3:.2f} | {other * 1e3:.2f} | {other / seconds:.1f} |")


if __name__ == "__main__":
    peer() if sys.argv[1:] == ["peer"] else main()
