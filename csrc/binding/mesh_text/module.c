/* glight._mesh_text: the tables of core/mesh_text.h as NumPy arrays. */
#include <Python.h>
#include <numpy/arrayobject.h>

#include "core/error.h"
#include "core/mesh_text.h"

/* Frees the table. It gives NULL once anything has failed. */
static PyObject *take(TextTable *table, npy_intp width, int type) {
    npy_intp shape[] = {table->count, width};
    PyObject *array = PyErr_Occurred() ? NULL : PyArray_SimpleNew(1 + (width > 1), shape, type);
    if (array && table->count)
        memcpy(PyArray_DATA((PyArrayObject *)array), table->rows,
               PyArray_NBYTES((PyArrayObject *)array));
    free(table->rows);
    return array;
}

static void raise_unless(bool ok) {
    if (!ok)
        PyErr_Format(last_error()->code == ERROR_MEMORY ? PyExc_MemoryError : PyExc_ValueError,
                     "%s", last_error()->reason);
}

static PyObject *read_obj(PyObject *Py_UNUSED(module), PyObject *data) {
    const char *text = PyBytes_AsString(data);
    if (!text)
        return NULL;
    Obj obj = {0};
    PyThreadState *thread = PyEval_SaveThread();
    bool ok = mesh_text_read_obj(text, &obj);
    PyEval_RestoreThread(thread);
    raise_unless(ok);
    return Py_BuildValue("NNNN", take(&obj.vertices, 6, NPY_FLOAT32),
                         take(&obj.normals, 3, NPY_FLOAT32), take(&obj.corners, 2, NPY_UINT32),
                         take(&obj.marks, 4, NPY_INT64));
}

static PyObject *read_numbers(PyObject *Py_UNUSED(module), PyObject *data) {
    const char *text = PyBytes_AsString(data);
    if (!text)
        return NULL;
    TextTable numbers = {0}, line_ends = {0};
    PyThreadState *thread = PyEval_SaveThread();
    bool ok = mesh_text_read_numbers(text, &numbers, &line_ends);
    PyEval_RestoreThread(thread);
    raise_unless(ok);
    return Py_BuildValue("NN", take(&numbers, 1, NPY_FLOAT32), take(&line_ends, 1, NPY_INT64));
}

static PyMethodDef functions[] = {
    {"read_obj", read_obj, METH_O, NULL},
    {"read_numbers", read_numbers, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "glight._mesh_text", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__mesh_text(void) {
    return PyArray_ImportNumPyAPI() < 0 ? NULL : PyModule_Create(&definition);
}
