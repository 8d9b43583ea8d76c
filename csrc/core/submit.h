/* Hands a recorded draw to Mesa. */
#pragma once

#include "core/context.h"

/* `area` bounds the pixels that any one primitive can fill. */
bool submit(Context *context, const Draw *draw, double area);
