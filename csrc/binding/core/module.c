#include <Python.h>

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "glight._core", .m_size = -1};

PyMODINIT_FUNC PyInit__core(void) {
    return PyModule_Create(&definition);
}
