/* Shares independent tasks among the cores. No thread outlives the call, so forking stays safe. */
#pragma once

#include <stddef.h>

/* Calls `run(context, task)` once for each task below `count`, in any order. */
void parallel_for(size_t count, void (*run)(void *context, size_t task), void *context);
