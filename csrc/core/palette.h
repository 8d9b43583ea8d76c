/* Chooses a picture's palette so that the worst error is small. Methods that go by the mean error
 * lose highlights, which are few pixels. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { PALETTE_SIZE = 256 };

/* A colour is its low three bytes. `palette[0]` is given, and each later entry is the colour that
 * is furthest from those before. Then the low byte of `nearest[i]` is the entry for `colors[i]`. */
void palette_choose(const uint32_t *colors, size_t count, uint32_t palette[PALETTE_SIZE],
                    uint32_t *nearest);
