"""A small line chart as SVG, which is quick enough to follow a slider and takes the page's ink."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

INK, BLUE, ORANGE, GREEN = "currentColor", "#3d8fe0", "#e8862a", "#3aa76d"

_SIDE = 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 286, 46, 260


class Series(NamedTuple):
    label: str
    color: str
    levels: NDArray[Any]
    strong: bool = False


class Chart(NamedTuple):
    """Levels from 0 to 1 against `x`, whose ends are the first and last of the `ticks`."""

    x_label: str
    x: NDArray[Any]
    ticks: Sequence[int]
    series: Sequence[Series]
    marks: Sequence[tuple[str, float]] = ()

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE} {_SIDE}" color="#808080"'
            ' fill="currentColor" font-family="sans-serif" font-size="11" text-anchor="middle">'
            f"{''.join([*self._axes(), *self._marks(), *self._curves()])}</svg>"
        )

    def _across(self, x: Any) -> Any:
        return np.interp(x, self.x[[0, -1]], (_LEFT, _RIGHT))

    def _axes(self) -> Iterator[str]:
        grid = ""
        for tick in self.ticks:
            grid += f"M{self._across(tick):.1f} {_TOP}V{_BOTTOM}"
            yield _text(self._across(tick), _BOTTOM + 15, f"{tick}")
        for level in 0, 0.25, 0.5, 0.75, 1:
            grid += f"M{_LEFT} {_up(level):.1f}H{_RIGHT}"
            yield _text(_LEFT - 5, _up(level) + 4, f"{level:g}", 'text-anchor="end"')
        yield f'<path d="{grid}" stroke="currentColor" opacity=".15"/>'
        yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 31, self.x_label)

    def _marks(self) -> Iterator[str]:
        for label, x in self.marks:
            if self.x[0] <= x <= self.x[-1]:
                line = f"M{self._across(x):.1f} {_TOP}V{_BOTTOM}"
                yield f'<path d="{line}" stroke="currentColor" stroke-dasharray="1 3"/>'
                yield _text(self._across(x), _TOP - 5, label)

    def _curves(self) -> Iterator[str]:
        left, across = 12.0, self._across(self.x).tolist()
        for label, color, levels, strong in self.series:
            pen = f'fill="none" stroke="{color}" stroke-width="{2.6 if strong else 1.4}"'
            points = zip(across, _up(np.nan_to_num(levels)).tolist(), strict=True)
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            yield f'<polyline points="{path}" {pen} stroke-linejoin="round"/>'
            yield f'<path d="M{left:.0f} 15h12" {pen}/>'
            yield _text(left + 16, 19, label, 'text-anchor="start"')
            left += 27 + (7 if label.isupper() else 5.8) * len(label)


def _up(level: Any) -> Any:
    return np.interp(level, (0, 1), (_BOTTOM, _TOP))


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(text)}</text>'
