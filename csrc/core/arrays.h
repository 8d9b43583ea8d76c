/* The client's vertex arrays. */
#pragma once

#include "core/command.h"

typedef struct {
    Data *data;
    size_t offset, stride;
    uint32_t type;
    int size;
} Array;

enum { ARRAY_COUNT = ATTRIBUTE_EDGE_FLAG + 1 };

typedef struct {
    AttributeSet enabled;
    Array each[ARRAY_COUNT];
    int texture_unit;
} Arrays;

void arrays_reset(Arrays *arrays);

/* Answers glGet and glIsEnabled, if `pname` is about the arrays. */
bool arrays_query(const Context *context, uint32_t pname, double *value);
