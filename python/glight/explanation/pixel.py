"""`explain` and its result."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from glight.draws import Draw
from glight.explanation import display
from glight.explanation.fragment import Fragment, fragment_at
from glight.explanation.notes import notes_on
from glight.explanation.picking import Doubles, Hit, hits
from glight.explanation.quirks import QUIRKS, Quirk, is_prone
from glight.explanation.table import table_of

if TYPE_CHECKING:
    from glight.frame import Frame


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """A pixel's colour, step by step. It shows as a table in a notebook, and prints as text."""

    x: int
    y: int
    color: Doubles  # the RGB that the equation predicts, from 0 to 1
    actual: Doubles  # the frame's own, on the same scale
    fragment: Fragment | None  # None for the background
    source: Draw | None  # the fragment's draw, or the glClear that made the background
    coverage: float  # the share of a multisampled pixel that `source` has
    notes: tuple[str, ...]  # on whatever else takes part

    @property
    def draw(self) -> Draw | None:
        """The object at the pixel, one of `frame.draws`; None for the background."""
        return self.fragment.draw if self.fragment else None

    @property
    def file(self) -> str | None:
        return self.source.file if self.source else None

    @property
    def line(self) -> int | None:
        return self.source.line if self.source else None

    def __repr__(self) -> str:
        return display.as_text(table_of(self))

    def _repr_html_(self) -> str:
        return display.as_html(table_of(self))


def explain(frame: Frame, x: int, y: int) -> Explanation:
    """Explains `frame[y, x]`: x counts from the left and y from the top."""
    if not hasattr(frame, "record"):
        raise TypeError("only a whole Frame knows how it was drawn; this is a plain array")
    height, width = frame.shape[:2]
    x, y = _coordinate("x", x, width), _coordinate("y", y, height)
    row = height - 1 - y
    clamp = frame.dtype == np.uint8
    actual = np.asarray(frame)[y, x, :3].astype(float) / (255 if clamp else 1)
    with np.errstate(all="ignore"):  # a program may well draw with infinities and zeros
        found = hits(frame, x, row)
        trials = (_predict(found, x + 0.5, row + 0.5, clamp, quirk) for quirk in (None, *QUIRKS))
        color, fragments = next(trials)
        if not _fits(color, actual) and any(f and is_prone(f.draw, f.back) for f in fragments):
            color, fragments = next((t for t in trials if _fits(t[0], actual)), (color, fragments))
    notes = notes_on(frame, found, fragments, float(abs(color - actual).max()))
    hit, share = found[0]
    return Explanation(x, y, color, actual, fragments[0], hit.draw, share, notes)


def _predict(
    found: list[tuple[Hit, float]], x: float, y: float, clamp: bool, quirk: Quirk | None
) -> tuple[Doubles, list[Fragment | None]]:
    color, fragments = np.zeros(3), []
    for hit, share in found:
        fragment = fragment_at(hit, x, y, clamp, quirk) if hit.vertices else None
        color += share * (fragment.color if fragment else _background(hit, clamp))
        fragments.append(fragment)
    return color, fragments


def _fits(color: Doubles, actual: Doubles) -> bool:
    return bool(abs(color - actual).max() <= 1 / 255)


def _background(hit: Hit, clamp: bool) -> Doubles:
    color = np.array(hit.draw.settings.clear_color[:3] if hit.draw else (0.0, 0.0, 0.0))
    return color.clip(0, 1) if clamp else color


def _coordinate(name: str, value: Any, size: int) -> int:
    try:
        index = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} counts pixels, so it is a whole number, not {value!r}") from None
    if not -size <= index < size:
        raise IndexError(
            f"{name} = {index} is outside the frame, where it runs from 0 to {size - 1}"
        )
    return index % size
