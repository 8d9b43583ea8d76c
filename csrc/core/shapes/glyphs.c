/* Draws bitmap text. Its bits are in OpenGL's default layout, the only one that Mesa is told of. */
#include "core/pixels/rectangles.h"
#include "table.h"

bool draw_glyphs(Context *context, const Command *command) {
    const Data *bits = command->object;
    size_t size = ((size_t)command->values[0] + 31) / 32 * 4 * (size_t)command->values[1];
    if (size != (bits ? bits->size : 0) || command->values[6])
        return fail(ERROR_REFUSED, "glyphs of this size take %zu bytes", size);
    return (!size || draw_unmeshed(context, command, bitmap_reach(command))) &&
           forward(context, command);
}
