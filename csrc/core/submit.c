#include "core/submit.h"

#include "table.h"

#include <math.h>

/* Mesa batches small blocks that come vertex by vertex, which beats one array draw each. */
enum { MOST_IMMEDIATE_VERTICES = 96 };
/* Mesa cannot be interrupted, so it is given about a second's worth of pixels at a time at most. */
static const double MOST_WORK = 2e9;

static const AttributeSet AS_ARRAYS = ATTRIBUTE_BIT(ATTRIBUTE_TEXCOORD7 + 1) - 1;

static bool pace(Context *context, double work) {
    context->unflushed_work += work;
    if (context->unflushed_work < MOST_WORK)
        return true;
    context->unflushed_work = 0;
    context->host.release();
    glFlush();
    return context_poll(context);
}

static void send_vertices(const Mesh *mesh, Part part) {
    AttributeSet others = mesh->present & ~ATTRIBUTE_BIT(ATTRIBUTE_POSITION);
    glBegin(part.mode);
    for (uint32_t i = part.first; i < part.first + part.count; i++) {
        uint32_t vertex = mesh->indices ? mesh->indices[i] : i;
        FOR_EACH_ATTRIBUTE(attribute, others) {
            attribute_send(attribute, &mesh->values[attribute][vertex]);
        }
        glVertex4fv(&mesh->values[ATTRIBUTE_POSITION][vertex].x);
    }
    glEnd();
}

static void switch_arrays(const Mesh *mesh, bool on) {
    FOR_EACH_ATTRIBUTE(attribute, mesh->present) {
        const Vec4 *values = mesh->values[attribute];
        unsigned name = GL_TEXTURE_COORD_ARRAY;
        if (attribute == ATTRIBUTE_POSITION) {
            name = GL_VERTEX_ARRAY;
            glVertexPointer(4, GL_FLOAT, sizeof *values, values);
        } else if (attribute == ATTRIBUTE_NORMAL) {
            name = GL_NORMAL_ARRAY;
            glNormalPointer(GL_FLOAT, sizeof *values, values);
        } else if (attribute == ATTRIBUTE_COLOR) {
            name = GL_COLOR_ARRAY;
            glColorPointer(4, GL_FLOAT, sizeof *values, values);
        } else {
            glClientActiveTexture(GL_TEXTURE0 + attribute - ATTRIBUTE_TEXCOORD0);
            glTexCoordPointer(4, GL_FLOAT, sizeof *values, values);
        }
        (on ? glEnableClientState : glDisableClientState)(name);
    }
}

static void send_arrays(const Mesh *mesh, Part part) {
    if (mesh->indices)
        glDrawRangeElements(part.mode, 0, mesh->vertex_count - 1, part.count, GL_UNSIGNED_INT,
                            mesh->indices + part.first);
    else
        glDrawArrays(part.mode, part.first, part.count);
}

static bool send_parts(Context *context, const Mesh *mesh, double area,
                       void (*send)(const Mesh *, Part)) {
    /* A multiple of 12 ends on a whole point, line, triangle or quad. */
    uint32_t most = 12 * (uint32_t)fmin(MOST_WORK / (area + 1) / 4 + 1, 1 << 16);
    for (uint32_t p = 0; p < mesh->part_count; p++) {
        Part rest = mesh->parts[p];
        bool divisible = rest.mode == GL_POINTS || rest.mode == GL_LINES ||
                         rest.mode == GL_TRIANGLES || rest.mode == GL_QUADS;
        while (rest.count) {
            Part piece = {rest.mode, rest.first,
                          divisible && rest.count > most ? most : rest.count};
            send(mesh, piece);
            rest.first += piece.count;
            rest.count -= piece.count;
            if (!pace(context, area * piece.count / 3))
                return false;
        }
    }
    return true;
}

/* Unlike arrays, vertices sent one by one change the current attributes. */
static bool send_one_by_one(Context *context, const Draw *draw, double area) {
    const Mesh *mesh = draw->mesh;
    AttributeSet changed = mesh->present & ~ATTRIBUTE_BIT(ATTRIBUTE_POSITION);
    Vec4 saved[ATTRIBUTE_COUNT];
    changed = mesh->sets_current ? 0 : changed;
    FOR_EACH_ATTRIBUTE(each, changed) {
        saved[each] = each == ATTRIBUTE_COLOR    ? draw->color
                      : each == ATTRIBUTE_NORMAL ? draw->normal
                                                 : attribute_current(each);
    }
    bool ok = send_parts(context, mesh, area, send_vertices);
    FOR_EACH_ATTRIBUTE(each, changed) {
        attribute_send(each, &saved[each]);
    }
    return ok;
}

bool submit(Context *context, const Draw *draw, double area) {
    const Mesh *mesh = draw->mesh;
    bool small =
        (mesh->indices ? mesh->index_count : mesh->vertex_count) <= MOST_IMMEDIATE_VERTICES;
    if (!small)
        context->host.release();
    if (small || mesh->present & ~AS_ARRAYS)
        return send_one_by_one(context, draw, area);
    switch_arrays(mesh, true);
    bool ok = send_parts(context, mesh, area, send_arrays);
    switch_arrays(mesh, false);
    return ok;
}
