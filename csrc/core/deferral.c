#include "core/context.h"
#include "core/platform/platform.h"
#include "table.h"

static bool is_recorded(uint32_t pname) {
    return field_index(settings_fields, SETTINGS_FIELD_COUNT, pname) >= 0;
}

static bool is_plain_switch(uint32_t capability) {
    switch (capability) {
    case GL_ALPHA_TEST: /* these are recorded as on, but not with their parameters */
    case GL_STENCIL_TEST:
    case GL_COLOR_LOGIC_OP:
    case GL_LINE_STIPPLE:
    case GL_POLYGON_STIPPLE:
        return false;
    default:
        return capability - GL_LIGHT0 < LIGHT_COUNT || is_recorded(capability) ||
               group_find(&group_ClientArray, capability) || capability == GL_AUTO_NORMAL ||
               group_find(&group_CurveMap, capability) || group_find(&group_SurfaceMap, capability);
    }
}

static bool reads_stored_alpha(double factor) {
    return factor == GL_DST_ALPHA || factor == GL_ONE_MINUS_DST_ALPHA ||
           factor == GL_SRC_ALPHA_SATURATE;
}

bool is_plain(const Command *command) {
    const Operation *operation = command->operation;
    if (!(operation->flags & CALL_PLAIN))
        return false;
    if (operation->sets[0] == GL_BLEND_SRC)
        return !reads_stored_alpha(command->values[0]) && !reads_stored_alpha(command->values[1]);
    if (operation->sets[0] == SETS_FIRST_ARGUMENT)
        return operation->run == disable || is_plain_switch(command->values[0]);
    return operation->run != set_attribute ||
           !(ATTRIBUTE_BIT(operation->attribute) & UNRECORDED_ATTRIBUTES);
}

static bool paint_here(Context *context, const Picture *picture) {
    State *state = &context->state;
    Framebuffer *framebuffer = &context->framebuffer;
    Draw present = {.state = state->snapshot, .color = state->color, .normal = state->normal};
    Applied applied = {0};
    bool tests_depth = glIsEnabled(GL_DEPTH_TEST); /* recorded as off if there is no buffer */
    int mode;
    glGetIntegerv(GL_MATRIX_MODE, &mode);
    glGetFloatv(GL_MODELVIEW_MATRIX, present.modelview);
    wipe_bound(picture->background);
    framebuffer_mark_cleared(framebuffer);
    bool ok = picture_paint(picture, framebuffer_whole(framebuffer), framebuffer, &applied,
                            &context->culler, &context->pace);
    apply_draw(&applied, &present, (Rect){0});
    apply_forget(&applied);
    /* Until both of these, Mesa holds those materials back, to put over any tracked colour. */
    attribute_current(ATTRIBUTE_COLOR);
    glFlush();
    glMatrixMode(mode);
    if (tests_depth)
        glEnable(GL_DEPTH_TEST);
    return ok;
}

bool deferral_catch_up(Context *context) {
    if (!context->deferral.is_on)
        return true;
    Framebuffer *framebuffer = &context->framebuffer;
    Picture picture;
    if (!format_equal(framebuffer->format, context->format) &&
        !framebuffer_allocate(framebuffer, context->format))
        return false;
    if (!state_refresh(&context->state) ||
        !picture_from(&picture, context->record.last, context->format))
        return false;
    context->host.release();
    context->deferral.is_on = !paint_here(context, &picture);
    context->host.reacquire();
    picture_free(&picture);
    return !context->deferral.is_on;
}

bool deferral_end(Context *context) {
    if (!deferral_catch_up(context))
        return false;
    context->deferral.is_possible = false;
    return true;
}

bool context_hold(Context *context) {
    /* A program that reads again without clearing would otherwise pay for all its past each time.
     */
    if (context->deferral.was_read && !deferral_catch_up(context))
        return false;
    context->deferral.was_read = true;
    return true;
}

bool context_paint(Context *context, const Draw *last, Format format, void *pixels) {
    Picture picture;
    if (!picture_from(&picture, last, format))
        return false;
    prepare_to_paint();
    context->host.release();
    bool ok = paint_picture(&picture, &context->deferral.hindsight, &context->pace, pixels);
    picture_free(&picture);
    return platform_bind(context->handle) && ok;
}

bool context_read(Context *context, void *pixels, float *depths) {
    const Framebuffer *framebuffer = &context->framebuffer;
    if (!deferral_catch_up(context))
        return false;
    context->host.release();
    context->pace.work = context->pace.doublings = 0;
    return framebuffer_read_color(framebuffer, framebuffer_whole(framebuffer), pixels) &&
           (!depths || framebuffer_read_depth(framebuffer, depths));
}
