"""GLUT's calls, other than shapes and text. `glight.GLUT` gathers them."""
