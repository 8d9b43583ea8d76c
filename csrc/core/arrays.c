#include "core/context.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

static const char *const array_names[ARRAY_COUNT] = {
    [ATTRIBUTE_POSITION] = "vertex", [ATTRIBUTE_NORMAL] = "normal", [ATTRIBUTE_COLOR] = "colour"};

void arrays_reset(Arrays *arrays) {
    for (int i = 0; i < ARRAY_COUNT; i++)
        shared_release(arrays->each[i].data);
    memset(arrays, 0, sizeof *arrays);
}

/* Empty for GL_INDEX_ARRAY, which does nothing to an RGB picture. */
static AttributeSet attribute_of(const Arrays *arrays, uint32_t name) {
    switch (name) {
    case GL_VERTEX_ARRAY:
        return ATTRIBUTE_BIT(ATTRIBUTE_POSITION);
    case GL_NORMAL_ARRAY:
        return ATTRIBUTE_BIT(ATTRIBUTE_NORMAL);
    case GL_COLOR_ARRAY:
        return ATTRIBUTE_BIT(ATTRIBUTE_COLOR);
    case GL_TEXTURE_COORD_ARRAY:
        return ATTRIBUTE_BIT(ATTRIBUTE_TEXCOORD0 + arrays->texture_unit);
    case GL_SECONDARY_COLOR_ARRAY:
        return ATTRIBUTE_BIT(ATTRIBUTE_SECONDARY_COLOR);
    case GL_FOG_COORD_ARRAY:
        return ATTRIBUTE_BIT(ATTRIBUTE_FOG_COORD);
    case GL_EDGE_FLAG_ARRAY:
        return ATTRIBUTE_BIT(ATTRIBUTE_EDGE_FLAG);
    default:
        return 0;
    }
}

bool arrays_query(const Context *context, uint32_t pname, double *value) {
    AttributeSet attribute = attribute_of(&context->arrays, pname);
    *value = (context->arrays.enabled & attribute) != 0;
    return attribute;
}

bool enable_array(Context *context, const Command *command) {
    context->arrays.enabled |= attribute_of(&context->arrays, command->values[0]);
    return true;
}

bool disable_array(Context *context, const Command *command) {
    context->arrays.enabled &= ~attribute_of(&context->arrays, command->values[0]);
    return true;
}

/* The command's last three values are the type, the stride and the pointer. */
static bool point(Context *context, const Command *command, Attribute attribute, int size) {
    const double *last = command->values + command->count - 3;
    Array *array = &context->arrays.each[attribute];
    array->size = size;
    array->type = last[0];
    array->stride = last[1] ? (size_t)last[1] : size * type_size(array->type);
    array->offset = last[2];
    shared_replace(&array->data, shared_retain(command->object));
    return true;
}

bool point_to_vertices(Context *context, const Command *command) {
    return point(context, command, ATTRIBUTE_POSITION, command->values[0]);
}

bool point_to_normals(Context *context, const Command *command) {
    return point(context, command, ATTRIBUTE_NORMAL, 3);
}

bool point_to_colors(Context *context, const Command *command) {
    return point(context, command, ATTRIBUTE_COLOR, command->values[0]);
}

bool point_to_texcoords(Context *context, const Command *command) {
    return point(context, command, ATTRIBUTE_TEXCOORD0 + context->arrays.texture_unit,
                 command->values[0]);
}

static bool check_reach(const Arrays *arrays, size_t last) {
    FOR_EACH_ATTRIBUTE(attribute, arrays->enabled) {
        const Array *array = &arrays->each[attribute];
        const char *name = array_names[attribute] ? array_names[attribute] : "texture coordinate";
        if (!array->data)
            return fail(ERROR_REFUSED, "the %s array is enabled, but has no pointer", name);
        size_t first_end = array->offset + array->size * type_size(array->type);
        size_t length =
            array->data->size < first_end ? 0 : (array->data->size - first_end) / array->stride + 1;
        if (last >= length)
            return fail(ERROR_REFUSED, "it reads element %zu, but the %s array has only %zu", last,
                        name, length);
    }
    return true;
}

static inline Vec4 element(const Array *array, Attribute attribute, size_t index) {
    const uint8_t *bytes = array->data->bytes + array->offset + index * array->stride;
    Vec4 value = {0, 0, 0, 1};
    if (array->type == GL_FLOAT && array->size == 3) {
        memcpy(&value, bytes, 3 * sizeof(float));
        return value;
    }
    bool scaled = attribute == ATTRIBUTE_NORMAL || attribute == ATTRIBUTE_COLOR ||
                  attribute == ATTRIBUTE_SECONDARY_COLOR;
    double numbers[4] = {0, 0, 0, 1}, unit = scaled ? type_unit(array->type) : 1;
    for (int k = 0; k < array->size; k++)
        numbers[k] = type_read(array->type, bytes + k * type_size(array->type)) / unit;
    return vec4_of(numbers);
}

/* A mesh of `count` vertices: those that `picks` names, or else those from `first` on. */
static Mesh *gather(const Arrays *arrays, size_t first, size_t count, const uint32_t *picks) {
    Mesh *mesh = mesh_new(arrays->enabled, count, 0, 1);
    if (!mesh)
        return NULL;
    FOR_EACH_ATTRIBUTE(attribute, arrays->enabled) {
        for (size_t i = 0; i < count; i++)
            mesh->values[attribute][i] =
                element(&arrays->each[attribute], attribute, picks ? picks[i] : first + i);
    }
    mesh_seal(mesh);
    return mesh;
}

/* False with no error, too, when there is simply nothing to draw. */
static bool has_vertices(const Context *context, const Command *command, bool *ok) {
    bool has = context->arrays.enabled & ATTRIBUTE_BIT(ATTRIBUTE_POSITION);
    *ok = has || command->tolerant ||
          fail(GL_INVALID_OPERATION, "nothing is drawn until glEnableClientState(GL_VERTEX_ARRAY)");
    return has;
}

static bool too_large(void) {
    return fail(ERROR_REFUSED, "one draw takes at most %d vertices and %d indices",
                MESH_MAX_VERTICES, MESH_MAX_INDICES);
}

bool draw_arrays(Context *context, const Command *command) {
    size_t first = command->values[1], count = command->values[2];
    bool ok;
    if (!has_vertices(context, command, &ok) || !count)
        return ok;
    if (!check_reach(&context->arrays, first + count - 1))
        return false;
    if (count > MESH_MAX_VERTICES)
        return too_large();
    Mesh *mesh = gather(&context->arrays, first, count, NULL);
    if (mesh)
        mesh->parts[0] = (Part){command->values[0], 0, count};
    return dispatch_mesh(context, command, mesh);
}

static bool draw_indexed(Context *context, const Command *command, uint32_t **indices,
                         size_t count) {
    uint32_t low = UINT32_MAX, high = 0, *each = *indices;
    for (size_t i = 0; i < count; i++) {
        low = each[i] < low ? each[i] : low;
        high = each[i] > high ? each[i] : high;
    }
    if (!check_reach(&context->arrays, high))
        return false;
    /* A few indices into a long array must not cost a copy of all of it. */
    size_t span = (size_t)high - low + 1;
    bool sparse = span > count;
    if ((sparse ? count : span) > MESH_MAX_VERTICES)
        return too_large();
    Mesh *mesh = gather(&context->arrays, low, sparse ? count : span, sparse ? each : NULL);
    if (mesh)
        mesh->parts[0] = (Part){command->values[0], 0, count};
    if (mesh && !sparse) {
        for (size_t i = 0; i < count; i++)
            each[i] -= low;
        mesh->indices = each;
        mesh->index_count = count;
        *indices = NULL;
    }
    return dispatch_mesh(context, command, mesh);
}

bool draw_elements(Context *context, const Command *command) {
    const Data *data = command->object;
    uint32_t type = command->values[2];
    size_t count = command->values[1], size = type_size(type),
           length = data ? data->size / size : 0;
    bool ok;
    if (!has_vertices(context, command, &ok) || !count)
        return ok;
    if (count > length)
        return fail(ERROR_REFUSED, "count is %zu, but there are only %zu indices", count, length);
    if (count > MESH_MAX_INDICES)
        return too_large();
    uint32_t *indices = malloc(count * sizeof *indices);
    if (!indices)
        return fail_for_memory();
    if (type == GL_UNSIGNED_INT)
        memcpy(indices, data->bytes, count * size);
    else
        for (size_t i = 0; i < count; i++)
            indices[i] = type_read(type, data->bytes + i * size);
    ok = draw_indexed(context, command, &indices, count);
    free(indices);
    return ok;
}

bool emit_array_element(Context *context, const Command *command) {
    const Arrays *arrays = &context->arrays;
    size_t index = command->values[0];
    if (!check_reach(arrays, index))
        return false;
    for (int attribute = ARRAY_COUNT; attribute-- > 0;) /* the position comes last */
        if (arrays->enabled & ATTRIBUTE_BIT(attribute))
            attribute_set(context, attribute, element(&arrays->each[attribute], attribute, index),
                          command->source);
    return !context->block.builder.failed || block_overflow(&context->block);
}
