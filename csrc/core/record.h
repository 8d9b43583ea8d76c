/* The draws since the last full clear. Each links to the one before, so a frame keeps its whole
 * record by holding the last, while the context goes on adding. */
#pragma once

#include "core/state.h"

enum { DRAW_MAX_VALUES = 10, RECORD_MAX_MEGABYTES = 768 };

typedef struct Draw {
    Shared shared;
    const struct Draw *previous;
    const Spelling *spelling;
    Source source, color_source, normal_source;
    int count;
    bool stale_depth;
    float values[DRAW_MAX_VALUES];
    const Mesh *mesh; /* NULL for glClear and pixel calls */
    Snapshot state;
    float modelview[16];
    const Transform *transforms;
    Vec4 color, normal;
} Draw;

typedef struct {
    const Draw *last;
    size_t bytes;
    bool depth_written;   /* since the depth buffer was last cleared */
    bool stale_depth;     /* ... and by a draw that is no longer in the record */
    bool depth_is_unique; /* drawing the record again might not give this depth buffer */
} Record;

/* The new draw, under the state in force; NULL with the error set. */
const Draw *record_add(Record *record, State *state, const Command *command, const Mesh *mesh);

/* Forgets the draws, because a clear has wiped them out. */
void record_restart(Record *record, bool depth_too);
/* ... all but the last, which is the clear of the depth buffer that belongs with it. */
void record_restart_from_last(Record *record);
