"""Seeded scenes as plain data, to be drawn in any style, or with one value changed."""

import copy

import numpy as np

from comparison.kit import *

SHAPES = {
    "sphere": [
        lambda n: glutSolidSphere(1, n, n),
        lambda n: gluSphere(gluNewQuadric(), 1, n, n * 2 // 3),
        lambda n: as_array(ball(1, n, n * 2 // 3)),
    ],
    "torus": [
        lambda n: glutSolidTorus(0.3, 0.8, n, 2 * n),
        lambda n: as_array(ring(0.3, 0.8, n, 2 * n)),
    ],
    "cube": [
        lambda n: glutSolidCube(1.4),
        lambda n: as_array(box(1.4)),
        lambda n: as_blocks(box(1.4)),
    ],
    "cone": [lambda n: glutSolidCone(0.7, 1.5, n, n // 2)],
    "pipe": [lambda n: gluCylinder(gluNewQuadric(), 0.6, 0.6, 1.4, n, n // 2)],
    "disk": [lambda n: gluDisk(gluNewQuadric(), 0.3, 1, n, n // 4)],
    "teapot": [lambda n: glutSolidTeapot(0.8)],
    "floor": [lambda n: as_array(floor(4, 2 * n))],
}


def random_scene(rng):
    def color(low=0.1, high=1):
        return [*rng.uniform(low, high, 3), 1]

    def random_light():
        position = [*rng.uniform((-6, 1, 3), (6, 6, 8)), rng.integers(2)]
        parameters = {"position": position, "diffuse": color(0.2, 0.8), "specular": color()}
        if position[3] and rng.random() < 0.4:
            aim = rng.normal(size=3) * 0.5 - position[:3]
            parameters |= {"spot_direction": aim, "spot_cutoff": 60, "spot_exponent": 12}
        return parameters

    def random_object():
        finish = {"diffuse": color(), "ambient": color(), "specular": color(0, 0.9)}
        return {
            "shape": rng.choice(list(SHAPES)),
            "at": rng.uniform(-1.5, 1.5, 3),
            "turn": [rng.uniform(0, 360), *rng.normal(size=3)],
            "scale": rng.uniform(0.4, 1.2, 3)
            if rng.random() < 0.3
            else np.full(3, rng.uniform(0.4, 1.2)),
            "material": finish | {"shininess": rng.uniform(5, 60)},
        }

    return {
        "eye": rng.uniform((-3, 0, 6), (3, 4, 8)),
        "background": color(0, 0.4),
        "two_side": rng.random() < 0.3,
        "fog": rng.uniform(0.03, 0.1) * (rng.random() < 0.2),
        "lights": [random_light() for _ in range(rng.integers(1, 3))],
        "objects": [random_object() for _ in range(rng.integers(1, 6))],
    }


def draw_scene(scene, style):
    """`style` seeds the order, the light numbers, the meshes and their tessellation."""
    rng = np.random.default_rng(style)
    begin(tuple(scene["eye"]), background=scene["background"])
    glEnable(GL_NORMALIZE)
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, bool(scene["two_side"]))
    if scene["fog"]:
        glEnable(GL_FOG)
        glFogf(GL_FOG_DENSITY, scene["fog"])
    for number, parameters in zip(rng.permutation(2).tolist(), scene["lights"], strict=False):
        light(number, **parameters)
    for index in rng.permutation(len(scene["objects"])):
        thing = scene["objects"][index]
        ways = SHAPES[thing["shape"]]
        way, detail = ways[rng.integers(len(ways))], int(rng.integers(16, 48))
        material(**thing["material"])
        placed(lambda: way(detail), thing["at"], thing["turn"], tuple(thing["scale"]))  # noqa: B023


def with_mistake(scene, rng):
    """A copy with one value changed, and the id of the finding that names it."""
    scene = copy.deepcopy(scene)
    thing, lamp = (parts[rng.integers(len(parts))] for parts in (scene["objects"], scene["lights"]))
    finish = thing["material"]
    id, owner, key, change = [
        ("material-shininess", finish, "shininess", lambda v: v / 2),
        ("material-diffuse", finish, "diffuse", lambda v: v * (0.85, 1, 1, 1)),
        ("material-specular", finish, "specular", lambda v: v * (0.5, 0.5, 0.5, 1)),
        ("material-ambient", finish, "ambient", lambda v: v * (0, 0, 0, 1)),
        ("light-diffuse", lamp, "diffuse", lambda v: v * (1, 0.8, 1, 1)),
        ("light-position", lamp, "position", lambda v: v + np.array([1.5, 0, 0, 0])),
        ("placement", thing, "at", lambda v: v + 0.25 * np.identity(3)[rng.integers(2)]),
        ("size", thing, "scale", lambda v: v * 1.2),
        ("camera", scene, "eye", lambda v: v + np.array([1.5, 0, 0])),
    ][rng.integers(9)]
    owner[key] = change(np.asarray(owner[key]))
    return scene, id
