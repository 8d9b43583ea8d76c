#include "core/projection.h"

#include <math.h>

void clip_matrix_of(const Draw *draw, float matrix[16]) {
    const float *projection = draw->state.settings->projection;
    for (int i = 0; i < 16; i++) {
        const float *column = draw->modelview + (i & ~3), *row = projection + (i & 3);
        matrix[i] =
            row[0] * column[0] + row[4] * column[1] + row[8] * column[2] + row[12] * column[3];
    }
}

typedef struct {
    float low, high;
} Span;

static Span span_sum(Span sum, float factor, float low, float high) {
    float a = factor * low, b = factor * high;
    /* Mesa rounds in another order; this is several times what that can amount to. */
    float slack = 1e-6F * (fabsf(a) + fabsf(b));
    return (Span){sum.low + (a < b ? a : b) - slack, sum.high + (a < b ? b : a) + slack};
}

/* The values that one row of the matrix takes over the mesh's box. */
static Span span_of(const float *row, const Mesh *mesh) {
    Span span = span_sum((Span){0, 0}, row[12], 1, 1);
    span = span_sum(span, row[0], mesh->low.x, mesh->high.x);
    span = span_sum(span, row[4], mesh->low.y, mesh->high.y);
    return span_sum(span, row[8], mesh->low.z, mesh->high.z);
}

/* NaN gives `low`. */
static float clamp(float value, float low, float high) {
    return value > low ? (value < high ? value : high) : low;
}

Rect reach_of(const Draw *draw, Rect whole) {
    const Settings *settings = draw->state.settings;
    float matrix[16];
    clip_matrix_of(draw, matrix);
    Span w = span_of(matrix + 3, draw->mesh);
    if (!(w.low > 0 && w.high < INFINITY) || settings->exotic)
        return whole;
    float width = *settings->point_size > *settings->line_width ? *settings->point_size
                                                                : *settings->line_width;
    float margin = 2 + width, limits[2] = {whole.x1, whole.y1};
    int low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        Span clip = span_of(matrix + axis, draw->mesh);
        float half = settings->viewport[2 + axis] / 2, centre = settings->viewport[axis] + half;
        float least = centre + half * clip.low / (clip.low < 0 ? w.low : w.high) - margin;
        float most = centre + half * clip.high / (clip.high > 0 ? w.low : w.high) + margin;
        if (!(least <= most))
            return whole;
        low[axis] = clamp(least, 0, limits[axis]);
        high[axis] = clamp(most, 0, limits[axis]);
    }
    return (Rect){low[0], low[1], high[0], high[1]};
}
