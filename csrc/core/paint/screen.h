/* A mesh's vertices in window coordinates, with bounds on how far Mesa's may differ. */
#pragma once

#include "core/record.h"

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));

/* The pixels x0 to x1 and y0 to y1, all inclusive, kept as (x0, y0, -x1, -y1) so that joining
 * boxes is one minimum and overlapping them one maximum. */
typedef int16_t PixelBox __attribute__((vector_size(8)));

static inline PixelBox box_join(PixelBox a, PixelBox b) {
    PixelBox less = a < b;
    return (a & less) | (b & ~less);
}

static inline PixelBox box_overlap(PixelBox a, PixelBox b) {
    PixelBox less = a < b;
    return (b & less) | (a & ~less);
}

static inline bool box_is_empty(PixelBox box) {
    return (box[0] + box[2] > 0) | (box[1] + box[3] > 0);
}

static const PixelBox EMPTY_BOX = {FRAME_MAX_SIDE, FRAME_MAX_SIDE, FRAME_MAX_SIDE, FRAME_MAX_SIDE};

typedef struct {
    Floats *points;  /* x, y and depth; the depth is NaN if Mesa may clip the vertex */
    PixelBox *boxes; /* joined over a primitive's vertices: the pixels that it can touch */
    size_t point_capacity, box_capacity;
    float slack, depth_slack;
    bool is_cut; /* by the near or far plane, perhaps */
} Screen;

/* `radius` is how far from a pixel's centre a primitive may be, and still touch it. */
bool screen_project(Screen *screen, const Draw *draw, float radius);
