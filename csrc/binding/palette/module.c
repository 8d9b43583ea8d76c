/* glight._palette: NumPy arrays in and out of core/palette.h. */
#include <Python.h>
#include <numpy/arrayobject.h>

#include "binding/packed.h"
#include "core/palette.h"

static PyObject *choose(PyObject *Py_UNUSED(module), PyObject *args) {
    PyArrayObject *colors;
    uint32_t palette[PALETTE_SIZE] = {0};
    if (!PyArg_ParseTuple(args, "O!I", &PyArray_Type, &colors, palette) ||
        !fits(colors, NPY_UINT32, 1, 0))
        return NULL;
    PyArrayObject *nearest = (PyArrayObject *)PyArray_NewLikeArray(colors, NPY_CORDER, NULL, 0);
    if (!nearest)
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    palette_choose(PyArray_DATA(colors), PyArray_DIM(colors, 0), palette, PyArray_DATA(nearest));
    PyEval_RestoreThread(thread);
    return Py_BuildValue("NN", PyBytes_FromStringAndSize((char *)palette, sizeof palette), nearest);
}

static PyMethodDef functions[] = {{"choose", choose, METH_VARARGS, NULL}, {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "glight._palette", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__palette(void) {
    return PyArray_ImportNumPyAPI() < 0 ? NULL : PyModule_Create(&definition);
}
