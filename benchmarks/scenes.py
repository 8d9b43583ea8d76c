"""What one change to a large Scene adds to its next frame, and Python's share of a small frame."""

import itertools
import tempfile
import timeit
from pathlib import Path

import numpy as np

import glight
from glight.scene import Cube, Group, Light, Material, Scene

COUNTS = 2_000, 20_000
PROGRAM = """
from OpenGL.GL import *
from OpenGL.GLUT import *
glutInitWindowSize(8, 8)
glutCreateWindow("benchmark")
glutDisplayFunc(lambda: glClear(GL_COLOR_BUFFER_BIT))
glutIdleFunc(glutPostRedisplay)
glutMainLoop()
"""


def best(job, repeat=5):
    return min(timeit.repeat(job, number=1, repeat=repeat))


def costs_of_changes(count):
    places = np.random.default_rng(0).random((count, 3)).tolist()
    shared, light, ticks = Material(), Light.point((1, 2, 3)), itertools.count()
    cubes = [Cube(0.01, position=place, material=shared) for place in places]
    group = Group(cubes)
    scene = Scene(group, light)
    changes = {
        "the camera moves": lambda n: scene.camera.set(azimuth=n),
        "a light moves": lambda n: light.set(position=(n, 2, 3)),
        "a shape moves": lambda n: cubes[-n].set(position=(0, 0, 0)),
        "a shape is added": lambda n: group.add(Cube(0.01)),
        "a shape is removed": lambda n: group.remove(group.children[0]),
        "their group turns": lambda n: group.set(rotation=n),
        "their material changes": lambda n: shared.set(shininess=n),
        "they all move": lambda n: [cube.set(position=(0, n, 0)) for cube in cubes],
    }
    yield "a whole frame at 512², unchanged", best(lambda: scene.render((512, 512)))
    for name, change in changes.items():
        yield name, best(lambda c=change: (c(next(ticks)), scene._block((512, 512), None, None)))


def main():
    print(f"| ms | {' | '.join(f'{count:,} shapes' for count in COUNTS)} |\n|---|--:|--:|")
    columns = [dict(costs_of_changes(count)) for count in COUNTS]
    for name in columns[0]:
        print(f"| {name} | {' | '.join(f'{1e3 * column[name]:.2f}' for column in columns)} |")

    scene = Scene(Cube())
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "program.py").write_text(PROGRAM)
        program = glight.run(Path(folder, "program.py"))
        print("\n| 8×8 pixels | µs |\n|---|--:|")
        for name, job in (
            ("`Scene.render`", lambda: scene.render((8, 8))),
            ("`Program.step`", program.step),
            ("`Program.step` and `frame`", lambda: program.step().frame()),
        ):
            print(f"| {name} | {1e6 * best(job, 300):.0f} |")


if __name__ == "__main__":
    main()
