"""PyOpenGL's exceptions."""

from typing import Any

from glight.errors import GLError


class NullFunctionError(NotImplementedError):
    """A function that PyOpenGL has and glight does not."""


NAMES: dict[str, Any] = {
    **dict.fromkeys(
        ["GLError", "GLUError", "GLUTError", "GLerror", "GLUerror", "GLUTerror"], GLError
    ),
    "Error": GLError,
    "ArgumentError": TypeError,
    "NullFunctionError": NullFunctionError,
}
