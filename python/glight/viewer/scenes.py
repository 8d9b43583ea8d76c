"""A scene, seen through a camera of the viewer's own."""

from __future__ import annotations

from typing import Any

from glight.context import render
from glight.frame import Frame
from glight.scene import Camera, Scene
from glight.scene.scene import Size, aspect_of
from glight.viewer.subject import Subject

_ZOOM_A_NOTCH = 1.12
_MOST_ZOOM = 100


def orbited(camera: Camera, right: float, down: float) -> Camera:
    """The camera after a drag of so many degrees. It stops at the poles."""
    limit = max(abs(camera.elevation), 88)
    elevation = min(max(camera.elevation + down, -limit), limit)
    return camera.copy(azimuth=camera.azimuth - right, elevation=elevation)


def zoomed(camera: Camera, notches: float) -> Camera:
    zoom = camera.zoom * _ZOOM_A_NOTCH ** min(max(notches, -100), 100)
    return camera.copy(zoom=min(max(zoom, 1 / _MOST_ZOOM), _MOST_ZOOM))


class SceneSubject(Subject):
    def __init__(self, scene: Scene, size: Size, options: dict[str, Any]) -> None:
        self._scene, self._size, self._options = scene, size, options
        self._aspect = aspect_of(size)
        self._home = self.camera = scene.camera.copy()
        self.refresh()

    def refresh(self) -> None:
        # A snapshot, so that changing the scene in another cell leaves this picture alone.
        self._snapshot = self._scene._snapshot()
        is_home, self._home = self.camera is self._home, self._scene.camera.copy()
        if is_home:
            self.on_reset()

    def frames(self) -> list[Frame]:
        calls = self._snapshot.seen_by(self.camera, self._aspect)
        return [render(calls.run, self._size, **self._options)]

    def layout(self) -> dict[str, Any]:
        return {"kind": "scene"}

    def on_orbit(self, pane: int, right: float, down: float) -> None:
        self.camera = orbited(self.camera, right, down)

    def on_zoom(self, pane: int, notches: float) -> None:
        self.camera = zoomed(self.camera, notches)

    def on_reset(self) -> None:
        self.camera = self._home
