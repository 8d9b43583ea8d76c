/* The check on an array that C reads in place. */
#pragma once

#include <Python.h>
#include <numpy/arrayobject.h>
#include <stdbool.h>

/* Whether the array is packed, of this type and rank, with a last axis of `width` (0 for any). */
static inline bool fits(PyArrayObject *array, int type, int rank, npy_intp width) {
    if (PyArray_TYPE(array) == type && PyArray_NDIM(array) == rank && PyArray_ISCARRAY_RO(array) &&
        (!width || PyArray_DIM(array, rank - 1) == width))
        return true;
    PyErr_SetString(PyExc_ValueError, "an array has the wrong type, shape or layout");
    return false;
}
