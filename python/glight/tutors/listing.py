"""A lesson's calls, as text and as the browser's lines of fields."""

from __future__ import annotations

from string import Formatter
from typing import Any

from glight.tutors.knobs import RGB, Settings
from glight.tutors.lessons import LOOK_AT, PLACING, Lesson


def order(lesson: Lesson, swapped: bool) -> list[int]:
    """The calls by number, as they run. Swapping puts the view after the light is placed."""
    calls = list(lesson.calls)
    if swapped:
        calls.remove(LOOK_AT)
        calls.insert(1 + max(n for n, call in enumerate(calls) if call in PLACING), LOOK_AT)
    return [lesson.calls.index(call) for call in calls]


def unused(lesson: Lesson, settings: Settings) -> list[int]:
    """The calls that make no difference at present."""
    names = [f"{{{name}}}" for name in lesson.unused(settings)]
    return [n for n, call in enumerate(lesson.calls) if any(name in call for name in names)]


def text(lesson: Lesson, settings: Settings) -> str:
    typed = {name: knob.text(settings[name]) for name, knob in lesson.knobs.items()}
    calls = (lesson.calls[n] for n in order(lesson, settings["swapped"]))
    return "\n".join(calls).format_map({**settings, **typed})


def pieces(lesson: Lesson, call: str) -> list[str | dict[str, Any]]:
    """A call as plain text, numbers and choices, and then a swatch if it sets a colour."""
    found: list[str | dict[str, Any]] = []
    swatches = []
    for literal, name, *_ in Formatter().parse(call):
        found.append(literal.removeprefix(","))
        if name in lesson.choices:
            found.append({"choice": name, "label": name})
        elif name:
            knob = lesson.knobs[name]
            fields = [field | {"comma": ","} for field in knob.fields(name)]
            fields[-1]["comma"] = "," * (f"{{{name}}}," in call)  # no line may start with one
            found += [piece for field in fields for piece in (" ", field)][1:]
            swatches += [{"swatch": name}] * (knob.parts == RGB)
    return [*found, *swatches]
