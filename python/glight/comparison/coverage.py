"""Which draw shows at each pixel of two frames."""

from __future__ import annotations

from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from glight._core import Geometry
from glight.draws import Draw, Settings
from glight.frame import Frame
from glight.visibility import owners

Owners = NDArray[np.int32]

# The settings that give a surface its colour, and have no say in what it covers.
COLORING = (
    *("lighting", "light_model_ambient", "local_viewer", "shade_model", "blend", "blend_src"),
    *("blend_dst", "fog", "fog_mode", "fog_color", "fog_density", "fog_start", "fog_end"),
)
_IDLE = (
    *COLORING,
    *("two_side", "color_material", "normalize", "rescale_normal", "clear_color", "sources"),
    *("projection_calls", "projection"),  # the matrix is compared on its own
)
_COVERING = attrgetter(*(name for name in Settings.__annotations__ if name not in _IDLE))


def owners_of_both(actual: Frame, expected: Frame) -> tuple[Owners, Owners]:
    """Most mistakes leave the geometry alone, and then Mesa need be asked only once."""
    ours, theirs = actual.record, expected.record
    is_same = len(ours) == len(theirs) and all(map(_cover_alike, ours, theirs))
    return owners(expected if is_same else actual), owners(expected)


def _cover_alike(a: Draw, b: Draw) -> bool:
    return (
        a.modelview.tobytes() == b.modelview.tobytes()
        and a.settings.projection.tobytes() == b.settings.projection.tobytes()
        and _COVERING(a.settings) == _COVERING(b.settings)
        and (_same_shape(a.mesh, b.mesh) if a.mesh and b.mesh else _same_call(a, b))
    )


def _same_call(a: Draw, b: Draw) -> bool:
    return a.mesh is b.mesh and a.call[:2] == b.call[:2]


def _same_shape(a: Geometry, b: Geometry) -> bool:
    def arrays(mesh: Geometry) -> list[bytes | None]:
        parts = mesh.parts, mesh.indices, mesh.positions, mesh.attributes.get("edge_flag")
        return [None if array is None else array.tobytes() for array in parts]

    return a is b or arrays(a) == arrays(b)
