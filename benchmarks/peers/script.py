"""Turns any frame into the fewest GL calls that draw it, which is what the peers then run."""

from types import SimpleNamespace
from unittest import mock

import numpy as np

from glight import GL, replay

# How many leading arguments of a call say which state it sets.
KEY_LENGTH = {
    "glLightfv": 2,
    "glMaterialfv": 2,
    "glMaterialf": 2,
    "glLightf": 2,
    "glEnable": 1,
    "glDisable": 1,
}
KEY_LENGTH |= dict.fromkeys(
    ["glLightModelfv", "glLightModeli", "glFogfv", "glFogf", "glPolygonMode"], 1
)


def plain(value):
    if isinstance(value, tuple | list | np.ndarray):
        return tuple(np.ravel(value).astype(float).tolist())
    return value if isinstance(value, float) else int(value)


class Recorder:
    def __init__(self):
        self.state, self.mode = {}, GL.GL_MODELVIEW

    def __getattr__(self, name):
        return getattr(GL, name) if name.startswith("GL_") else lambda *a: self.note(name, a)

    def note(self, name, args):
        args = tuple(map(plain, args))
        if name.endswith("fv") and not isinstance(args[-1], tuple):
            name = name.removesuffix("v")
        if name == "glMatrixMode":
            self.mode = args[0]
        elif name == "glLoadTransposeMatrixf" and self.mode == GL.GL_PROJECTION:
            modes = [("glMatrixMode", (int(mode),)) for mode in (self.mode, GL.GL_MODELVIEW)]
            self.state["projection"] = [modes[0], (name, args), modes[1]]
        elif name not in ("glLoadIdentity", "glClear"):
            key = (name.replace("Disable", "Enable"), args[: KEY_LENGTH.get(name, 0)])
            self.state[key] = [(name, args)]


def states_of(frame):
    """The whole state at each entry of the record, as the calls that set it."""
    recorder, states = Recorder(), []

    def entries():
        for draw in frame.record:
            yield draw
            states.append(dict(recorder.state))

    with mock.patch.multiple(replay, gl=recorder, draw_geometry=lambda mesh: None):
        replay.redraw(entries())
    return states


def arrays_of(mesh, is_filled):
    """Shared vertices and one index list, which is the fastest way to draw a filled mesh."""
    arrays = {"position": mesh.positions[:, :3], "normal": mesh.normals, "color": mesh.colors}
    arrays = {name: np.ascontiguousarray(a) for name, a in arrays.items() if a is not None}
    indices, parts = mesh.indices, mesh.parts.tolist()
    if is_filled and len(parts) > 1 and len(mesh.triangles):
        indices, parts = mesh.triangles.ravel(), [(int(GL.GL_TRIANGLES), 0, mesh.triangles.size)]
    return SimpleNamespace(arrays=arrays, indices=indices, parts=parts)


def script_of(frame):
    """`setup` is the state that no draw changes, `calls` each frame's work, `meshes` their data."""
    states = states_of(frame)
    steady = {key: calls for key, calls in states[-1].items()
              if all(state.get(key, calls) == calls for state in states)}  # fmt: skip
    is_matrix = lambda key: key[0] == "glLoadTransposeMatrixf"  # noqa: E731
    steady = {key: calls for key, calls in steady.items() if not is_matrix(key)}
    calls, meshes, now = [], {}, dict(steady)
    for draw, state in zip(frame.record, states, strict=True):
        changed = [key for key in state if now.get(key) != state[key] and not is_matrix(key)]
        if any(key[0] == "glLightfv" for key in changed):
            calls.append(("glLoadIdentity", ()))
        calls += [call for key in changed for call in state[key]]
        now |= state
        if draw.mesh is None:
            calls.append(("glClear", (int(draw.call.args[0]),)))
        else:
            key = draw.mesh, draw.settings.polygon_mode == (GL.GL_FILL, GL.GL_FILL)
            calls.append(("glLoadTransposeMatrixf", (plain(draw.modelview),)))
            calls.append(("mesh", (meshes.setdefault(key, len(meshes)),)))
    return SimpleNamespace(
        size=frame.shape[1::-1],
        setup=[call for each in steady.values() for call in each],
        calls=calls,
        meshes=[arrays_of(*key) for key in meshes],
        picture=np.array(frame),
    )
