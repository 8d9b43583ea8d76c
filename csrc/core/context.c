#include "core/context.h"

#include "core/platform/platform.h"
#include "table.h"

#include <stdlib.h>
#include <time.h>

static void forget(Context *context) {
    context_settle(context);
    state_reset(&context->state);
    record_restart(&context->record, true);
    names_clear(&context->lists.names);
    arrays_reset(&context->arrays);
    while (context->extras) {
        Extra *extra = context->extras;
        context->extras = extra->next;
        shared_release(extra);
    }
    context->unchecked_error = GL_NO_ERROR;
}

static void wipe(Context *context) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    context->framebuffer.painted = (Rect){0};
}

/* Mesa's attribute stack keeps the default state in its lowest entry, for `restore_defaults`. */
static bool open_mesa(Context *context, Format format) {
    void *old = context->handle, *handle = platform_create();
    Framebuffer framebuffer = {0};
    if (!handle || !platform_bind(handle) || !framebuffer_allocate(&framebuffer, format)) {
        if (handle)
            platform_bind(old);
        platform_destroy(handle);
        return false;
    }
    platform_destroy(old);
    context->handle = handle;
    context->framebuffer = framebuffer;
    context->needs_rebuild = false;
    if (format.float_color) {
        glClampColor(GL_CLAMP_VERTEX_COLOR, GL_FALSE);
        glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
        glClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
    }
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    return platform_bind(handle);
}

static void empty_matrix_stack(unsigned mode, unsigned depth_name) {
    int depth;
    glMatrixMode(mode);
    for (glGetIntegerv(depth_name, &depth); depth > 1; depth--)
        glPopMatrix();
    glLoadIdentity();
}

static void restore_defaults(void) {
    int depth;
    attribute_current(ATTRIBUTE_COLOR); /* or glPopAttrib misses attributes that Mesa has pending */
    for (glGetIntegerv(GL_ATTRIB_STACK_DEPTH, &depth); depth > 0; depth--)
        glPopAttrib();
    empty_matrix_stack(GL_TEXTURE, GL_TEXTURE_STACK_DEPTH);
    empty_matrix_stack(GL_PROJECTION, GL_PROJECTION_STACK_DEPTH);
    empty_matrix_stack(GL_MODELVIEW, GL_MODELVIEW_STACK_DEPTH);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
}

static bool change_size(Context *context, int width, int height) {
    Format old = context->framebuffer.format, format = old;
    format.width = width;
    format.height = height;
    if (width == old.width && height == old.height)
        return true;
    if (!format_check(format))
        return false;
    if (framebuffer_allocate(&context->framebuffer, format))
        return true;
    framebuffer_allocate(&context->framebuffer, old);
    return false;
}

bool context_reset(Context *context, int width, int height) {
    forget(context);
    if (!context->needs_rebuild)
        restore_defaults();
    else if (!open_mesa(context, context->framebuffer.format))
        return false;
    if (!change_size(context, width, height))
        return false;
    glViewport(0, 0, width, height);
    glScissor(0, 0, width, height);
    wipe(context);
    return true;
}

bool context_resize(Context *context, int width, int height) {
    if (!context_settle(context) || !change_size(context, width, height))
        return false;
    glPushAttrib(GL_SCISSOR_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT |
                 GL_STENCIL_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    glDrawBuffer(GL_COLOR_ATTACHMENT0);
    glColorMask(true, true, true, true);
    glDepthMask(true);
    glStencilMask(~0U);
    glClearColor(0, 0, 0, 0);
    glClearDepth(1);
    glClearStencil(0);
    wipe(context);
    glPopAttrib();
    record_restart(&context->record, true);
    return true;
}

Context *context_new(Format format, Host host) {
    if (!format_check(format))
        return NULL;
    Context *context = calloc(1, sizeof *context);
    if (!context) {
        set_error(ERROR_MEMORY, "out of memory");
        return NULL;
    }
    context->host = host;
    context->framebuffer.format = format;
    context->needs_rebuild = true;
    if (context_reset(context, format.width, format.height))
        return context;
    context_free(context);
    return NULL;
}

bool context_bind(Context *context) {
    return platform_bind(context ? context->handle : NULL);
}

void context_free(Context *context) {
    forget(context);
    platform_destroy(context->handle);
    shared_release(context->result.bytes);
    free(context->result.values);
    free(context);
}

bool context_settle(Context *context) {
    const Command *open = context->block.is_open     ? &context->block.begin
                          : context->lists.compiling ? &context->lists.begin
                                                     : NULL;
    if (!open)
        return true;
    set_error(GL_INVALID_OPERATION, "it has no %s", context->block.is_open ? "glEnd" : "glEndList");
    last_error()->listed_call = open->spelling->name;
    last_error()->listed_source = open->source;
    block_abandon(&context->block);
    shared_replace(&context->lists.compiling, NULL);
    return false;
}

bool context_poll(Context *context) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &clock);
    double now = clock.tv_sec + clock.tv_nsec * 1e-9;
    if (now < context->next_poll)
        return true;
    context->next_poll = now + 0.1;
    return !context->host.interrupted() || fail(ERROR_HOST, "interrupted");
}

void *context_extra(Context *context, const void *key, size_t size, void (*clear)(void *self)) {
    Extra *extra = context->extras;
    while (extra && extra->key != key)
        extra = extra->next;
    if (extra)
        return extra;
    if (!(extra = shared_new(size, clear))) {
        set_error(ERROR_MEMORY, "out of memory");
        return NULL;
    }
    extra->key = key;
    extra->next = context->extras;
    return context->extras = extra;
}
