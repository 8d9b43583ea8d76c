#include "core/paint/screen.h"

#include "core/paint/projection.h"
#include "core/vectorize.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const float ROUNDING = 4 * FLT_EPSILON; /* of a matrix product and then a dot product */
static const float SNAP = 1.0F / 256;          /* llvmpipe's subpixel grid */
static const float MOST_SLACK = 1.0F / 16;

typedef struct {
    Floats columns[4], scale, offset;
    Floats inside; /* a clip coordinate that is this far within w is surely not clipped */
    float least_w, radius;
} Projection;

INLINED Floats choose(Ints condition, Floats yes, Floats no) {
    return (Floats)(((Ints)yes & condition) | ((Ints)no & ~condition));
}

/* Returns whether any vertex may be cut by the near or far plane. */
VECTORIZED static bool project(Projection p, const Vec4 *positions, size_t count, Floats *points,
                               PixelBox *boxes) {
    const Floats zero = {0}, limit = zero + FRAME_MAX_SIDE, signs = {1, 1, -1, -1};
    Ints cut = {0};
    for (size_t i = 0; i < count; i++) {
        Vec4 v = positions[i];
        Floats clip = p.columns[0] * v.x + p.columns[1] * v.y + p.columns[2] * v.z + p.columns[3];
        Floats w = (Floats)SHUFFLE((Ints)clip, 3, 3, 3, 3), point = clip / w * p.scale + p.offset;
        Ints trusted = w > p.least_w;
        Ints outside = ~(trusted & ((Floats)((Ints)clip & INT32_MAX) + p.inside < w));
        cut |= outside;
        outside |= SHUFFLE(outside, 1, 2, 0, 3) | SHUFFLE(outside, 2, 0, 1, 3);
        outside = SHUFFLE(outside, 0, 0, 0, 0);
        points[i] = choose(outside & (Ints){0, 0, -1, 0}, zero + NAN, point);
        /* Clipping makes new vertices, whose rounding is harder to bound. */
        Floats edges = ((Floats)SHUFFLE((Ints)point, 0, 1, 0, 1) - 0.5F) * signs - p.radius -
                       choose(outside, zero + 2, zero);
        edges = choose(trusted & (edges > -limit), choose(edges < limit, edges, limit), -limit);
        Ints whole = __builtin_convertvector(edges, Ints);
        whole -= __builtin_convertvector(whole, Floats) < edges; /* rounds up */
        boxes[i] = __builtin_convertvector(whole, PixelBox);
    }
    return cut[2];
}

/* How far each clip coordinate can be from Mesa's. */
static Floats clip_error(const Draw *draw) {
    const Mesh *mesh = draw->mesh;
    const float *projection = draw->state.settings->projection, *low = &mesh->low.x,
                *high = &mesh->high.x;
    float eye[4] = {0};
    Floats error = {0};
    for (int i = 0; i < 16; i++)
        eye[i % 4] +=
            fabsf(draw->modelview[i]) * (high[i / 4] > -low[i / 4] ? high[i / 4] : -low[i / 4]);
    for (int i = 0; i < 16; i++)
        error[i % 4] += ROUNDING * fabsf(projection[i]) * eye[i / 4];
    return error;
}

bool screen_project(Screen *screen, const Draw *draw, float radius) {
    const Mesh *mesh = draw->mesh;
    const float *viewport = draw->state.settings->viewport;
    float matrix[16];
    clip_matrix_of(draw->state.settings, draw->modelview, matrix);
    Floats error = clip_error(draw), half = {viewport[2] / 2, viewport[3] / 2, 0.5F, 0};
    Projection p = {.scale = half,
                    .offset = half + (Floats){viewport[0], viewport[1]},
                    .inside = 2 * (error + error[3])};
    memcpy(p.columns, matrix, sizeof matrix);
    Floats drift = (error + error[3]) * half; /* in the window, times w */
    float worst = drift[0] + drift[1], nearest = least_w_of(matrix, mesh);
    float span = fabsf(viewport[0]) + fabsf(viewport[1]) + viewport[2] + viewport[3];
    if (!(worst < INFINITY && drift[2] < INFINITY && span < 4 * FRAME_MAX_SIDE) ||
        !array_reserve(&screen->points, &screen->point_capacity, mesh->vertex_count,
                       sizeof(Floats)) ||
        !array_reserve(&screen->boxes, &screen->box_capacity, mesh->vertex_count, sizeof(PixelBox)))
        return false;
    p.least_w = worst / MOST_SLACK + FLT_MIN;
    nearest = nearest > p.least_w ? nearest : p.least_w;
    screen->slack = SNAP + worst / nearest + FLT_EPSILON * span;
    screen->depth_slack = drift[2] / nearest + 2 * ROUNDING;
    p.radius = radius + screen->slack;
    screen->is_cut = project(p, mesh->values[ATTRIBUTE_POSITION], mesh->vertex_count,
                             screen->points, screen->boxes);
    return true;
}
