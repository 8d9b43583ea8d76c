"""A stand-in for PyOpenGL: its modules and its habits, over glight's calls."""

from glight.pyopengl.importer import StandIn

__all__ = ["load_ipython_extension", "unload_ipython_extension"]


def load_ipython_extension(shell: object) -> None:
    """`%load_ext glight`: from now on `OpenGL` means glight."""
    StandIn.serve_the_process()


def unload_ipython_extension(shell: object) -> None:
    StandIn.stop_serving_the_process()
