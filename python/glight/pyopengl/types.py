"""OpenGL's C types, as ctypes has them."""

import ctypes
from typing import Any

import numpy as np

# By the suffix of a call's name.
ELEMENT_TYPES: dict[str, tuple[str, type]] = {
    "b": ("GL_BYTE", np.int8),
    "ub": ("GL_UNSIGNED_BYTE", np.uint8),
    "s": ("GL_SHORT", np.int16),
    "us": ("GL_UNSIGNED_SHORT", np.uint16),
    "i": ("GL_INT", np.int32),
    "ui": ("GL_UNSIGNED_INT", np.uint32),
    "f": ("GL_FLOAT", np.float32),
    "d": ("GL_DOUBLE", np.float64),
}
CONSTANTS = ("GL_FALSE", "GL_TRUE", *(constant for constant, _ in ELEMENT_TYPES.values()))

_SYNONYMS: dict[Any, str] = {
    ctypes.c_byte: "GLbyte",
    ctypes.c_ubyte: "GLubyte GLboolean c_ubyte",
    ctypes.c_short: "GLshort",
    ctypes.c_ushort: "GLushort",
    ctypes.c_int: "GLint GLsizei c_int",
    ctypes.c_uint: "GLuint GLenum GLbitfield",
    ctypes.c_int64: "GLint64",
    ctypes.c_uint64: "GLuint64",
    ctypes.c_ssize_t: "GLintptr GLsizeiptr",
    ctypes.c_float: "GLfloat GLclampf",
    ctypes.c_double: "GLdouble GLclampd",
    ctypes.c_char: "GLchar",
    ctypes.c_char_p: "c_char_p",
    ctypes.c_void_p: "GLvoidp c_void_p",
    ctypes.c_ubyte * 3: "GLubyte_3",
    **{ctypes.c_float * n: f"GLfloat_{n}" for n in (2, 3, 4)},
    **{ctypes.c_double * n: f"GLdouble_{n}" for n in (2, 3, 4)},
    ctypes.sizeof: "sizeof",
    None: "GLvoid",
}
NAMES: dict[str, Any] = {name: kind for kind, names in _SYNONYMS.items() for name in names.split()}
NAMES["GLDEBUGPROC"] = lambda function: function
