"""One GLUT program to a file, each written to be read, copied and changed."""
