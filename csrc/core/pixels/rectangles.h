/* Drawing, copying and reading rectangles of pixels. */
#pragma once

#include "core/context.h"

/* The pixels that a command with glBitmap's values may change at the present raster position. */
Rect bitmap_reach(const Command *command);
