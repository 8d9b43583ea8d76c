"""Says what takes part in a pixel besides the equation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from glight import GL
from glight.draws import Draw
from glight.explanation.fragment import Fragment
from glight.explanation.picking import Hit
from glight.findings import format_numbers, name_draw

if TYPE_CHECKING:
    from glight.frame import Frame

_TOLERANCE = 2.5 / 255
_BLEND_FACTORS = {
    getattr(GL, name): name
    for name in ["GL_ZERO", "GL_ONE", "GL_SRC_ALPHA_SATURATE"]
    + [
        f"GL_{inverse}{side}_{part}"
        for inverse in ("", "ONE_MINUS_")
        for side in ("SRC", "DST", "CONSTANT")
        for part in ("COLOR", "ALPHA")
    ]
}


def notes_on(
    frame: Frame,
    found: Sequence[tuple[Hit, float]],
    fragments: Sequence[Fragment | None],
    error: float,
) -> tuple[str, ...]:
    """`error` is the largest difference between the predicted and the real colour."""
    notes = [note for fragment in fragments if fragment for note in _later_stages(fragment)]
    if not notes and not error <= _TOLERANCE:
        notes = list(_suspects(frame, found[0][0].draw))
    if len(found) > 1:
        shares = ", ".join(f"{share:.0%} {_name(hit)}" for hit, share in found)
        notes.insert(0, f"The pixel is multisampled, and the prediction is a mix: {shares}.")
    return tuple(dict.fromkeys(notes))


def _name(hit: Hit) -> str:
    if hit.draw is None or not hit.vertices:
        return "the background"
    return f"{hit.kind} {hit.number} of {name_draw(hit.draw)}"


def _later_stages(fragment: Fragment) -> Iterator[str]:
    settings = fragment.draw.settings
    if fragment.quirk:
        yield (
            f"With a shininess of 0, Mesa {fragment.quirk.rule}, which the specification does not. "
            "The prediction follows Mesa. Any GL_SHININESS above 0 avoids this."
        )
    if settings.texturing:
        yield "A texture takes part. The prediction is the colour before the texture is applied."
    if settings.color_logic_op:
        yield "GL_COLOR_LOGIC_OP combines the predicted colour with what was there before."
    elif settings.blend:
        factors = (_BLEND_FACTORS.get(f, "?") for f in (settings.blend_src, settings.blend_dst))
        yield (
            f"Blending takes part: glBlendFunc({', '.join(factors)}), with an alpha of "
            f"{format_numbers(fragment.alpha)}. The prediction is the colour of the last surface "
            "drawn, before it is blended with what was there."
        )
    if not all(settings.color_mask[:3]):
        yield "glColorMask keeps some channels of the predicted colour from being written."


def _suspects(frame: Frame, draw: Draw | None) -> Iterator[str]:
    """Reasons why the pixel may differ from the prediction."""
    if not frame.record:
        yield "The frame has no record of anything being drawn or cleared."
        return
    reasons = {}
    for entry in frame.record:
        settings = entry.settings
        if entry.mesh is None:
            reasons[entry.call.name] = entry.call.name != "glClear"
            continue
        used = {
            "the stencil test": settings.stencil_test,
            "the alpha test": settings.alpha_test,
            "stippling": settings.line_stipple or settings.polygon_stipple,
            "depth left over from an earlier frame": entry.stale_depth and settings.depth_test,
        }
        reasons |= {name: True for name, on in used.items() if on}
    names = [name for name, on in reasons.items() if on]
    if draw is None:
        names.append("whatever the buffer held before, since it was not cleared")
    if names:
        yield f"The pixel differs. It may be due to what is not followed here: {'; '.join(names)}."
    else:
        yield (
            "The pixel differs. Surfaces may meet or fight for depth here, or the frame's array "
            "has been changed since it was drawn."
        )
