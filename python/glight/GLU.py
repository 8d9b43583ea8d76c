"""GLU, in PyOpenGL's spelling."""

# isort: off
from glight._table.glu import *

# These come second, because some of them complete calls of the table under the same names.
from glight._glu.nurbs import *  # type: ignore[assignment]
from glight._glu.projection import *
from glight._glu.quadrics import *
from glight._glu.strings import *
from glight._glu.tessellator import *
from glight._mipmaps import *  # type: ignore[assignment]
