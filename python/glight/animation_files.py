"""Animated GIF and WebP.

Pillow writes an animation on one core. So it encodes each frame's changed part as a still picture,
on any core, and the format's own framing joins them.
"""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glight import _normals, _palette
from glight.batches import on_all_cores, with_progress
from glight.frame import image_of

if TYPE_CHECKING:
    from PIL import Image

Frames = Sequence[NDArray[Any]]
Box = tuple[int, int, int, int]  # left, top, right, bottom

_WEBP_ANIMATED, _WEBP_ALPHA, _WEBP_NO_BLENDING = 0x02, 0x10, 0x02


def gif(frames: Frames, durations: list[int], progress: bool) -> bytes:
    """`durations` are milliseconds."""
    from PIL import GifImagePlugin

    def encode(index: int, box: Box) -> bytes:
        image = _with_palette(frames[index]).crop(box)
        start = [] if index else GifImagePlugin.getheader(image, info={"loop": 0})[0]
        options = {"duration": durations[index], "include_color_table": True}
        return b"".join(start + GifImagePlugin.getdata(image, box[:2], **options))

    return _encode_changes(encode, frames, progress) + b";"


def webp(frames: Frames, durations: list[int], progress: bool, lossless: bool = True) -> bytes:
    """As https://developers.google.com/speed/webp/docs/riff_container lays it out."""

    def encode(index: int, box: Box) -> bytes:
        left, top, right, bottom = box
        file = io.BytesIO()
        image_of(frames[index][top:bottom, left:right]).save(
            file, "WEBP", lossless=lossless, quality=20 if lossless else 90, method=0
        )
        place = _three_bytes_each(left // 2, top // 2, right - left - 1, bottom - top - 1)
        timing = _three_bytes_each(durations[index]) + bytes([_WEBP_NO_BLENDING])
        still = file.getvalue()[12:]  # past RIFF, the size and WEBP
        return _chunk(b"ANMF", place + timing + still[18 * still.startswith(b"VP8X") :])

    height, width, *channels = frames[0].shape
    flags = _WEBP_ANIMATED | _WEBP_ALPHA * (channels == [4])
    canvas = _chunk(b"VP8X", bytes([flags, 0, 0, 0]) + _three_bytes_each(width - 1, height - 1))
    endless = _chunk(b"ANIM", bytes(6))
    return _chunk(b"RIFF", b"WEBP" + canvas + endless + _encode_changes(encode, frames, progress))


def _three_bytes_each(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(name: bytes, contents: bytes) -> bytes:
    return name + len(contents).to_bytes(4, "little") + contents


def _encode_changes(encode: Callable[[int, Box], bytes], frames: Frames, progress: bool) -> bytes:
    pieces = on_all_cores(lambda n: encode(n, _changed_box(frames, n)), range(len(frames)))
    return b"".join(with_progress(pieces, len(frames), "Saving", progress))


def _changed_box(frames: Frames, index: int) -> Box:
    """It has a pixel at least, and starts at even coordinates, as WebP demands."""
    before, after = np.asarray(frames[index - 1]), np.asarray(frames[index])
    height, width = after.shape[:2]
    if not index or before.dtype != after.dtype:
        return 0, 0, width, height
    changed = (before != after).reshape(height, -1)
    rows = np.flatnonzero(changed.any(1))
    if not len(rows):
        return 0, 0, 1, 1
    columns = np.flatnonzero(changed.any(0)) // (changed.shape[1] // width)
    return int(columns[0]) & ~1, int(rows[0]) & ~1, int(columns[-1]) + 1, int(rows[-1]) + 1


def _with_palette(pixels: NDArray[Any]) -> Image.Image:
    from PIL import Image

    image = image_of(pixels).convert("RGBX")
    words = np.frombuffer(image.tobytes(), np.uint32)
    starts = np.append(0, np.flatnonzero(words[1:] != words[:-1]) + 1)  # of runs of one colour
    lengths, colors = np.diff(starts, append=len(words)), words.take(starts)
    numbers, firsts = _normals.number_rows(colors[:, None])
    distinct = colors.take(firsts)
    # The commonest colour is the background, which would flicker unless it were exact.
    background = int(distinct[np.bincount(numbers, lengths).argmax()])
    palette, entries = _palette.choose(distinct, background)
    indices = entries.astype(np.uint8).take(numbers).repeat(lengths)
    indexed = Image.frombytes("P", image.size, indices.tobytes())
    indexed.putpalette(palette, "RGBX")
    return indexed
