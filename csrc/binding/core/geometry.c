/* A Mesh as Python sees it. */
#include "binding.h"

#define X(upper, lower) #lower,
static const char *const attribute_names[] = {ATTRIBUTES(X)};
#undef X

static const Mesh *mesh_of(PyObject *self) {
    return ((Handle *)self)->shared;
}

static bool invalid(const char *reason) {
    PyErr_SetString(PyExc_ValueError, reason);
    return false;
}

static PyArrayObject *array_of(PyObject *object, int type) {
    return (PyArrayObject *)PyArray_FROMANY(object, type, 0, 0,
                                            NPY_ARRAY_CARRAY_RO | NPY_ARRAY_FORCECAST);
}

static bool read_attributes(PyObject *mapping, PyArrayObject **arrays, AttributeSet *present) {
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (!PyMapping_HasKeyString(mapping, attribute_names[i]))
            continue;
        PyObject *value = PyMapping_GetItemString(mapping, attribute_names[i]);
        arrays[i] = value ? array_of(value, NPY_FLOAT32) : NULL;
        Py_XDECREF(value);
        if (!arrays[i])
            return false;
        *present |= ATTRIBUTE_BIT(i);
    }
    if (!arrays[ATTRIBUTE_POSITION] || PyObject_Length(mapping) != __builtin_popcount(*present))
        return invalid("the attributes must include 'position', and no unknown name");
    FOR_EACH_ATTRIBUTE(i, *present) {
        if (PyArray_NDIM(arrays[i]) != 2 || PyArray_DIM(arrays[i], 1) < 1 ||
            PyArray_DIM(arrays[i], 1) > 4 || PyArray_DIM(arrays[i], 0) != PyArray_DIM(arrays[0], 0))
            return invalid("each attribute must have one row of 1 to 4 numbers for each vertex");
    }
    return true;
}

static bool check_mesh(const Mesh *mesh, bool is_indexed) {
    uint64_t length = is_indexed ? mesh->index_count : mesh->vertex_count, total = 0;
    for (size_t i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return invalid("an index names a vertex that does not exist");
    for (const Part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        total += part->count;
        if (part->mode > GL_POLYGON || (uint64_t)part->first + part->count > length ||
            total > MESH_MAX_INDICES)
            return invalid("each part must be a primitive's mode, and a run within the mesh");
    }
    return true;
}

static Mesh *build(PyArrayObject **arrays, AttributeSet present, PyArrayObject *parts,
                   PyArrayObject *indices) {
    size_t vertex_count = PyArray_DIM(arrays[0], 0),
           index_count = indices ? PyArray_SIZE(indices) : 0;
    size_t part_count = PyArray_SIZE(parts) / 3;
    if (vertex_count > MESH_MAX_VERTICES || index_count > MESH_MAX_INDICES ||
        part_count > MESH_MAX_VERTICES) {
        PyErr_Format(PyExc_ValueError, "a mesh holds at most %d vertices and %d indices",
                     MESH_MAX_VERTICES, MESH_MAX_INDICES);
        return NULL;
    }
    Mesh *mesh = mesh_new(present, vertex_count, index_count, part_count);
    if (!mesh)
        return (Mesh *)PyErr_NoMemory();
    FOR_EACH_ATTRIBUTE(i, present) {
        const float *row = PyArray_DATA(arrays[i]);
        size_t width = PyArray_DIM(arrays[i], 1);
        for (size_t v = 0; v < vertex_count; v++, row += width)
            mesh->values[i][v] = (Vec4){row[0], width > 1 ? row[1] : 0, width > 2 ? row[2] : 0,
                                        width > 3 ? row[3] : 1};
    }
    if (part_count)
        memcpy(mesh->parts, PyArray_DATA(parts), part_count * sizeof(Part));
    if (index_count)
        memcpy(mesh->indices, PyArray_DATA(indices), index_count * sizeof(uint32_t));
    mesh_seal(mesh);
    if (!check_mesh(mesh, indices))
        shared_replace(&mesh, NULL);
    return mesh;
}

static PyObject *geometry_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    PyObject *attributes, *part_rows, *index_list = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "OO|O",
                                     (char *[]){"attributes", "parts", "indices", NULL},
                                     &attributes, &part_rows, &index_list))
        return NULL;
    PyArrayObject *arrays[ATTRIBUTE_COUNT] = {0}, *indices = NULL;
    PyArrayObject *parts = array_of(part_rows, NPY_UINT32);
    AttributeSet present = 0;
    bool ok = parts &&
              (PyArray_SIZE(parts) % 3 == 0 || invalid("each part is (mode, first, count)")) &&
              (index_list == Py_None || (indices = array_of(index_list, NPY_UINT32))) &&
              read_attributes(attributes, arrays, &present);
    Mesh *mesh = ok ? build(arrays, present, parts, indices) : NULL;
    PyObject *self = mesh ? handle_new(type, mesh) : NULL;
    shared_release(mesh);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        Py_XDECREF(arrays[i]);
    Py_XDECREF(parts);
    Py_XDECREF(indices);
    return self;
}

/* Rows of 4-byte numbers, `stride` apart; one column gives a flat array. */
static PyObject *view(PyObject *self, const void *data, int type, npy_intp rows, npy_intp columns,
                      npy_intp stride) {
    PyObject *array =
        PyArray_New(&PyArray_Type, columns > 1 ? 2 : 1, (npy_intp[]){rows, columns}, type,
                    (npy_intp[]){stride * 4, 4}, data ? (void *)data : self, 0, 0, NULL);
    if (array && PyArray_SetBaseObject((PyArrayObject *)array, Py_NewRef(self)) < 0)
        Py_CLEAR(array);
    return array;
}

static PyObject *attribute_view(PyObject *self, Attribute attribute, int columns) {
    const Mesh *mesh = mesh_of(self);
    if (!(mesh->present & ATTRIBUTE_BIT(attribute)))
        Py_RETURN_NONE;
    return view(self, mesh->values[attribute], NPY_FLOAT32, mesh->vertex_count, columns, 4);
}

static PyObject *get_attribute(PyObject *self, void *which) {
    Attribute attribute = (uintptr_t)which;
    return attribute_view(self, attribute, attribute == ATTRIBUTE_NORMAL ? 3 : 4);
}

static PyObject *get_attributes(PyObject *self, void *Py_UNUSED(closure)) {
    PyObject *dict = PyDict_New();
    FOR_EACH_ATTRIBUTE(i, mesh_of(self)->present) {
        if (dict && !dict_put(dict, attribute_names[i], attribute_view(self, i, 4)))
            Py_CLEAR(dict);
    }
    return dict;
}

static PyObject *get_parts(PyObject *self, void *Py_UNUSED(closure)) {
    return view(self, mesh_of(self)->parts, NPY_UINT32, mesh_of(self)->part_count, 3, 3);
}

static PyObject *get_indices(PyObject *self, void *Py_UNUSED(closure)) {
    const Mesh *mesh = mesh_of(self);
    return mesh->indices ? view(self, mesh->indices, NPY_UINT32, mesh->index_count, 1, 1)
                         : Py_NewRef(Py_None);
}

static PyObject *get_pieces(PyObject *self, void *which) {
    int corners = (uintptr_t)which;
    npy_intp shape[] = {mesh_split(mesh_of(self), corners, NULL), corners};
    PyObject *array = PyArray_SimpleNew(corners > 1 ? 2 : 1, shape, NPY_UINT32);
    if (array)
        mesh_split(mesh_of(self), corners, PyArray_DATA((PyArrayObject *)array));
    return array;
}

static PyObject *get_bounds(PyObject *self, void *Py_UNUSED(closure)) {
    Vec4 low = mesh_of(self)->low, high = mesh_of(self)->high;
    return Py_BuildValue("(fff)(fff)", low.x, low.y, low.z, high.x, high.y, high.z);
}

static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(none)) {
    return Py_BuildValue("O(NNN)", Py_TYPE(self), get_attributes(self, NULL), get_parts(self, NULL),
                         get_indices(self, NULL));
}

static Py_hash_t hash(PyObject *self) {
    return (Py_hash_t)((uintptr_t)mesh_of(self) >> 4);
}

static PyObject *compare(PyObject *self, PyObject *other, int op) {
    if (!Py_IS_TYPE(other, &GeometryType) || (op != Py_EQ && op != Py_NE))
        Py_RETURN_NOTIMPLEMENTED;
    return PyBool_FromLong((mesh_of(self) == mesh_of(other)) == (op == Py_EQ));
}

static PyObject *geometry_repr(PyObject *self) {
    return PyUnicode_FromFormat("<Geometry of %u vertices>", mesh_of(self)->vertex_count);
}

static PyGetSetDef properties[] = {
    {"attributes", get_attributes, NULL, NULL, NULL},
    {"positions", get_attribute, NULL, NULL, (void *)ATTRIBUTE_POSITION},
    {"normals", get_attribute, NULL, NULL, (void *)ATTRIBUTE_NORMAL},
    {"colors", get_attribute, NULL, NULL, (void *)ATTRIBUTE_COLOR},
    {"parts", get_parts, NULL, NULL, NULL},
    {"indices", get_indices, NULL, NULL, NULL},
    {"points", get_pieces, NULL, NULL, (void *)1},
    {"lines", get_pieces, NULL, NULL, (void *)2},
    {"triangles", get_pieces, NULL, NULL, (void *)3},
    {"bounds", get_bounds, NULL, NULL, NULL},
    {0},
};

PyTypeObject GeometryType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "glight._core.Geometry",
    .tp_basicsize = sizeof(Handle),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = geometry_new,
    .tp_dealloc = handle_dealloc,
    .tp_repr = geometry_repr,
    .tp_hash = hash,
    .tp_richcompare = compare,
    .tp_getset = properties,
    .tp_methods = (PyMethodDef[]){{"__reduce__", reduce, METH_NOARGS, NULL}, {0}},
};
