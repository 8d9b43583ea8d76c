/* What the steps of culling share. */
#pragma once

#include "core/paint/cull.h"
#include "core/paint/outline.h"

/* A triangle that may cover a sample. */
typedef struct Face {
    PixelBox box;
    uint32_t triangle;
    float depth; /* the least that it has if it faces away, and else minus the most */
} Face;

/* Drops the culler's faces that are surely hidden, and returns how many are left. `all` is the box
 * around them. */
size_t drop_hidden(Culler *culler, const Outline *outline, size_t count, PixelBox all);

INLINED float least(float a, float b) {
    return a < b ? a : b;
}

INLINED float most(float a, float b) {
    return a > b ? a : b;
}

enum { WORD = 64 };

/* Choices are gathered as bits first. A store whose place hangs on the last choice would hold up
 * the loads behind it. */
#define FOR_EACH_BIT(bit, bits)                                                                    \
    for (uint64_t rest = (bits), bit; rest && ((bit) = __builtin_ctzll(rest), 1); rest &= rest - 1)

INLINED size_t up_to_a_word(size_t count) {
    return count < WORD ? count : WORD;
}
