"""OpenGL 1.0 to 1.5, in PyOpenGL's spelling."""

# isort: off
from glight._table.gl import *

# These come second, because they complete calls of the table under the same names.
from glight._evaluators import *
from glight._gl.c_types import *
from glight._gl.counted import *
from glight._gl.images import *  # type: ignore[assignment]
from glight._gl.reports import *  # type: ignore[assignment]
from glight._gl.typed import *
