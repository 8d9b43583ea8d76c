/* The framebuffer object that a context draws to, and reading it back top row first. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FRAME_MAX_SIDE = 16384, FRAME_MAX_MEGABYTES = 1024 };

typedef struct {
    int width, height;
    int samples; /* 0 or 4 */
    bool alpha, float_color, depth, stencil;
} Format;

/* Pixels x0 <= x < x1, y0 <= y < y1, counted from the bottom left. Zeroed, it is empty. */
typedef struct {
    int x0, y0, x1, y1;
} Rect;

typedef struct {
    unsigned name, color, depth;
} Target;

typedef struct {
    Format format;
    Target drawn, resolved; /* the second only when multisampling */
    Rect painted;           /* every pixel outside has the colour of the last clear */
    bool transfers_pixels;  /* the program has called glPixelTransfer */
} Framebuffer;

bool format_check(Format format);

/* Creates the buffers, or gives them a new size, and binds them. Their contents are undefined. */
bool framebuffer_allocate(Framebuffer *framebuffer, Format format);
Rect framebuffer_whole(const Framebuffer *framebuffer);
void framebuffer_touch(Framebuffer *framebuffer, Rect rect);

/* Between these two, glReadPixels and its kin see one sample a pixel of the buffers in `mask`. */
void framebuffer_begin_reading(const Framebuffer *framebuffer, unsigned mask);
void framebuffer_end_reading(const Framebuffer *framebuffer);

/* Three or four channels of bytes or floats, as the format says. */
bool framebuffer_read_color(const Framebuffer *framebuffer, void *pixels);
bool framebuffer_read_depth(const Framebuffer *framebuffer, float *depths);
