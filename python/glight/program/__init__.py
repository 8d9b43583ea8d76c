"""GLUT programs without a window: `run` starts one and `Program` drives it."""

from glight.program.control import Program
from glight.program.launch import run

__all__ = ["Program", "run"]
