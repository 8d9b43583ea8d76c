"""Colours and materials that are ignored, overridden or left over."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from glight.diagnosis.edits import with_material, with_settings
from glight.diagnosis.paint import (
    attribute_source,
    base_colors,
    colors_of,
    glows,
    in_force,
    tracked,
)
from glight.diagnosis.study import Study, Suspicion, grouped, in_order
from glight.draws import Draw, MaterialState, Source, Vector
from glight.findings import format_numbers
from glight.GL import (
    GL_AMBIENT_AND_DIFFUSE,
    GL_FRONT_AND_BACK,
    GL_ONE,
    GL_ONE_MINUS_SRC_ALPHA,
    GL_SRC_ALPHA,
    GL_ZERO,
)
from glight.vertices import mesh_of

_BLACK = (0.0, 0.0, 0.0, 1.0)
_UNLIT_LINES = " Lines and points are best drawn after glDisable(GL_LIGHTING)."


def _color_key(draw: Draw) -> tuple[Source | None, Vector]:
    """Tells one glColor from another: the last that bears on a draw."""
    own = None if draw.mesh is None else draw.mesh.colors
    last = draw.color if own is None or not len(own) else tuple(own[-1].tolist())
    return draw.sources.get("color"), last


def _own_colors(study: Study, draws: Sequence[Draw]) -> list[Draw]:
    """The draws whose glColor is meant for them, not left from something unlit."""
    colored = [
        draw for draw in draws if "color" in draw.sources or mesh_of(draw).colors is not None
    ]
    if not colored:
        return []
    spent = {
        _color_key(entry)
        for entry in study.record
        if entry.call.name != "glClear" and (entry.mesh is None or not entry.settings.lighting)
    }
    return [d for d in colored if mesh_of(d).colors is not None or _color_key(d) not in spent]


def _is_grey(color: Vector) -> bool:
    return max(color[:3]) - min(color[:3]) < 0.1


def color_ignored(study: Study) -> Iterator[Suspicion]:
    heeded = {_color_key(draw) for draw in study.lit if draw.settings.color_material}
    draws = [draw for draw in study.lit if not draw.settings.color_material and not glows(draw)]
    own = {draw for draw in _own_colors(study, draws) if _color_key(draw) not in heeded}
    if not own:
        return
    flawed = []
    # Where glMaterial gives each thing its colour, glColor is only there for when lighting is off.
    by_material = grouped(draws, lambda draw: draw.front.diffuse)
    for diffuse, group in by_material.items():
        several = len({color for draw in group for color in colors_of(draw)}) > 1
        for draw in filter(own.__contains__, group):
            color, *others = (color[:3] for color in colors_of(draw))
            if not others and color in (diffuse[:3], (1, 1, 1)):
                continue
            material = draw.front.sources.get("diffuse")
            unlike = not _is_grey(color) and math.dist(color, diffuse[:3]) > 0.3
            only_grey = len(by_material) == 1 and _is_grey(diffuse)
            set_last = in_order(material, draw.sources.get("color"))
            if several or not material or (unlike and (only_grey or set_last)):
                flawed.append(draw)
    yield Suspicion(
        "color-ignored",
        with_settings(
            flawed,
            color_material=True,
            color_material_face=GL_FRONT_AND_BACK,
            color_material_parameter=GL_AMBIENT_AND_DIFFUSE,
        ),
        lambda draw, name: (
            attribute_source(draw, "color"),
            f"glColor has no effect on {name}, because lighting takes colours from the material. "
            "Call glEnable(GL_COLOR_MATERIAL), or use glMaterialfv(GL_FRONT, "
            "GL_AMBIENT_AND_DIFFUSE, color)."
            + ("" if draw in study.faces.triangle_count else _UNLIT_LINES),
        ),
    )


def _material_key(material: MaterialState) -> tuple[Source | None, Vector]:
    return material.sources.get("diffuse"), material.diffuse


def _given_material(study: Study) -> set[Draw]:
    """The draws that were given a new glMaterial and, since then, no new glColor."""
    given: set[Draw] = set()
    for before, draw in pairwise(study.draws):
        if mesh_of(draw).colors is not None:
            continue
        new_material = _material_key(draw.front) != _material_key(before.front)
        if _color_key(draw) == _color_key(before) and (new_material or before in given):
            given.add(draw)
    for draw in study.draws:
        material, color = draw.front.sources.get("diffuse"), draw.sources.get("color")
        plain = material and mesh_of(draw).colors is None
        if plain and (not color or in_order(color, material, draw.call.source)):
            given.add(draw)
    return given


def material_ignored(study: Study) -> Iterator[Suspicion]:
    used = {_material_key(draw.front) for draw in study.draws if draw.settings.lighting}
    draws = [
        draw
        for draw in study.unexplained(study.shaded, "lighting-off")
        if not draw.settings.lighting
        and "diffuse" in draw.front.sources
        and _material_key(draw.front) not in used
    ]
    if not draws:
        return

    def describe(draw: Draw, name: str) -> tuple[Source | None, str]:
        off = draw.settings.sources.get("lighting")
        since = f" since line {off.line}" if off else ""
        light = "" if any(light.enabled for light in draw.lights) else " and glEnable(GL_LIGHT0)"
        return draw.front.sources["diffuse"], (
            f"glMaterial has no effect on {name}, because lighting is off{since}. Call "
            f"glEnable(GL_LIGHTING){light} before drawing it, or use glColor."
        )

    given = _given_material(study)
    mended = with_settings([d for d in study.faces.solid(draws) if d in given], lighting=True)
    yield Suspicion("material-ignored", mended, describe)


def material_overridden(study: Study) -> Iterator[Suspicion]:
    used = {_material_key(draw.front) for draw in study.lit if "diffuse" not in tracked(draw)}
    draws = [
        draw
        for draw in study.lit
        if "diffuse" in tracked(draw)
        and "diffuse" in draw.front.sources
        and _material_key(draw.front) not in used
    ]
    if not draws:
        return
    given, own = _given_material(study), set(_own_colors(study, draws))
    yield Suspicion(
        "material-overridden",
        with_settings([d for d in draws if d in given or d not in own], color_material=False),
        lambda draw, name: (
            draw.front.sources["diffuse"],
            f"glMaterial's GL_DIFFUSE has no effect on {name}, because GL_COLOR_MATERIAL replaces "
            f"it with the current colour, {format_numbers(draw.color[:3])}. Call "
            "glDisable(GL_COLOR_MATERIAL) before glMaterial, or set the colour with glColor.",
        ),
    )


def material_on_back(study: Study) -> Iterator[Suspicion]:
    draws = [
        draw
        for draw in study.lit
        if "diffuse" in draw.back.sources
        and not ("diffuse" in draw.front.sources or draw.settings.two_side or tracked(draw))
    ]
    yield Suspicion(
        "material-on-back",
        {draw: replace(draw, front=draw.back) for draw in draws},
        lambda draw, name: (
            draw.back.sources["diffuse"],
            f"the material of {name} is set for GL_BACK only, which one-sided lighting never "
            "uses. Set it for GL_FRONT or GL_FRONT_AND_BACK.",
        ),
    )


def back_material_missing(study: Study) -> Iterator[Suspicion]:
    draws = [
        draw
        for draw in study.unexplained(
            study.lit, "winding-reversed", "depth-test-off", "depth-reversed"
        )
        if draw.settings.two_side
        and "diffuse" in draw.front.sources
        and not ("diffuse" in draw.back.sources or tracked(draw))
    ]
    yield Suspicion(
        "back-material-missing",
        {draw: replace(draw, back=draw.front) for draw in draws},
        lambda draw, name: (
            draw.front.sources["diffuse"],
            f"Two-sided lighting shows the back faces of {name} in the default grey, as the "
            "material is set for GL_FRONT only. Set it for GL_FRONT_AND_BACK, or set GL_BACK too.",
        ),
        share=3e-3,
    )


def emission_left_on(study: Study) -> Iterator[Suspicion]:
    """A glow that is set beside one object's colour, and is still on for another's."""
    glowing = [draw for draw in study.lit if max(draw.front.emission[:3]) >= 0.3]
    flawed: list[Draw] = []
    key = cache(lambda material: (material.sources.get("emission"), material.emission))
    for (source, _), group in grouped(glowing, lambda draw: key(draw.front)).items():
        by_color = grouped(
            group, lambda d: d.front.sources.get("diffuse") or attribute_source(d, "color")
        )
        if source and len(by_color) > 1:
            # It was meant for the first thing drawn below it.
            below = [d for d in group if d.call.source and d.call.source > source] or group
            lamp = next(same for same in by_color.values() if below[0] in same)
            flawed += [draw for same in by_color.values() if same is not lamp for draw in same]
    yield Suspicion(
        "emission-left-on",
        with_material(flawed, emission=_BLACK),
        lambda draw, name: (
            draw.front.sources["emission"],
            f"This GL_EMISSION, {format_numbers(draw.front.emission[:3])}, is still in force for "
            f"{name}. After the glowing object, call glMaterialfv(GL_FRONT, GL_EMISSION, "
            "(0, 0, 0, 1)).",
        ),
    )


def shininess_zero(study: Study) -> Iterator[Suspicion]:
    draws = [
        draw
        for draw in study.lit
        if draw.front.shininess == 0
        and any(in_force(draw, "specular")[-1][:3])
        and "front_shininess" not in mesh_of(draw).attributes
    ]
    yield Suspicion(
        "shininess-zero",
        with_material(draws, shininess=50.0),
        lambda draw, name: (
            draw.front.sources.get("shininess") or draw.front.sources.get("specular"),
            f"With a GL_SHININESS of 0, the specular colour floods the whole lit side of {name} "
            "instead of making a highlight. Call glMaterialf(GL_FRONT, GL_SHININESS, 50).",
        ),
    )


def alpha_without_blending(study: Study) -> Iterator[Suspicion]:
    if study.frame.options.get("alpha"):
        return  # the alpha goes into the picture itself
    draws = [
        draw
        for draw in study.shaded
        if not draw.settings.alpha_test
        and (
            not draw.settings.blend
            or (draw.settings.blend_src, draw.settings.blend_dst) == (GL_ONE, GL_ZERO)
        )
        # An alpha of exactly 0 is a careless fourth number, not a wish to see nothing.
        and any(0.01 < color[3] < 0.95 for color in base_colors(draw))
    ]

    def describe(draw: Draw, name: str) -> tuple[Source | None, str]:
        alpha = format_numbers(next(c[3] for c in base_colors(draw) if 0.01 < c[3] < 0.95))
        by_material = draw.settings.lighting and "diffuse" not in tracked(draw)
        cause, fix = "blending is off", "glEnable(GL_BLEND) and "
        if draw.settings.blend:
            cause, fix = "the blend function is still (GL_ONE, GL_ZERO)", ""
        source = (
            draw.front.sources.get("diffuse") if by_material else attribute_source(draw, "color")
        )
        return source, (
            f"An alpha of {alpha} leaves {name} opaque, because {cause}. Call {fix}"
            "glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)."
        )

    mended = with_settings(
        draws, blend=True, blend_src=GL_SRC_ALPHA, blend_dst=GL_ONE_MINUS_SRC_ALPHA
    )
    yield Suspicion("alpha-without-blending", mended, describe)
