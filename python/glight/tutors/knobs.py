"""The adjustable parts of a GL call."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from glight.scene import values
from glight.scene.values import Vector

Settings = Mapping[str, Any]  # by the name of a knob or a choice

RGB = ("red", "green", "blue")


@dataclass(frozen=True)
class Knob:
    """One number, or one for each of `parts`. What is shown is exactly what is drawn with."""

    label: str
    default: Any
    low: float
    high: float
    parts: tuple[str, ...] = ("",)
    digits: int = 2

    def checked(self, name: str, value: Any) -> Vector:
        try:
            numbers = self._numbers(value)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{name} {error}") from None
        rounded = []
        for index, number in enumerate(numbers):
            low, high, digits = self._limits(index)
            if not low <= number <= high:
                raise ValueError(f"{name} runs from {low:g} to {high:g} here, not {number:g}")
            rounded.append(round(number, digits) + 0.0)
        return tuple(rounded)

    def _numbers(self, value: Any) -> Vector:
        if self.parts == RGB:
            return values.color(value)[:3]
        return values.numbers([value] if values.is_single(value) else value, len(self.parts))

    def _limits(self, index: int) -> tuple[float, float, int]:
        return (0, 1, 0) if self.parts[index] == "w" else (self.low, self.high, self.digits)

    def text(self, numbers: Vector) -> str:
        return ", ".join(f"{number:g}" for number in numbers)

    def fields(self, name: str) -> list[dict[str, Any]]:
        """What the browser needs to know about each number."""
        fields = []
        for index, part in enumerate(self.parts):
            low, high, digits = self._limits(index)
            fields.append(
                {
                    "name": name,
                    "index": index,
                    "label": f"{self.label}: {part}" if part else self.label,
                    "low": low,
                    "high": high,
                    "digits": digits,
                    "step": 10**-digits,
                    "width": max(len(f"{end:.{digits}f}") for end in (low, high)),
                }
            )
        return fields


def color(label: str, default: Any) -> Knob:
    return Knob(label, default, 0, 1, RGB)


def point(label: str, default: Vector, reach: float) -> Knob:
    """With a fourth number, w, it may be a direction."""
    return Knob(
        label, default, -reach, reach, tuple("xyzw"[: len(default)]), 2 if reach < 10 else 1
    )
