"""Runs cases.py on real PyOpenGL and freeglut: `xvfb-run python make_references.py`."""

import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).parent


def plain(value):
    """What a case returns, as JSON has it."""
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if isinstance(value, np.ndarray) and value.size != 1:
        return {"dtype": value.dtype.name, "values": plain(value.tolist())}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if value is None else round(float(np.ravel(value)[0]), 4)


def main():
    from OpenGL import GL, GLU, GLUT

    sys.modules.update({"glight": GL, "glight.GL": GL, "glight.GLU": GLU})
    from cases import CASES, SIZE

    GLUT.glutInit()
    GLUT.glutInitDisplayMode(
        GLUT.GLUT_DOUBLE | GLUT.GLUT_DEPTH | GLUT.GLUT_STENCIL | GLUT.GLUT_ACCUM
    )
    GLUT.glutInitWindowSize(*SIZE)
    pictures, lines = [], []
    for name, case in CASES.items():
        GLUT.glutCreateWindow(name)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT | GL.GL_STENCIL_BUFFER_BIT)
        lines.append(f'"{name}": {json.dumps(plain(case()), separators=",:")}')
        GL.glPixelTransferi(GL.GL_MAP_COLOR, 0)
        GL.glPixelTransferf(GL.GL_RED_SCALE, 1)
        GL.glPixelTransferf(GL.GL_BLUE_BIAS, 0)
        GL.glReadBuffer(GL.GL_BACK)
        pixels = GL.glReadPixels(0, 0, *SIZE, GL.GL_RGB, GL.GL_UNSIGNED_BYTE)
        pictures.append(np.frombuffer(pixels, np.uint8).reshape(*SIZE[::-1], 3)[::-1])
    Image.fromarray(np.hstack(pictures)).save(HERE / "references.png")
    (HERE / "references.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
