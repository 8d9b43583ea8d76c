#include "core/palette.h"

#include <string.h>
#include <wchar.h>

#include "core/vectorize.h"

INLINED uint32_t squared_gap(uint32_t a, uint32_t b, int shift) {
    uint16_t gap = (a >> shift & 0xff) - (b >> shift & 0xff);
    return (uint16_t)((uint32_t)gap * gap);
}

/* Above its low byte, each of `nearest` is a squared distance. Returns the largest. */
VECTORIZED static uint32_t add_entry(const uint32_t *restrict colors, size_t count, uint32_t added,
                                     uint32_t entry, uint32_t *restrict nearest) {
    uint32_t worst = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t distance = squared_gap(colors[i], added, 0) + squared_gap(colors[i], added, 8) +
                            squared_gap(colors[i], added, 16);
        uint32_t offer = distance << 8 | entry;
        nearest[i] = offer < nearest[i] ? offer : nearest[i];
        worst = nearest[i] > worst ? nearest[i] : worst;
    }
    return worst;
}

void palette_choose(const uint32_t *colors, size_t count, uint32_t palette[PALETTE_SIZE],
                    uint32_t *nearest) {
    memset(nearest, 0xff, count * sizeof *nearest);
    for (uint32_t entry = 0; entry < PALETTE_SIZE; entry++) {
        uint32_t worst = add_entry(colors, count, palette[entry], entry, nearest);
        if (worst >> 8 == 0 || entry == PALETTE_SIZE - 1)
            return;
        const wchar_t *words = (const wchar_t *)nearest; /* for libc's fast search */
        palette[entry + 1] = colors[wmemchr(words, worst, count) - words];
    }
}
