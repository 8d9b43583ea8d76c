/* Gets OpenGL contexts from Mesa, which is loaded at run time. One backend serves a process,
 * because with both loaded calls can reach the wrong context. */
#pragma once

#include <stdbool.h>

typedef void (*Function)(void);

typedef struct {
    const char *name;
    bool (*load)(void);
    Function (*find)(const char *name);
    void *(*create)(void);
    bool (*bind)(void *handle); /* to this thread; NULL unbinds */
    void (*destroy)(void *handle);
} Backend;

extern const Backend osmesa_backend, egl_backend;

/* The first call picks the backend and finds Mesa's functions. It needs the GIL. */
void *platform_create(void);
bool platform_bind(void *handle);
bool platform_is_bound(const void *handle);
void platform_destroy(void *handle); /* it must not be bound anywhere */
const char *platform_name(void);
