/* A frame's record, which becomes the objects of glight.draws only when someone asks for them. */
#include "binding.h"

enum { SOURCE, CALL, LIGHT, MATERIAL, SETTINGS, DRAW, CLASS_COUNT };

typedef struct {
    PyTypeObject *classes[CLASS_COUNT];
    PyObject *made; /* by address, so that what the core shares stays shared */
} Unpacker;

typedef PyObject *Maker(Unpacker *unpacker, const void *part);

static PyObject *once(Unpacker *unpacker, Maker *make, const void *part) {
    PyObject *key = PyLong_FromVoidPtr((void *)part);
    PyObject *value = key ? Py_XNewRef(PyDict_GetItem(unpacker->made, key)) : NULL;
    if (key && !value && (value = make(unpacker, part)) &&
        PyDict_SetItem(unpacker->made, key, value) < 0)
        Py_CLEAR(value);
    Py_XDECREF(key);
    return value;
}

/* Both steal their contents, and bypass the class's slow __init__. */
static PyObject *named_tuple(PyTypeObject *type, PyObject *items) {
    PyObject *args = Py_BuildValue("(N)", items);
    PyObject *self = args ? PyTuple_Type.tp_new(type, args, NULL) : NULL;
    Py_XDECREF(args);
    return self;
}

static PyObject *instance(PyTypeObject *type, PyObject *fields) {
    PyObject *self = fields ? PyObject_CallMethod((PyObject *)type, "__new__", "O", type) : NULL;
    PyObject *dict = self ? PyObject_GenericGetDict(self, NULL) : NULL;
    if (!dict || PyDict_Update(dict, fields) < 0)
        Py_CLEAR(self);
    Py_XDECREF(dict);
    Py_XDECREF(fields);
    return self;
}

static PyObject *make_number(ArgumentKind kind, float value) {
    if (kind == ARGUMENT_REAL)
        return PyFloat_FromDouble(value);
    return kind == ARGUMENT_BOOLEAN ? PyBool_FromLong(value != 0) : PyLong_FromDouble(value);
}

/* Steals the item; drops the tuple if there is none. */
static PyObject *with_item(PyObject *tuple, Py_ssize_t index, PyObject *item) {
    PyTuple_SET_ITEM(tuple, index, item);
    if (!item)
        Py_CLEAR(tuple);
    return tuple;
}

static PyObject *make_numbers(ArgumentKind kind, const float *values, int count) {
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++)
        tuple = with_item(tuple, i, make_number(kind, values[i]));
    return tuple;
}

static PyObject *make_matrix(const float *columns) {
    PyObject *matrix = PyArray_SimpleNew(2, ((npy_intp[]){4, 4}), NPY_FLOAT32);
    if (!matrix)
        return NULL;
    float *rows = PyArray_DATA((PyArrayObject *)matrix);
    for (int i = 0; i < 16; i++)
        rows[i] = columns[i % 4 * 4 + i / 4];
    PyArray_CLEARFLAGS((PyArrayObject *)matrix, NPY_ARRAY_WRITEABLE);
    return matrix;
}

static PyObject *make_source(Unpacker *unpacker, Source source) {
    return source.file ? named_tuple(unpacker->classes[SOURCE], source_to_python(source))
                       : Py_NewRef(Py_None);
}

static PyObject *make_call(Unpacker *unpacker, const Spelling *spelling, const float *values,
                           int count, Source source) {
    return named_tuple(unpacker->classes[CALL],
                       Py_BuildValue("sNN", spelling->name,
                                     make_numbers(ARGUMENT_REAL, values, count),
                                     make_source(unpacker, source)));
}

static PyObject *make_transforms(Unpacker *unpacker, const void *part) {
    const Transform *last = part;
    if (!last)
        return PyTuple_New(0);
    PyObject *earlier = once(unpacker, make_transforms, last->previous);
    PyObject *added = earlier
                          ? Py_BuildValue("(N)", make_call(unpacker, last->spelling, last->values,
                                                           last->count, last->source))
                          : NULL;
    PyObject *all = added ? PySequence_Concat(earlier, added) : NULL;
    Py_XDECREF(earlier);
    Py_XDECREF(added);
    return all;
}

static bool put_source(Unpacker *unpacker, PyObject *sources, const char *name, Source source) {
    return !source.file || dict_put(sources, name, make_source(unpacker, source));
}

static PyObject *make_fields(Unpacker *unpacker, const void *part, const Field *fields, int count,
                             const Source *sources) {
    PyObject *lines = PyDict_New(), *dict = Py_BuildValue("{sN}", "sources", lines);
    for (int i = 0; dict && i < count; i++) {
        const Field *field = &fields[i];
        const float *values = field_in(part, field);
        PyObject *value = field->size == 1    ? make_number(field->kind, *values)
                          : field->size == 16 ? make_matrix(values)
                                              : make_numbers(field->kind, values, field->size);
        if (!dict_put(dict, field->name, value) ||
            !put_source(unpacker, lines, field->name, sources[i]))
            Py_CLEAR(dict);
    }
    return dict;
}

static PyObject *make_light(Unpacker *unpacker, const void *part) {
    const Light *light = part;
    PyObject *fields = make_fields(unpacker, part, light_fields, LIGHT_FIELD_COUNT, light->sources);
    if (fields &&
        !dict_put(fields, "transforms", once(unpacker, make_transforms, light->transforms)))
        Py_CLEAR(fields);
    return instance(unpacker->classes[LIGHT], fields);
}

static PyObject *make_lights(Unpacker *unpacker, const void *part) {
    PyObject *tuple = PyTuple_New(LIGHT_COUNT);
    for (int i = 0; tuple && i < LIGHT_COUNT; i++)
        tuple = with_item(tuple, i, once(unpacker, make_light, ((const Lights *)part)->each[i]));
    return tuple;
}

static PyObject *make_material(Unpacker *unpacker, const void *part) {
    const Source *sources = ((const Material *)part)->sources;
    return instance(unpacker->classes[MATERIAL],
                    make_fields(unpacker, part, material_fields, MATERIAL_FIELD_COUNT, sources));
}

static PyObject *make_clip_planes(const Settings *settings) {
    PyObject *tuple = PyTuple_New(settings->clip_plane_count);
    for (int i = 0; tuple && i < settings->clip_plane_count; i++)
        tuple = with_item(tuple, i, make_numbers(ARGUMENT_REAL, settings->clip_planes[i], 4));
    return tuple;
}

static PyObject *make_settings(Unpacker *unpacker, const void *part) {
    const Settings *settings = part;
    PyObject *fields =
        make_fields(unpacker, part, settings_fields, SETTINGS_FIELD_COUNT, settings->sources);
    if (fields && !(dict_put(fields, "clip_planes", make_clip_planes(settings)) &&
                    dict_put(fields, "projection_calls",
                             once(unpacker, make_transforms, settings->transforms))))
        Py_CLEAR(fields);
    return instance(unpacker->classes[SETTINGS], fields);
}

static PyObject *make_geometry(Unpacker *Py_UNUSED(unpacker), const void *mesh) {
    return handle_new(&GeometryType, mesh);
}

static PyObject *make_draw(Unpacker *unpacker, const Draw *draw) {
    PyObject *lines = PyDict_New(), *fields = Py_BuildValue("{sN}", "sources", lines);
    const Snapshot *state = &draw->state;
    bool ok =
        fields && put_source(unpacker, lines, "color", draw->color_source) &&
        put_source(unpacker, lines, "normal", draw->normal_source) &&
        dict_put(fields, "call",
                 make_call(unpacker, draw->spelling, draw->values, draw->count, draw->source)) &&
        dict_put(fields, "mesh",
                 draw->mesh ? once(unpacker, make_geometry, draw->mesh) : Py_NewRef(Py_None)) &&
        dict_put(fields, "modelview", make_matrix(draw->modelview)) &&
        dict_put(fields, "transforms", once(unpacker, make_transforms, draw->transforms)) &&
        dict_put(fields, "color", make_numbers(ARGUMENT_REAL, &draw->color.x, 4)) &&
        dict_put(fields, "normal", make_numbers(ARGUMENT_REAL, &draw->normal.x, 3)) &&
        dict_put(fields, "lights", once(unpacker, make_lights, state->lights)) &&
        dict_put(fields, "front", once(unpacker, make_material, state->materials[0])) &&
        dict_put(fields, "back", once(unpacker, make_material, state->materials[1])) &&
        dict_put(fields, "settings", once(unpacker, make_settings, state->settings)) &&
        dict_put(fields, "stale_depth", PyBool_FromLong(draw->stale_depth));
    if (!ok)
        Py_CLEAR(fields);
    return instance(unpacker->classes[DRAW], fields);
}

static PyObject *make_draws(Unpacker *unpacker, const Draw *last) {
    Py_ssize_t count = 0;
    for (const Draw *draw = last; draw; draw = draw->previous)
        count++;
    PyObject *tuple = PyTuple_New(count);
    for (const Draw *draw = last; tuple && draw; draw = draw->previous)
        tuple = with_item(tuple, --count, PyErr_CheckSignals() ? NULL : make_draw(unpacker, draw));
    return tuple;
}

static PyObject *unpack(PyObject *self, PyObject *Py_UNUSED(none)) {
    static const char *const names[CLASS_COUNT] = {"Source",        "Call",     "LightState",
                                                   "MaterialState", "Settings", "Draw"};
    Unpacker unpacker = {.made = PyDict_New()};
    bool ok = unpacker.made;
    for (int i = 0; ok && i < CLASS_COUNT; i++)
        ok = (unpacker.classes[i] = (PyTypeObject *)python_name("glight.draws", names[i]));
    PyObject *draws = ok ? make_draws(&unpacker, ((Handle *)self)->shared) : NULL;
    for (int i = 0; i < CLASS_COUNT; i++)
        Py_XDECREF(unpacker.classes[i]);
    Py_XDECREF(unpacker.made);
    return draws;
}

PyTypeObject RecordType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "glight._core.Record",
    .tp_basicsize = sizeof(Handle),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_dealloc = handle_dealloc,
    .tp_methods = (PyMethodDef[]){{"unpack", unpack, METH_NOARGS, NULL}, {0}},
};
