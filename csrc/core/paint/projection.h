/* Where a draw lands in the window. */
#pragma once

#include "core/framebuffer.h"
#include "core/record.h"

/* Object space to clip space, column by column as OpenGL keeps matrices. */
void clip_matrix_of(const Settings *settings, const float *modelview, float matrix[16]);

/* A part of `whole` outside which the draw changes no pixel. */
Rect reach_of(const Draw *draw, Rect whole);

bool scissor_covers(const Settings *settings, Format format);

/* No vertex of the mesh has a smaller w under this clip matrix. */
float least_w_of(const float matrix[16], const Mesh *mesh);
