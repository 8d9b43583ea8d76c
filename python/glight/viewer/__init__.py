"""Live pictures in a notebook."""

from glight.viewer.viewer import Viewer

__all__ = ["Viewer"]
