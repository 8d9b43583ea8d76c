from collections.abc import Callable, Iterable, Mapping
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self

from glight.draws import Draw, State

@final
class Geometry:
    """An immutable mesh as OpenGL was given it, in object space. Its arrays are read-only."""

    def __new__(
        cls,
        attributes: Mapping[str, ArrayLike],
        parts: ArrayLike,
        indices: ArrayLike | None = None,
    ) -> Geometry:
        """Each attribute is (N, 1 to 4), padded with (0, 0, 0, 1); "position" is required."""

    @property
    def attributes(self) -> dict[str, NDArray[np.float32]]:
        """(N, 4) arrays: position, normal, color, texcoord0, front_diffuse, back_shininess, ..."""

    @property
    def names(self) -> frozenset[str]:
        """The keys of `attributes`."""

    @property
    def parts(self) -> NDArray[np.uint32]:
        """A row (mode, first, count) for each primitive, over the indices or else the vertices."""

    @property
    def indices(self) -> NDArray[np.uint32] | None: ...
    @property
    def positions(self) -> NDArray[np.float32]:
        """(N, 4)."""

    @property
    def normals(self) -> NDArray[np.float32] | None:
        """(N, 3), or None if the draw's current normal serves every vertex."""

    @property
    def colors(self) -> NDArray[np.float32] | None:
        """(N, 4), or None if the draw's current colour serves every vertex."""

    @property
    def triangles(self) -> NDArray[np.uint32]:
        """(T, 3) vertex numbers, split as Mesa splits; the last corner colours a flat triangle."""

    @property
    def lines(self) -> NDArray[np.uint32]: ...
    @property
    def points(self) -> NDArray[np.uint32]: ...
    @property
    def bounds(self) -> tuple[tuple[float, float, float], tuple[float, float, float]]: ...
    def has_shape_of(self, other: Geometry | None, /) -> bool:
        """Whether they have the same positions, primitives and edge flags."""

    @staticmethod
    def gather(
        meshes: list[Geometry],
        name: str,
        owners: NDArray[np.intp],
        corners: NDArray[np.uint32],
        out: NDArray[np.float32],
        /,
    ) -> NDArray[np.float32]:
        """Fills and returns `out`, (N, 3, 1 to 4), with an attribute at (N, 3) vertex numbers.

        `owners` says of which mesh. A row stays as it is if that is -1, or lacks what is asked.
        """

@final
class CommandList:
    """Checked GL calls that belong to no context. Compiling them needs none."""

    def __new__(
        cls,
        calls: Iterable[tuple[Callable[..., object], tuple[object, ...], tuple[str, int] | None]],
    ) -> CommandList:
        """Each call is (a GL function or CommandList, its arguments, its file and line)."""

    def __call__(self) -> None:
        """Runs the calls on the current context; a long list lets go of the GIL."""

def draw_geometry(geometry: Geometry, /) -> None:
    """Draws like a GL call, so it may stand in a CommandList or a display list."""

def edited(state: State, /, **changes: Any) -> State:
    """Like `dataclasses.replace`, and many times quicker."""

def changed_fields(state: State, before: State | None, /) -> list[str]:
    """The fields that are not the very same objects in both. Most states share most of theirs."""

def caller() -> tuple[str, int] | None:
    """The file and line of the nearest caller outside glight."""

def current() -> Context | None:
    """The context that this thread is in."""

def backend() -> str | None:
    """The backend's name, once a context has been made."""

def calls(tolerant: bool, checked: bool, /) -> dict[str, Call]: ...
def constants() -> dict[str, int]: ...

@final
class Call:
    """One spelling in the table."""

    __name__: str
    def __call__(self, *args: object) -> Any: ...

@final
class Record:
    def unpack(self) -> tuple[Draw, ...]: ...

class Context:
    def __init__(
        self,
        width: int,
        height: int,
        alpha: bool,
        samples: int,
        float_color: bool,
        depth: bool,
        stencil: bool,
        /,
    ) -> None: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def closed(self) -> bool: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *exception: object) -> None: ...
    def close(self) -> None: ...
    def _reset(
        self,
        width: int,
        height: int,
        alpha: bool,
        samples: int,
        float_color: bool,
        depth: bool,
        stencil: bool,
        /,
    ) -> None: ...
    def _resize(self, width: int, height: int, /) -> None: ...
    def _hold(self) -> tuple[Record, bool] | None:
        """The record, if it is all that the picture needs, and whether only it gives the depths."""

    def _paint(self, record: Record, format: tuple[int, ...], depths: bool, /) -> NDArray[Any]: ...
    def _read(
        self, with_depth: bool, /
    ) -> tuple[NDArray[Any], Record, NDArray[np.float32] | None]: ...
