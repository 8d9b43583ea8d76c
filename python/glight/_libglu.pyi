"""The system's libGLU. Only glight/_glu/worker.py loads this."""

from typing import Any

def draw_nurbs(
    calls: tuple[tuple[str, tuple[object, ...]], ...], camera: bytes, auto_normal: bool, /
) -> tuple[dict[str, bytes], bytes, bytes, int, list[int]]:
    """The mesh's attributes, parts and indices, the polygon mode, and GLU's error codes."""

def tessellate(
    contours: tuple[bytes, ...],
    normal: tuple[float, float, float],
    winding_rule: float,
    boundary_only: float,
    edge_flags: bool,
    combine: bool,
    /,
) -> list[tuple[Any, ...]]:
    """The callbacks that GLU made, each as (which, *arguments)."""

def error_string(code: int, /) -> bytes | None: ...
