/* Everything that changes pixels: it is recorded, its reach is noted, and Mesa draws it. */
#include "core/projection.h"
#include "core/submit.h"
#include "table.h"

static void keep_last_attributes(Context *context, const Mesh *mesh, Source source) {
    FOR_EACH_ATTRIBUTE(each, mesh->present & ~ATTRIBUTE_BIT(ATTRIBUTE_POSITION)) {
        uint32_t last =
            mesh->indices ? mesh->indices[mesh->index_count - 1] : mesh->vertex_count - 1;
        attribute_set(context, each, mesh->values[each][last], source);
    }
}

bool draw_mesh(Context *context, const Command *command, const Mesh *mesh) {
    if (!mesh->vertex_count)
        return true;
    Record *record = &context->record;
    const Draw *draw = record_add(record, &context->state, command, mesh);
    if (!draw)
        return false;
    const Settings *settings = draw->state.settings;
    record->depth_written |= *settings->depth_test && *settings->depth_mask;
    record->depth_is_unique |= settings->exotic;
    Rect reach = reach_of(draw, framebuffer_whole(&context->framebuffer));
    framebuffer_touch(&context->framebuffer, reach);
    bool ok = submit(context, draw, (double)(reach.x1 - reach.x0) * (reach.y1 - reach.y0));
    if (mesh->sets_current)
        keep_last_attributes(context, mesh, command->source);
    return ok && check_mesa(command);
}

bool draw_object(Context *context, const Command *command) {
    return draw_mesh(context, command, command->object);
}

bool dispatch_mesh(Context *context, const Command *command, Mesh *mesh) {
    static const Operation operation = {.run = draw_object};
    bool ok = mesh ? dispatch_as(context, command, &operation, mesh) : fail_for_memory();
    shared_release(mesh);
    return ok;
}

bool draw_unmeshed(Context *context, const Command *command) {
    const Draw *draw = record_add(&context->record, &context->state, command, NULL);
    if (!draw)
        return false;
    context->record.depth_is_unique = true;
    framebuffer_touch(&context->framebuffer, framebuffer_whole(&context->framebuffer));
    return true;
}

static bool clears_everywhere(const Context *context, const Settings *settings) {
    const float *box = settings->scissor_box;
    Format format = context->framebuffer.format;
    int mode;
    glGetIntegerv(GL_RENDER_MODE, &mode);
    return mode == GL_RENDER && (!*settings->scissor_test ||
                                 (box[0] <= 0 && box[1] <= 0 && box[0] + box[2] >= format.width &&
                                  box[1] + box[3] >= format.height));
}

static bool writes_every_channel(const Context *context, const Settings *settings) {
    const float *mask = settings->color_mask;
    int target;
    glGetIntegerv(GL_DRAW_BUFFER, &target);
    return target != GL_NONE && mask[0] && mask[1] && mask[2] &&
           (mask[3] || !context->framebuffer.format.alpha);
}

bool clear(Context *context, const Command *command) {
    if (!state_refresh(&context->state))
        return false;
    const Settings *settings = context->state.snapshot.settings;
    Framebuffer *framebuffer = &context->framebuffer;
    Record *record = &context->record;
    unsigned mask = command->values[0];
    bool everywhere = clears_everywhere(context, settings);
    bool depth = mask & GL_DEPTH_BUFFER_BIT && *settings->depth_mask;
    if (mask & GL_COLOR_BUFFER_BIT && everywhere && writes_every_channel(context, settings)) {
        const Draw *last = record->last;
        if (!depth && last && last->spelling == command->spelling && !record->depth_written &&
            ((unsigned)last->values[0] & (GL_DEPTH_BUFFER_BIT | GL_COLOR_BUFFER_BIT)) ==
                GL_DEPTH_BUFFER_BIT)
            record_restart_from_last(record);
        else
            record_restart(record, depth);
        framebuffer->painted = (Rect){0};
    } else if (mask & GL_COLOR_BUFFER_BIT && !everywhere) {
        framebuffer_touch(framebuffer, framebuffer_whole(framebuffer));
    }
    if (depth && everywhere)
        record->depth_written = record->stale_depth = false;
    if (!record_add(record, &context->state, command, NULL))
        return false;
    glClear(mask & ~GL_ACCUM_BUFFER_BIT);
    return check_mesa(command);
}
