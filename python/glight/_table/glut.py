"""GLUT as the table has it. The build writes its stub."""

from glight._table import namespace as _namespace

globals().update(_namespace("GLUT"))
