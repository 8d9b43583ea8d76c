"""Scenes: objects, lights and a camera that compile to classic OpenGL calls."""

from glight.scene.light import Headlight, Light
from glight.scene.material import Material

__all__ = ["Headlight", "Light", "Material"]
