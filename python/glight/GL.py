"""OpenGL, in PyOpenGL's spelling."""

from glight._table.gl import *
