/* Finds the triangles and points of a draw that can show in a band of the picture. Mesa spends far
 * longer on setting one up than this takes, and it must drop none that would change a pixel, so
 * every test allows for the rounding that Mesa does differently. */
#pragma once

#include "core/paint/screen.h"

/* Room to work in, which grows and is reused. Start from a zeroed one. */
typedef struct {
    Screen screen;
    uint32_t *corners, *kept;
    struct Face *faces;
    float *cells;
    size_t corner_capacity, kept_capacity, face_capacity, cell_capacity;
    Part part;
} Culler;

/* Changes `mesh`, a shallow copy of the draw's, and `reach` to what is left, if it can tell. */
void cull(Culler *culler, const Draw *draw, bool multisampled, Mesh *mesh, Rect *reach);

size_t culler_bytes(const Culler *culler);
void culler_free(Culler *culler);
