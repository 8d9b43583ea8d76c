"""Mistakes in the viewport, the projection and the viewing transformation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from glight import GL, GLU
from glight.context import render
from glight.diagnosis.blank import covers_pixels
from glight.diagnosis.edits import Edits, with_settings
from glight.diagnosis.faces import Floats, mesh_of
from glight.diagnosis.study import Study, Suspicion, grouped, unchanged
from glight.draws import Call, Draw, LightState, Matrix, Settings, Source
from glight.findings import format_numbers

LENSES = ("gluPerspective", "glFrustum", "glOrtho", "gluOrtho2D")
_MOVES = ("gluLookAt", "glTranslate", "glRotate")
_BOX = np.array(list(product((0, 1), repeat=3)))


def matrix_of(calls: Sequence[Call]) -> Matrix:
    """What the calls make of the identity."""
    matrices = []

    def multiply() -> None:
        for name, args, _ in calls:
            function = getattr(GLU if name.startswith("glu") else GL, name)
            function(*([args] if len(args) == 16 else args))
        matrices.append(GL.glGetFloatv(GL.GL_MODELVIEW_MATRIX))

    render(multiply, size=(1, 1))
    return np.array(matrices[0], np.float32).reshape(4, 4).T


def last_call(calls: Sequence[Call], names: str | tuple[str, ...]) -> Call | None:
    return next((call for call in reversed(calls) if call.name.startswith(names)), None)


def first_call(calls: Sequence[Call], names: str | tuple[str, ...]) -> Call | None:
    return last_call(calls[::-1], names)


def source_of(*calls: Call | None) -> Source | None:
    """The line of the first call that there is."""
    return next((call.source for call in calls if call), None)


def by_projection(draws: Sequence[Draw]) -> list[list[Draw]]:
    key = cache(lambda settings: settings.projection.tobytes())
    return list(grouped(draws, lambda draw: key(draw.settings)).values())


def boxes(draws: Sequence[Draw]) -> Floats:
    """The corners of each draw's bounding box in eye space, (N, 8, 4)."""
    bounds = np.array([mesh_of(draw).bounds for draw in draws]).reshape(-1, 2, 3)
    corners = np.ones((len(draws), 8, 4))
    corners[..., :3] = bounds[:, _BOX, range(3)]
    return corners @ np.array([draw.modelview for draw in draws]).reshape(-1, 4, 4).swapaxes(1, 2)


def degenerate(study: Study) -> Iterator[Suspicion]:
    if not (study.blank and study.draws):
        return
    for draw in study.draws[0], study.draws[-1]:
        for call in (*draw.settings.projection_calls, *draw.transforms):
            if flaw := _flaw(call):
                message = f"{call.name}{format_numbers(call.args)} collapses the scene: {flaw}"
                yield Suspicion.stated("degenerate-matrix", [draw], call.source, message)
                return


def _flaw(call: Call) -> str | None:
    args = np.array(call.args)
    if not np.isfinite(args).all():
        return "an argument is NaN or infinite. Look for a division by zero."
    if call.name == "gluLookAt" and not np.cross(args[3:6] - args[:3], args[6:]).any():
        return "the eye must differ from the centre, and the up vector must lie across the view."
    if call.name == "gluPerspective" and args[2] <= 0:
        return "the near distance must be above 0. Try 0.1."
    if call.name.startswith("glScale") and np.count_nonzero(args) < 2:
        return "a factor of 0 leaves no size. Use 1 for an axis that should stay as it is."
    return None


def repeated(study: Study) -> Iterator[Suspicion]:
    """A camera multiplied onto the last frame's, or a lens onto the last lens."""

    @cache
    def last_lens(settings: Settings) -> Matrix | None:
        calls = settings.projection_calls
        lenses = [n for n, call in enumerate(calls) if call.name in LENSES]
        return matrix_of(calls[lenses[-1] :]) if len(lenses) > 1 else None

    stacked = [draw for draw in study.draws if last_lens(draw.settings) is not None]
    yield Suspicion(
        "matrix-not-reset",
        with_settings(stacked, projection=last_lens),
        lambda draw, _: (
            source_of(last_call(draw.settings.projection_calls, LENSES)),
            "This projection is multiplied onto the one before. Call glLoadIdentity() after "
            "glMatrixMode(GL_PROJECTION).",
        ),
        leads=True,
    )

    # A small step each frame is a way to animate, until it has carried everything out of view.
    moves = ("gluLookAt", "glTranslate") if study.blank else "gluLookAt"
    calls = [c for draw in study.draws[:1] for c in draw.transforms if c.name.startswith(moves)]
    times = Counter(call.source for call in calls)
    call = next((call for call in calls if call.source and times[call.source] > 1), None)
    if call and call in study.record[0].transforms and not (study.blank and covers_pixels(study)):
        message = (
            f"{call.name} is multiplied onto the last frame's matrix, so the camera runs away. "
            "Call glLoadIdentity() before it."
        )
        yield Suspicion.stated("matrix-not-reset", study.draws, call.source, message)


def outside_view(study: Study) -> Iterator[Suspicion]:
    draws: Sequence[Draw] = study.draws
    if study.blank:
        if not draws or covers_pixels(study):
            return
    else:  # an overlay may show while the scene behind it does not
        views = by_projection(draws)
        scenes = [view for view in views if any(draw.settings.lighting for draw in view)] or views
        if len(scenes) != 1 or not (_all_outside(scenes[0][:1]) and _all_outside(scenes[0])):
            return
        draws = scenes[0]
    calls = draws[0].settings.projection_calls
    lens, moves = _split(calls)
    if stray := first_call(lens or moves, _MOVES):
        message = (
            f"{stray.name} went into the projection matrix, {'ahead' if lens else 'in place'} of "
            "the projection, so nothing is in view. Call glMatrixMode(GL_MODELVIEW) before "
            "glLoadIdentity and the camera."
        )
        yield Suspicion.stated("camera-in-projection", draws, stray.source, message)
        return
    width, height = study.size
    x, y, across, up = draws[0].settings.viewport
    if not (across and up and -across < x < width and -up < y < height):
        message = (
            f"The viewport, {x, y, across, up}, covers none of the picture. Call "
            f"glViewport(0, 0, {width}, {height})."
        )
        source = draws[0].settings.sources.get("viewport")
        yield Suspicion.stated("outside-view", draws, source, message)
        return
    places = [_place(draw, box) for draw, box in zip(draws[:200], boxes(draws[:200]), strict=True)]
    place = Counter(places).most_common(1)[0][0]
    first = draws[places.index(place)]
    yield Suspicion(
        "outside-view",
        unchanged([first, *draws]),
        lambda draw, name: _describe_outside(draw, name, place),
        certain=True,
        leads=True,
    )


def _all_outside(draws: Sequence[Draw]) -> bool:
    clip = boxes(draws) @ draws[0].settings.projection.T
    beyond = np.concatenate([clip[..., :3] > clip[..., 3:], clip[..., :3] < -clip[..., 3:]], axis=2)
    return bool(np.any(beyond.all(axis=1), axis=1).all())


def _place(draw: Draw, box: Floats) -> str:
    """Where a draw that does not show is."""
    projection = draw.settings.projection
    x, y, z, w = projection @ box.mean(axis=0)
    if projection[3, :3].any() and w <= 1e-6:
        return "behind" if w < -1e-6 else "at"
    if abs(z) > w:
        return "near" if z < 0 else "far"
    return "aside" if max(abs(x), abs(y)) > w else "within"


def _describe_outside(draw: Draw, name: str, place: str) -> tuple[Source | None, str]:
    calls = draw.settings.projection_calls
    lens = last_call(calls, LENSES) or last_call(draw.transforms, LENSES)
    view = last_call((*calls, *draw.transforms), "gluLookAt")
    move = last_call(draw.transforms, "glTranslate")
    centre = boxes([draw])[0].mean(axis=0)
    lost = f"the view misses {name}"
    if place == "within":
        return None, (
            f"{lost}: it is edge-on, smaller than a pixel, or so large that its faces lie outside "
            "the view. Check its size, its plane, and any glScale."
        )
    if np.array_equal(draw.settings.projection, np.eye(4)) and not lens:
        return None, (
            f"{lost}: with no projection, only x, y and z from -1 to 1 show, and it is at "
            f"{format_numbers(centre[:3].round(3))}. Call gluPerspective or glOrtho after "
            "glMatrixMode(GL_PROJECTION)."
        )
    through = lens.name if lens else "the projection"
    distance = format_numbers(round(-centre[2], 3))
    return {
        "at": (
            source_of(view),
            f"{lost}: it is level with the eye. Move the camera back with gluLookAt or "
            "glTranslatef(0, 0, -5).",
        ),
        "behind": (
            source_of(view, move),
            f"{lost}: it is behind the camera, which looks down -z. Aim gluLookAt at it, or "
            "translate it by a negative z.",
        ),
        "near": (
            source_of(lens),
            f"{lost}: at a distance of {distance} it is before the near plane. Lower the near "
            f"distance in {through}, or move the camera back.",
        ),
        "far": (
            source_of(lens),
            f"{lost}: at a distance of {distance} it is beyond the far plane. Raise the far "
            f"distance in {through}, or move the camera closer.",
        ),
        "aside": (
            source_of(view, move, lens),
            f"{lost}: at {format_numbers(centre[:3].round(3))} in eye space it is off to one "
            f"side. Aim gluLookAt at it, or widen the view in {through}.",
        ),
    }[place]


def inside_object(study: Study) -> Iterator[Suspicion]:
    """The camera is inside a solid that hides all else and is not lit for the inside."""
    if not (study.lit or study.uniform):
        return
    faces = study.faces
    if not faces.around_eye.any():
        return
    shells = faces.having(faces.around_eye & (faces.outwardness > 0), study.shaded)
    shells = [
        draw
        for draw in shells
        if study.uniform or (draw.settings.lighting and not draw.settings.two_side)
    ]
    if not shells:
        return
    members = set(shells)
    numbers = [number for number, draw in enumerate(study.draws) if draw in members]
    if np.isin(study.owners, [-1, *numbers]).all() and (study.owners >= 0).any():
        yield Suspicion(
            "camera-inside-object",
            unchanged(shells),
            lambda draw, name: (
                None,
                f"The camera is inside {name} and sees only its back faces. Move the camera back "
                "with gluLookAt or glTranslatef. To light a room from within, point its normals "
                "inward.",
            ),
            certain=True,
            leads=True,
        )


def in_projection(study: Study) -> Iterator[Suspicion]:
    """Geometry lands where it should, but lighting and fog do not know where the eye is."""
    mended: Edits = {}
    draws = [draw for draw in study.shaded if draw.settings.lighting or draw.settings.fog]
    for calls, group in grouped(draws, lambda draw: draw.settings.projection_calls).items():
        lens, moves = _split(calls)
        if lens and last_call(moves, _MOVES):
            mended |= _recomposed(group, matrix_of(lens), matrix_of(moves))

    def describe(draw: Draw, _: str) -> tuple[Source | None, str]:
        call = next(
            c for c in _split(draw.settings.projection_calls)[1] if c.name.startswith(_MOVES)
        )
        return call.source, (
            f"{call.name} went into the projection matrix, so highlights, fog and lights fixed to "
            "the eye are worked out from the wrong place. Call glMatrixMode(GL_MODELVIEW) and "
            "glLoadIdentity() before it."
        )

    yield Suspicion("camera-in-projection", mended, describe, leads=True)


def lens_in_modelview(study: Study) -> Iterator[Suspicion]:
    mended: Edits = {}
    bare = cache(lambda settings: np.array_equal(settings.projection, np.eye(4)))
    draws = [
        draw
        for draw in study.shaded
        if (draw.settings.lighting or draw.settings.fog) and bare(draw.settings)
    ]
    for calls, group in grouped(draws, lambda draw: _split(draw.transforms)[0]).items():
        if calls and abs(np.linalg.det(lens := matrix_of(calls))) > 0:
            mended |= _recomposed(group, lens, np.linalg.inv(lens))

    def describe(draw: Draw, _: str) -> tuple[Source | None, str]:
        call = _split(draw.transforms)[0][-1]
        return call.source, (
            f"{call.name} went into the modelview matrix, where it bends normals and distances. "
            "Call glMatrixMode(GL_PROJECTION) before it and glMatrixMode(GL_MODELVIEW) after."
        )

    yield Suspicion("projection-in-modelview", mended, describe, leads=True)


def _split(calls: tuple[Call, ...]) -> tuple[tuple[Call, ...], tuple[Call, ...]]:
    """The calls up to the last lens, and those after it."""
    end = max((n + 1 for n, call in enumerate(calls) if call.name in LENSES), default=0)
    return calls[:end], calls[end:]


def _recomposed(draws: list[Draw], projection: Matrix, before: Matrix) -> Edits:
    """With another projection, and a matrix put in front of every modelview matrix."""

    @cache
    def moved(light: LightState) -> LightState:
        if "position" not in light.sources:
            return light
        direction = before[:3, :3] @ light.spot_direction[:3]
        position = before @ light.position
        return replace(light, position=tuple(position), spot_direction=tuple(direction))

    lights = cache(lambda lights: tuple(map(moved, lights)))
    return {
        draw: replace(edited, modelview=before @ draw.modelview, lights=lights(draw.lights))
        for draw, edited in with_settings(draws, projection=projection).items()
    }
