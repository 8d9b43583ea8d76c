"""Other ways to write each scene, and mistakes in it with the cause that must be named first."""

from typing import NamedTuple

from comparison.scenes import *


class Variant(NamedTuple):
    scene: object
    name: str
    changes: dict
    id: str | None = None  # of the first finding
    words: str = ""  # in its message


def right(scene, name, **changes):
    return Variant(scene, name, changes)


def wrong(scene, name, id, words="", **changes):
    return Variant(scene, name, changes, id, words)


def calls(*steps):
    """Each step is a function and its arguments."""
    return lambda: [function(*arguments) for function, *arguments in steps]


def scaled(draw, factor, normalize=GL_NORMALIZE):
    return calls(
        *[(glEnable, normalize)] * bool(normalize), (glScalef, factor, factor, factor), (draw,)
    )


def by_color_material(diffuse, **others):
    glColorMaterial(GL_FRONT_AND_BACK, GL_DIFFUSE)
    glEnable(GL_COLOR_MATERIAL)
    material(**others)
    glColor4fv(diffuse)


def array(mesh, mode=GL_QUADS):
    return lambda: as_array(mesh, mode)


def negated(mesh):
    return mesh[0], -mesh[1]


POLAR = calls((glTranslatef, 0, 0, -(45**0.5)), (glRotatef, np.degrees(np.arctan(0.5)), 1, 0, 0))
HIDDEN = calls((material,), (placed, sphere(0.3), (0, 0.7, 0)), (placed, sphere(1), (0, 0, 20)))
DIM = 0.6, 0.6, 0.6, 1

VARIANTS = [
    right(spheres, "20 slices", shape=sphere(0.7, 20)),
    right(spheres, "12 slices", shape=sphere(0.7, 12)),
    right(spheres, "80 slices", shape=sphere(0.7, 80)),
    right(spheres, "gluSphere", shape=lambda: gluSphere(gluNewQuadric(), 0.7, 24, 18)),
    right(spheres, "hand-built", shape=array(ball(0.7))),
    right(spheres, "a block a face", shape=lambda: as_blocks(ball(0.7, 20, 12))),
    right(spheres, "order and light number", order=(2, 0, 1), number=3, shape=sphere(0.7, 26)),
    right(spheres, "colour material", paint=by_color_material, shape=sphere(0.7, 24)),
    right(spheres, "scaled unit sphere", shape=scaled(sphere(1, 24), 0.7)),
    right(spheres, "light traded for material", gain=2, shape=sphere(0.7, 22)),
    right(spheres, "turned onto itself", shape=calls((glRotatef, 77, 1, 2, 3), (sphere(0.7, 31),))),
    right(spheres, "hidden objects", after=HIDDEN, shape=sphere(0.7, 25)),
    right(spheres, "black light", before=calls((glEnable, GL_LIGHT4)), shape=sphere(0.7, 25)),
    right(
        spheres, "longer light direction", lamp={"position": (2, 4, 6, 0)}, shape=sphere(0.7, 40)
    ),
    wrong(
        spheres,
        "halved shininess",
        "material-shininess",
        "is 30, where 60",
        shiny={"shininess": 30},
    ),
    wrong(
        spheres,
        "halved shininess, hand-built",
        "material-shininess",
        "GL_SHININESS",
        shiny={"shininess": 30},
        shape=array(ball(0.7)),
    ),
    wrong(
        spheres,
        "no highlight",
        "material-specular",
        "GL_SPECULAR",
        shiny={"specular": BLACK},
        shape=sphere(0.7, 20),
    ),
    wrong(
        spheres,
        "light without specular",
        "light-specular",
        "GL_LIGHT2",
        lamp={"specular": BLACK},
        number=2,
    ),
    wrong(
        spheres,
        "slightly other blue",
        "material-diffuse",
        "0.75",
        shiny={"diffuse": (0.1, 0.3, 0.75, 1)},
        shape=sphere(0.7, 20),
    ),
    wrong(
        spheres,
        "traded light, and emission",
        "material-emission",
        "GL_EMISSION",
        gain=2,
        shiny={"emission": (0.1, 0.1, 0.1, 1)},
    ),
    wrong(
        spheres, "light moved", "light-position", "(1, 2, 3, 0)", lamp={"position": (1.5, 2, 3, 0)}
    ),
    wrong(spheres, "point light", "light-position", "w makes it", lamp={"position": (1, 2, 3, 1)}),
    wrong(
        spheres,
        "no GL_NORMALIZE",
        "normal-length",
        "GL_NORMALIZE",
        shape=scaled(sphere(), 0.7, None),
    ),
    wrong(spheres, "flat", "shade-model", "GL_FLAT", before=calls((glShadeModel, GL_FLAT))),
    wrong(spheres, "one missing", "object-missing", "glutSolidSphere", order=(0, 1)),
    wrong(spheres, "larger", "size", "0.75", shape=sphere(0.75, 31)),
    wrong(spheres, "6 slices", "coarse", "slices", shape=sphere(0.7, 6)),
    wrong(spheres, "face normals", "normals-faceted", shape=array(with_face_normals(ball(0.7)))),
    wrong(
        spheres,
        "local viewer",
        "local-viewer",
        "GL_LIGHT_MODEL_LOCAL_VIEWER",
        before=calls((glLightModeli, GL_LIGHT_MODEL_LOCAL_VIEWER, 1)),
    ),
    wrong(
        spheres, "lighting off", "lighting", "GL_LIGHTING", before=calls((glDisable, GL_LIGHTING))
    ),
    wrong(spheres, "background", "background", "glClearColor", view={"background": (0, 0, 0.1, 1)}),
    wrong(spheres, "field of view", "projection", "gluPerspective(45", view={"fovy": 45}),
    right(spotlight, "finer", ground=array(floor(6, 80))),
    right(spotlight, "coarser", ground=array(floor(6, 30), GL_TRIANGLES)),
    right(
        spotlight,
        "longer direction",
        lamp={"spot_direction": (0, -3, 0)},
        ground=array(floor(6, 40)),
    ),
    wrong(spotlight, "one quad", "coarse", "spotlight", ground=array(floor(6, 1))),
    wrong(spotlight, "6 by 6", "coarse", "spotlight", ground=array(floor(6, 6))),
    wrong(spotlight, "3 by 3", "coarse", "spotlight", ground=array(floor(6, 3))),
    wrong(spotlight, "cutoff", "light-spot-cutoff", "is 32, where 28", lamp={"spot_cutoff": 32}),
    wrong(
        spotlight,
        "exponent",
        "light-spot-exponent",
        "GL_SPOT_EXPONENT",
        lamp={"spot_exponent": 3},
        ground=array(floor(6, 60)),
    ),
    wrong(
        spotlight,
        "aim",
        "light-spot-direction",
        "GL_SPOT_DIRECTION",
        lamp={"spot_direction": (0.2, -1, 0)},
    ),
    wrong(
        spotlight,
        "quadratic for linear",
        "light-attenuation",
        "GL_QUADRATIC_ATTENUATION",
        lamp={"linear_attenuation": 0, "quadratic_attenuation": 0.05},
    ),
    wrong(spotlight, "camera", "camera", "gluLookAt", view={"eye": (2, 5, 7)}),
    wrong(
        spotlight,
        "no normals",
        "normals-missing",
        "glNormal",
        ground=array((floor(6, 48)[0], None)),
    ),
    right(crate, "hand-built", shape=array(box(2), GL_TRIANGLES)),
    right(crate, "a block a face", shape=lambda: as_blocks(box(2))),
    right(crate, "subdivided", shape=array(box(2, 6))),
    right(crate, "quarter turn", turn=(120, 0, 1, 0)),
    right(crate, "polar camera", camera=POLAR, shape=array(box(2))),
    right(crate, "culled", before=calls((glEnable, GL_CULL_FACE)), shape=array(box(2))),
    wrong(crate, "turned", "placement", "glRotatef(35", turn=(35, 0, 1, 0)),
    wrong(crate, "moved", "placement", "glTranslatef", at=(0.15, 0, 0)),
    wrong(
        crate,
        "moved, hand-built",
        "placement",
        "glTranslatef",
        at=(0, 0.2, 0),
        shape=lambda: as_blocks(box(2)),
    ),
    wrong(crate, "a sphere", "shape", "glutSolidCube", shape=sphere()),
    wrong(crate, "wire", "shape", "glutWireCube", shape=lambda: glutWireCube(2)),
    wrong(crate, "inward normals", "normals-reversed", "glNormal", shape=array(negated(box(2)))),
    wrong(
        crate,
        "rewound and culled",
        "winding",
        "glFrontFace",
        shape=array(rewound(box(2))),
        before=calls((glEnable, GL_CULL_FACE)),
    ),
    wrong(crate, "light before the camera", "light-position", "gluLookAt", light_first=True),
    wrong(crate, "no axes", "object-missing", with_axes=nothing),
    wrong(
        crate, "polar camera too high", "camera", camera=calls((POLAR,), (glRotatef, 10, 1, 0, 0))
    ),
    wrong(
        crate,
        "no depth test",
        "depth-test",
        "GL_DEPTH_TEST",
        before=calls((glDisable, GL_DEPTH_TEST)),
    ),
    right(
        teapot, "lights exchanged", numbers=(5, 2), shape=scaled(lambda: glutSolidTeapot(1), 1.2)
    ),
    right(teapot, "other near and far", view={"near": 0.5, "far": 100}),
    wrong(
        teapot,
        "a light off",
        "light-missing",
        "glEnable(GL_LIGHT1)",
        before=calls((glDisable, GL_LIGHT1)),
    ),
    wrong(
        teapot,
        "a third light",
        "light-extra",
        "GL_LIGHT3",
        before=lambda: light(3, position=(0, 1, 0, 0), diffuse=DIM),
    ),
    wrong(
        teapot,
        "white highlight",
        "light-specular",
        "GL_LIGHT2",
        numbers=(4, 2),
        cool={"specular": WHITE},
    ),
    wrong(
        teapot,
        "global ambient",
        "light-model-ambient",
        "GL_LIGHT_MODEL_AMBIENT",
        before=calls((glLightModelfv, GL_LIGHT_MODEL_AMBIENT, DIM)),
    ),
    wrong(teapot, "facing away", "placement", "glRotatef(200", turn=(200, 0, 1, 0)),
    wrong(
        teapot,
        "outlines",
        "polygon-mode",
        "GL_LINE",
        before=calls((glPolygonMode, GL_FRONT_AND_BACK, GL_LINE)),
    ),
    wrong(teapot, "near plane", "projection", "gluPerspective", view={"near": 5.6}),
    right(
        avenue,
        "cones by gluCylinder",
        shape=lambda: gluCylinder(gluNewQuadric(), 0.5, 0, 1.6, 32, 8),
    ),
    right(avenue, "unused density", fog={"density": 0.3}, ground=array(floor(24, 12))),
    wrong(avenue, "no fog", "fog", "GL_FOG", before=calls((glDisable, GL_FOG))),
    wrong(avenue, "fog mode", "fog-mode", "GL_EXP", fog={"mode": GL_EXP, "density": 0.08}),
    wrong(avenue, "fog end", "fog-end", "is 20, where 24", fog={"end": 20}),
    wrong(avenue, "fog colour", "fog-color", "GL_FOG_COLOR", fog={"color": DIM}),
    wrong(avenue, "a cone more", "object-extra", "glutSolidCone", count=6),
    right(doughnut, "hand-built", shape=array(ring(0.4, 1.1)), core=array(ball(0.45))),
    right(doughnut, "coarser", shape=lambda: glutSolidTorus(0.4, 1.1, 12, 20)),
    wrong(
        doughnut,
        "thinner",
        "size",
        "glutSolidTorus(0.3",
        shape=lambda: glutSolidTorus(0.3, 1.1, 20, 40),
    ),
    wrong(
        doughnut,
        "no attenuation",
        "light-attenuation",
        "GL_QUADRATIC_ATTENUATION",
        lamp={"quadratic_attenuation": 0},
        shape=array(ring(0.4, 1.1)),
    ),
    wrong(doughnut, "ball nearer", "placement", "glTranslatef", core_at=(0, 0.2, 0.5)),
    right(pipe, "coarser", shape=tube_of(18)),
    right(pipe, "unused back shininess", inside={"shininess": 90}, shape=tube_of(48)),
    wrong(pipe, "one-sided", "two-side", "GL_LIGHT_MODEL_TWO_SIDE", two_side=False),
    wrong(
        pipe,
        "back colour",
        "material-diffuse",
        "GL_BACK",
        inside={"diffuse": GREEN},
        shape=tube_of(24),
    ),
    wrong(pipe, "culled", "cull-face", "GL_CULL_FACE", before=calls((glEnable, GL_CULL_FACE))),
    wrong(pipe, "clockwise", "front-face", "GL_CW", before=calls((glFrontFace, GL_CW))),
    right(glass, "other meshes", shape=array(ball(0.9)), pane=array(floor(3, 5))),
    wrong(glass, "alpha", "alpha", "is 0.6, where 0.4", alpha=0.6),
    wrong(glass, "no blending", "blend", "GL_BLEND", blend=None),
    wrong(glass, "additive", "blend-dst", "GL_ONE,", blend=(GL_SRC_ALPHA, GL_ONE)),
    wrong(
        glass, "shininess behind", "material-shininess", "GL_SHININESS", behind={"shininess": 15}
    ),
    wrong(glass, "pane first", "order", "order", pane_first=True),
    right(
        hills, "finer triangles", mesh=hills_of(50), draw=lambda mesh: as_array(mesh, GL_TRIANGLES)
    ),
    right(hills, "coarser blocks", mesh=hills_of(20), draw=as_blocks),
    wrong(hills, "no colour material", "material-diffuse", "GL_COLOR_MATERIAL", tracking=False),
    wrong(
        hills,
        "level normals",
        "normals-missing",
        "glNormal",
        mesh=(hills_of(32)[0], floor(4, 32)[1]),
    ),
    wrong(hills, "higher", "size", mesh=hills_of(32, 0.5)),
    right(poster, "subdivided", cells=7),
    wrong(poster, "untextured", "texturing", "GL_TEXTURE_2D", textured=False),
    wrong(
        poster,
        "other image",
        "texture",
        "glTexImage2D",
        image=checks(((255, 255, 255), (170, 40, 40))),
    ),
    wrong(poster, "repeated", "texture", "glTexCoord", repeat=2),
]
