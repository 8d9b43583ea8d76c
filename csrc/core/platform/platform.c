#include "core/platform/platform.h"

#include "core/command.h"
#include "core/platform/process.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INSTALL                                                                                    \
    "On Debian or Ubuntu, install it with `sudo apt-get install libosmesa6` (or, for EGL, "        \
    "`sudo apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri`)"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* OSMesa shares its list of buffers */
static const Backend *backend;
static void *spare_handle; /* the context that proved the backend, until someone takes it */

/* Mesa starts its rasteriser threads with the first context, and a forked child would wait for
 * them for ever. It reads this variable only then, so the user's value is put back. */
static void *first_context(const Backend *candidate) {
    const char *name = "LP_NUM_THREADS", *current = getenv(name);
    char *saved = current ? strdup(current) : NULL;
    setenv(name, "0", 1);
    void *handle = candidate->load() ? candidate->create() : NULL;
    if (saved)
        setenv(name, saved, 1);
    else
        unsetenv(name);
    free(saved);
    return handle;
}

static const Backend *load_backend(void) {
    static const Backend *const choices[] = {&osmesa_backend, &egl_backend};
    const char *variable = getenv("GLIGHT_BACKEND");
    char wanted[64];
    snprintf(wanted, sizeof wanted, "%s", variable ? variable : "");
    bool any = !*wanted, known = any;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (!any && strcasecmp(wanted, choices[i]->name) != 0)
            continue;
        known = true;
        if (!(spare_handle = first_context(choices[i])))
            continue;
        for (size_t k = 0; k < mesa_name_count; k++)
            mesa_addresses[k] = choices[i]->find(mesa_names[k]);
        process_watch();
        return choices[i];
    }
    if (!known)
        set_error(ERROR_CONTEXT, "GLIGHT_BACKEND is '%s'; it must be osmesa or egl", wanted);
    else if (any)
        set_error(ERROR_CONTEXT, "glight draws with Mesa, and found neither OSMesa nor Mesa's "
                                 "EGL. " INSTALL);
    else
        set_error(ERROR_CONTEXT, "GLIGHT_BACKEND asks for %s, which did not load. " INSTALL,
                  wanted);
    return NULL;
}

void *platform_create(void) {
    if (!backend && !(backend = load_backend()))
        return NULL;
    if (!process_can_draw())
        return NULL;
    pthread_mutex_lock(&lock);
    void *handle = spare_handle ? spare_handle : backend->create();
    spare_handle = NULL;
    pthread_mutex_unlock(&lock);
    if (!handle)
        set_error(ERROR_MEMORY, "Mesa could not create a context");
    return handle;
}

static _Thread_local const void *bound_handle;

bool platform_is_bound(const void *handle) {
    return handle == bound_handle;
}

bool platform_bind(void *handle) {
    if (handle && !process_can_draw())
        return false;
    pthread_mutex_lock(&lock);
    bool bound = !backend || backend->bind(handle);
    pthread_mutex_unlock(&lock);
    bound_handle = bound ? handle : NULL;
    return bound || fail(ERROR_CONTEXT, "Mesa could not make the context current");
}

void platform_destroy(void *handle) {
    if (!handle || !process_can_draw())
        return;
    pthread_mutex_lock(&lock);
    backend->destroy(handle);
    pthread_mutex_unlock(&lock);
}

const char *platform_name(void) {
    return backend ? backend->name : NULL;
}
