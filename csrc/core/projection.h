/* Where a draw lands in the window. */
#pragma once

#include "core/framebuffer.h"
#include "core/record.h"

/* Object space to clip space, column by column as OpenGL keeps matrices. */
void clip_matrix_of(const Draw *draw, float matrix[16]);

/* A part of `whole` outside which the draw changes no pixel. */
Rect reach_of(const Draw *draw, Rect whole);
