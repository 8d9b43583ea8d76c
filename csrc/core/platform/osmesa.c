#include "core/platform/platform.h"

#include "constants.h"

#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

static void *(*create_context)(unsigned format, int depth, int stencil, int accum, void *shared);
static unsigned char (*make_current)(void *context, void *pixels, unsigned type, int w, int h);
static void (*destroy_context)(void *context);
static Function (*get_address)(const char *name);

static bool load(void) {
    static const char *const names[] = {"libOSMesa.so.8", "libOSMesa.so.6", "libOSMesa.so"};
    void *library = NULL;
    for (size_t i = 0; !library && i < sizeof names / sizeof *names; i++)
        library = dlopen(names[i], RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return false;
    create_context = dlsym(library, "OSMesaCreateContextExt");
    make_current = dlsym(library, "OSMesaMakeCurrent");
    destroy_context = dlsym(library, "OSMesaDestroyContext");
    get_address = dlsym(library, "OSMesaGetProcAddress");
    return create_context && make_current && destroy_context && get_address;
}

static Function find(const char *name) {
    return get_address(name);
}

static void *create(void) {
    return create_context(GL_RGBA, 0, 0, 0, NULL);
}

/* OSMesa leaks its buffer on a resize and writes to the old one on a switch, so it gets one pixel
 * that lives for ever, and all drawing goes to a framebuffer object. */
static bool bind(void *context) {
    static uint32_t pixel;
    return context ? make_current(context, &pixel, GL_UNSIGNED_BYTE, 1, 1)
                   : make_current(NULL, NULL, 0, 0, 0);
}

static void destroy(void *context) {
    destroy_context(context);
}

const Backend osmesa_backend = {"osmesa", load, find, create, bind, destroy};
