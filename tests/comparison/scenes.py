"""Scenes whose keywords write them another way, or with a mistake."""

# ruff: noqa: B006, B008 (no default is ever changed)
import numpy as np

from comparison.kit import *

RED, GREEN, BLUE = (0.8, 0.1, 0.1, 1), (0.1, 0.7, 0.2, 1), (0.1, 0.3, 0.8, 1)


def nothing():
    pass


def spheres(
    shape=sphere(0.7, 31),
    number=0,
    order=(0, 1, 2),
    shiny={},
    lamp={},
    before=nothing,
    after=nothing,
    view={},
    paint=material,
    gain=1,
):
    """Matt, shiny and glowing balls under a directional light."""
    begin(**view)
    light(number, **{"position": (1, 2, 3, 0), "diffuse": (gain, gain, gain, 1)} | lamp)
    before()
    finishes = [
        {"diffuse": RED},
        {"diffuse": BLUE, "specular": WHITE, "shininess": 60} | shiny,
        {"diffuse": GREEN, "emission": (0.2, 0.1, 0, 1)},
    ]
    for n in order:
        paint(**finishes[n] | {"diffuse": (*np.divide(finishes[n]["diffuse"][:3], gain), 1)})
        placed(shape, [(-1.2, -0.6, 0), (0, 0.7, 0), (1.2, -0.6, 0)][n])
    after()


def spotlight(ground=lambda: as_array(floor(6, 48)), lamp={}, view={}, after=nothing):
    begin(**{"eye": (0, 5, 7)} | view)
    spot = {"position": (0.5, 3, 0, 1), "spot_direction": (0, -1, 0), "spot_cutoff": 28}
    light(1, **spot | {"spot_exponent": 6, "linear_attenuation": 0.05} | lamp)
    material(diffuse=(0.9, 0.8, 0.6, 1))
    ground()
    after()


def crate(
    shape=lambda: glutSolidCube(2),
    turn=(30, 0, 1, 0),
    at=(0, 0, 0),
    before=nothing,
    camera=lambda: gluLookAt(0, 3, 6, 0, 0, 0, 0, 1, 0),
    lamp={},
    with_axes=axes,
    light_first=False,
):
    """A cube on the axes, under a point light."""
    begin(None)
    if light_first:
        light(0, **{"position": (3, 4, 5, 1)} | lamp)
    camera()
    if not light_first:
        light(0, **{"position": (3, 4, 5, 1)} | lamp)
    with_axes()
    material(diffuse=(0.8, 0.5, 0.2, 1))
    before()
    placed(shape, at, turn)


def teapot(
    shape=lambda: glutSolidTeapot(1.2),
    turn=(20, 0, 1, 0),
    numbers=(0, 1),
    warm={},
    cool={},
    finish={},
    before=nothing,
    view={},
):
    """With an orange and a blue highlight."""
    begin(**{"eye": (0, 2, 6), "background": (0.1, 0.1, 0.15, 1)} | view)
    orange, blue = (1, 0.6, 0.2, 1), (0.2, 0.4, 1, 1)
    light(numbers[0], **{"position": (-3, 3, 3, 1), "diffuse": orange, "specular": orange} | warm)
    light(numbers[1], **{"position": (4, 1, 2, 1), "diffuse": blue, "specular": blue} | cool)
    material(**{"diffuse": (0.6, 0.6, 0.6, 1), "specular": WHITE, "shininess": 40} | finish)
    before()
    placed(shape, turn=turn)


def avenue(
    fog={},
    shape=lambda: glutSolidCone(0.5, 1.6, 24, 6),
    count=5,
    ground=lambda: as_array(floor(24, 4)),
    before=nothing,
    view={},
    step=3,
):
    """Cones that recede into fog."""
    grey = 0.6, 0.65, 0.7, 1
    begin(**{"eye": (0, 2, 9), "background": grey} | view)
    light(0, position=(1, 2, 1, 0))
    glEnable(GL_FOG)
    for name, value in ({"mode": GL_LINEAR, "color": grey, "start": 4, "end": 24} | fog).items():
        glFogfv(globals()[f"GL_FOG_{name.upper()}"], value)
    before()
    material(diffuse=(0.4, 0.3, 0.2, 1))
    ground()
    material(diffuse=GREEN)
    for n in range(count):
        placed(shape, (-1.5 + n, 0, 3 - step * n), (-90, 1, 0, 0))


def doughnut(
    shape=lambda: glutSolidTorus(0.4, 1.1, 20, 40),
    core=sphere(0.45),
    before=nothing,
    turn=(-55, 1, 0, 0),
    lamp={},
    view={},
    core_at=(0, 0.2, 0),
):
    """A torus that hides part of itself and of a ball."""
    begin(**view)
    light(0, **{"position": (2, 3, 4, 1), "quadratic_attenuation": 0.01} | lamp)
    before()
    material(diffuse=(0.8, 0.4, 0.6, 1), specular=(0.5, 0.5, 0.5, 1), shininess=20)
    placed(shape, turn=turn)
    material(diffuse=(0.9, 0.9, 0.2, 1))
    placed(core, core_at)


def tube_of(slices):
    return lambda: gluCylinder(gluNewQuadric(), 1, 1, 2, slices, 4)


def pipe(shape=tube_of(32), two_side=True, inside={}, before=nothing):
    """An open cylinder, red outside and blue inside."""
    begin()
    light(0, position=(0.5, 1, 2, 0))
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, two_side)
    material(GL_FRONT, diffuse=RED)
    material(GL_BACK, **{"diffuse": BLUE} | inside)
    before()
    placed(shape, (-0.4, 0.4, -1), (40, 1, 1, 0))


def glass(
    alpha=0.4,
    blend=(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA),
    shape=sphere(0.9),
    behind={},
    pane=lambda: as_array(floor(3, 1)),
    pane_first=False,
):
    """A ball behind a pane."""

    def draw_pane():
        if blend:
            glEnable(GL_BLEND)
            glBlendFunc(*blend)
        material(diffuse=(0.2, 0.8, 0.9, alpha))
        placed(pane, (0, 0, 1.2), (90, 1, 0, 0))
        glDisable(GL_BLEND)

    begin(background=(0.2, 0.2, 0.2, 1))
    light(0, position=(1, 1, 2, 0))
    if pane_first:
        draw_pane()
    material(**{"diffuse": RED, "specular": WHITE, "shininess": 30} | behind)
    shape()
    if not pane_first:
        draw_pane()


def hills_of(cells, height=0.35):
    def surface(u, v):
        x, z = 4 * u - 2, 2 - 4 * v
        slopes = (
            2 * height * np.cos(2 * x) * np.cos(2 * z),
            -2 * height * np.sin(2 * x) * np.sin(2 * z),
        )
        normal = np.array([-slopes[0], 1 + 0 * x, -slopes[1]])
        return (x, height * np.sin(2 * x) * np.cos(2 * z), z), normal / np.linalg.norm(
            normal, axis=0
        )

    return grid(surface, cells, cells)


def hills(mesh=hills_of(32), draw=as_array, before=nothing, color=(0.3, 0.7, 0.3), tracking=True):
    """A hand-built height field, coloured by colour material."""
    begin((3, 4, 5))
    light(0, position=(-1, 1.5, 0.5, 0))
    if tracking:
        glEnable(GL_COLOR_MATERIAL)
    glColor3fv(color)
    before()
    draw(mesh)


def checks(colors=((255, 255, 255), (200, 40, 40)), count=4):
    return np.array(colors, np.uint8)[np.indices((count, count)).sum(axis=0) % 2]


def poster(image=checks(), cells=1, textured=True, repeat=1, filter=GL_NEAREST, tint=WHITE):
    """A textured square beside a ball."""
    begin((1, 4, 5))
    light(0, position=(0, 1, 1, 0))
    material(diffuse=BLUE)
    placed(sphere(0.5), (1, 0.5, 0))
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, *image.shape[:2], 0, GL_RGB, GL_UNSIGNED_BYTE, image)
    for name in (GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER):
        glTexParameteri(GL_TEXTURE_2D, name, filter)
    if textured:
        glEnable(GL_TEXTURE_2D)
    material(diffuse=tint)
    glNormal3f(0, 1, 0)
    glBegin(GL_QUADS)
    for x, y, z in floor(3, cells)[0].reshape(-1, 3):
        glTexCoord2f(repeat * (x / 3 + 0.5), repeat * (z / 3 + 0.5))
        glVertex3f(x, y, z)
    glEnd()
