"""Each tutor's curve, from its settings and from the draws of the camera's view."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from glight.draws import Draw
from glight.equation import fog_factor, shade
from glight.tutors.chart import BLUE, GREEN, INK, ORANGE, Chart, Series
from glight.tutors.knobs import Settings

_SAMPLES = 181


def terms(draws: Sequence[Draw], settings: Settings) -> Chart:
    """A small surface at the model's centre, as it turns from the viewer towards the light."""
    draw = draws[0]
    centre, light = draw.modelview[:3, 3], draw.lights[0]
    x, y, z = np.subtract(light.position[:3], centre * light.position[3])
    # The curve reads like the picture: a light on the left has a negative angle.
    side = -1 if x < 0 else 1
    sideways = np.arctan2(side * y, abs(x))
    light_angle = side * np.degrees(np.arctan2(np.hypot(x, y), z))
    angles = np.linspace(-90, 90, _SAMPLES)
    sines, cosines = np.sin(np.radians(angles)), np.cos(np.radians(angles))
    normals = np.stack([sines * np.cos(sideways), sines * np.sin(sideways), cosines], -1)
    lit = shade(centre, normals, light, draw.front, ambient=draw.settings.light_model_ambient)
    series = [
        Series("sum", INK, lit.color.mean(-1), strong=True),
        Series("ambient", GREEN, (lit.global_ambient + lit.ambient[0]).mean(-1)),
        Series("diffuse", BLUE, lit.diffuse[0].mean(-1)),
        Series("specular", ORANGE, lit.specular[0].mean(-1)),
    ]
    marks = [("L", light_angle), ("H", light_angle / 2)]
    return Chart("normal's angle from the viewer (°)", angles, range(-90, 91, 45), series, marks)


def pool(draws: Sequence[Draw], settings: Settings) -> Chart:
    """The light's factors along the x axis of the floor, which is drawn first."""
    floor = draws[0]
    x = np.linspace(-4, 4, _SAMPLES)
    across, up, _, origin = floor.modelview[:3].T
    lit = shade(origin + np.outer(x, across), up, floor.lights[0], floor.front)
    spot, attenuation, facing = lit.spot[0], lit.attenuation[0], lit.n_dot_l[0].clip(0)
    series = [
        Series("product", INK, spot * attenuation * facing, strong=True),
        Series("spot", ORANGE, spot),
        Series("atten.", BLUE, attenuation),
        Series("N·L", GREEN, facing),
    ]
    return Chart("x on the floor, at z = 0", x, range(-4, 5, 2), series)


def fading(draws: Sequence[Draw], settings: Settings) -> Chart:
    """The fog factor of each mode, and the depth of each model."""
    depths = np.linspace(0, 30, _SAMPLES)
    density, start, end = (settings[name] for name in ("density", "start", "end"))
    series = []
    for mode, color in ("linear", BLUE), ("exp", ORANGE), ("exp2", GREEN):
        if mode != "linear" or start != end:
            name, factors = f"GL_{mode.upper()}", fog_factor(depths, mode, density, start, end)
            series.append(Series(name, color, factors, strong=name == settings["mode"]))
    marks = [(str(n), -draw.modelview[2, 3]) for n, draw in enumerate(draws[1:], 1)]
    return Chart("depth from the camera", depths, range(0, 31, 5), series, marks)
