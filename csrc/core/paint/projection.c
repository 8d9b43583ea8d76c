#include "core/paint/projection.h"

#include <math.h>

void clip_matrix_of(const Settings *settings, const float *modelview, float matrix[16]) {
    const float *projection = settings->projection;
    for (int i = 0; i < 16; i++) {
        const float *column = modelview + (i & ~3), *row = projection + (i & 3);
        matrix[i] =
            row[0] * column[0] + row[4] * column[1] + row[8] * column[2] + row[12] * column[3];
    }
}

typedef struct {
    float low, high;
} Interval;

static Interval interval_sum(Interval sum, float factor, float low, float high) {
    float a = factor * low, b = factor * high;
    /* Mesa rounds in another order; this is several times what that can amount to. */
    float slack = 1e-6F * (fabsf(a) + fabsf(b));
    return (Interval){sum.low + (a < b ? a : b) - slack, sum.high + (a < b ? b : a) + slack};
}

/* The values that one row of the matrix takes over the mesh's box. */
static Interval interval_of(const float *row, const Mesh *mesh) {
    Interval interval = interval_sum((Interval){0, 0}, row[12], 1, 1);
    interval = interval_sum(interval, row[0], mesh->low.x, mesh->high.x);
    interval = interval_sum(interval, row[4], mesh->low.y, mesh->high.y);
    return interval_sum(interval, row[8], mesh->low.z, mesh->high.z);
}

/* NaN gives `low`. */
static float clamp(float value, float low, float high) {
    return value > low ? (value < high ? value : high) : low;
}

Rect reach_of(const Draw *draw, Rect whole) {
    const Settings *settings = draw->state.settings;
    float matrix[16];
    clip_matrix_of(settings, draw->modelview, matrix);
    Interval w = interval_of(matrix + 3, draw->mesh);
    if (!(w.low > 0 && w.high < INFINITY) || settings->exotic)
        return whole;
    float width = *settings->point_size > *settings->line_width ? *settings->point_size
                                                                : *settings->line_width;
    float margin = 2 + width, limits[2] = {whole.x1, whole.y1};
    int low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        Interval clip = interval_of(matrix + axis, draw->mesh);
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

float least_w_of(const float matrix[16], const Mesh *mesh) {
    return interval_of(matrix + 3, mesh).low;
}

bool scissor_covers(const Settings *settings, Format format) {
    const float *box = settings->scissor_box;
    return !*settings->scissor_test ||
           (box[0] <= 0 && box[1] <= 0 && box[0] + box[2] >= format.width &&
            box[1] + box[3] >= format.height);
}
