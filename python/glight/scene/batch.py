"""Shapes that are compiled together. They share state, and a change to one recompiles them all."""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glight.scene.block import Block
from glight.scene.memo import Memo
from glight.scene.node import Path, ball_to_world, is_mirrored, is_visible
from glight.scene.pen import MOST_PUSHES, Pen
from glight.scene.shapes import Shape
from glight.scene.space import Ball
from glight.scene.transparency import Glass, make_glass

_FULL = 32

PlacedShape = tuple[Shape, Path]


class Compiled(NamedTuple):
    opaque: Block
    glass: list[Glass]
    balls: NDArray[np.float64]
    has_back_material: bool


class _Contents(NamedTuple):
    """What does not depend on where a batch's home is."""

    opaque: Block
    transparent: list[PlacedShape]
    balls: NDArray[np.float64]
    has_back_material: bool


_Variants = dict[tuple[bool, bool], Memo[_Contents]]


class Batch:
    """Its home is the groups that hold all of it, which can move without it being recompiled."""

    def __init__(self, shapes: list[PlacedShape]) -> None:
        self.shapes = shapes
        # A few shapes compile quickly anyway, and print as they would be written by hand.
        home = shapes[0][1][:-1][:MOST_PUSHES] if len(shapes) == _FULL else ()
        while any(path[:-1][: len(home)] != home for _, path in shapes):
            home = home[:-1]
        # All that the contents take from the home is whether it is visible and is mirrored.
        contents: _Variants = defaultdict(lambda: Memo(partial(_compile, shapes, home)))
        self.compiled = Memo(partial(_place, contents, home))


def divide(shapes: list[PlacedShape], old: list[Batch]) -> list[Batch]:
    """Batches for all the shapes. An old one is kept if it is intact and more than half full."""
    kept = {batch.shapes[0]: batch for batch in old if len(batch.shapes) > _FULL // 2}
    batches: list[Batch] = []
    start = 0

    def is_kept(at: int) -> bool:
        batch = kept.get(shapes[at])
        return batch is not None and batch.shapes == shapes[at : at + len(batch.shapes)]

    while start < len(shapes):
        if is_kept(start):
            batches.append(kept[shapes[start]])
        else:
            end = min(start + _FULL, len(shapes))
            batches.append(Batch(shapes[start : next(filter(is_kept, range(start, end)), end)]))
        start += len(batches[-1].shapes)
    return batches


def _opacity(shape: Shape) -> float:
    own = shape._vertex_opacity()
    return (
        min(shape.material.opacity, (shape.back or shape.material).opacity) if own is None else own
    )


def _compile(shapes: list[PlacedShape], home: Path, memo: Memo[Any]) -> _Contents:
    pen, transparent, has_back_material = Pen(home), [], False
    balls: list[float] = []
    for shape, path in shapes:
        own = path[len(home) :]
        memo.watch(*own, shape.material, shape.back or shape)
        if is_visible(path):
            balls += ball_to_world(own, shape._ball()).row
            has_back_material |= shape.back is not None
            if _opacity(shape) < 1:
                transparent.append((shape, path))
            else:
                pen.draw(shape, path)
    return _Contents(
        Block(pen.finish()), transparent, np.array(balls).reshape(-1, 4), has_back_material
    )


def _place(contents: _Variants, home: Path, memo: Memo[Any]) -> Compiled:
    memo.watch(*home)
    variant = contents[is_visible(home), is_mirrored(home)]
    opaque, transparent, balls, has_back_material = variant.get(memo)
    if home and len(balls):
        pen = Pen()
        pen.move_to(home)
        pen.write(opaque)
        opaque = Block(pen.finish())
        columns: Any = balls.T  # the arithmetic for one ball does for all at once
        balls = np.array(ball_to_world(home, Ball(columns[:3], columns[3])).row).T
    glass = [make_glass(shape, path) for shape, path in transparent]
    return Compiled(opaque, glass, balls, has_back_material)
