/* Reads the numbers in a mesh file that is text. Each function reads up to the zero byte, into
 * zeroed tables whose rows the caller frees even if it fails. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void *rows;
    size_t count, capacity;
} TextTable;

typedef struct {
    TextTable vertices; /* 6 floats: a position, then a colour or NaN */
    TextTable normals;  /* 3 floats */
    /* 2 uint32_t for each corner of each triangle: its vertex and its normal, counted from 0. The
     * vertex is there, but the normal may be past the last one. Polygons are cut into fans. */
    TextTable corners;
    /* 4 int64_t for each usemtl, mtllib and endsolid line: how many vertices and corners come
     * before it, and where in the text it starts and ends. */
    TextTable marks;
} Obj;

/* A text STL is read as an OBJ that spells `v` as `vertex`, and has no faces. */
bool mesh_text_read_obj(const char *text, Obj *obj);

/* Every number, as a float, and for each line that has any an int64_t: how many there are so far.
 */
bool mesh_text_read_numbers(const char *text, TextTable *numbers, TextTable *line_ends);
