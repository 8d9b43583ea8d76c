#include "core/platform/platform.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

enum { EGL_EXTENSIONS = 0x3055, EGL_OPENGL_API = 0x30A2, EGL_PLATFORM_DEVICE = 0x313F };
enum { MAX_DEVICES = 64 };

static Function (*get_address)(const char *name);
static unsigned (*bind_api)(unsigned api);
static void *(*create_context)(void *display, void *config, void *shared, const int *attributes);
static unsigned (*make_current)(void *display, void *draw, void *read, void *context);
static unsigned (*destroy_context)(void *display, void *context);
static void *display;

/* Mesa's software device, so that a machine with a GPU draws the same pixels as one without. */
static void *software_device(void) {
    unsigned (*list)(int, void **, int *) = (void *)get_address("eglQueryDevicesEXT");
    const char *(*describe)(void *, int) = (void *)get_address("eglQueryDeviceStringEXT");
    void *devices[MAX_DEVICES];
    int count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count))
        return NULL;
    for (int i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        if (extensions && strstr(extensions, "EGL_MESA_device_software"))
            return devices[i];
    }
    return NULL;
}

static bool load(void) {
    void *library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return false;
    get_address = dlsym(library, "eglGetProcAddress");
    bind_api = dlsym(library, "eglBindAPI");
    create_context = dlsym(library, "eglCreateContext");
    make_current = dlsym(library, "eglMakeCurrent");
    destroy_context = dlsym(library, "eglDestroyContext");
    unsigned (*initialize)(void *, int *, int *) = dlsym(library, "eglInitialize");
    void *(*get_display)(unsigned, void *, const void *) = dlsym(library, "eglGetPlatformDisplay");
    void *device = get_address && get_display ? software_device() : NULL;
    display = device ? get_display(EGL_PLATFORM_DEVICE, device, NULL) : NULL;
    return display && initialize(display, NULL, NULL);
}

static Function find(const char *name) {
    return get_address(name);
}

/* Each new thread starts out speaking OpenGL ES, hence `bind_api` at every turn. */
static void *create(void) {
    return bind_api(EGL_OPENGL_API) ? create_context(display, NULL, NULL, NULL) : NULL;
}

static bool bind(void *context) {
    return bind_api(EGL_OPENGL_API) && make_current(display, NULL, NULL, context);
}

static void destroy(void *context) {
    destroy_context(display, context);
}

const Backend egl_backend = {"egl", load, find, create, bind, destroy};
