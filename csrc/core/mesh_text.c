#include "core/mesh_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/error.h"
#include "core/shared.h"

enum { MOST_QUOTED = 80 };

typedef struct {
    Obj *obj;
    const char *text, *line, *at;
    /* A face may come before its vertices, so the highest one in use is checked at the end. */
    int64_t highest;
    const char *highest_line;
} Reader;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r' || !c;
}

static bool continues_line(const char *at) {
    return at[0] == '\\' && (at[1] == '\n' || at[1] == '\r');
}

static bool ends_word(const char *at) {
    return (unsigned char)*at <= ' ' || continues_line(at);
}

static const char *word_end(const char *at) {
    while (!ends_word(at))
        at++;
    return at;
}

/* Moves on to the statement's next word, if it has one. */
static bool find_word(Reader *reader) {
    const char *at = reader->at;
    while (ends_word(at) && !ends_line(*at))
        at += !continues_line(at) ? 1 : at[1] == '\r' && at[2] == '\n' ? 3 : 2;
    reader->at = at;
    return !ends_line(*at) && *at != '#';
}

/* Moves past comments and empty lines to the next statement, if there is one. */
static bool find_line(Reader *reader) {
    for (; !find_word(reader); reader->at++) {
        while (!ends_line(*reader->at))
            reader->at++;
        if (!*reader->at)
            return false;
    }
    reader->line = reader->at;
    return true;
}

static bool refuse(const Reader *reader, const char *before, const char *word, const char *after) {
    size_t length = strcspn(reader->line, "\r\n"), quoted = word_end(word) - word;
    return fail(ERROR_REFUSED, "in the line '%.*s', %s%.*s%s",
                (int)(length < MOST_QUOTED ? length : MOST_QUOTED), reader->line, before,
                (int)(quoted < MOST_QUOTED ? quoted : MOST_QUOTED), word, after);
}

static inline bool append(TextTable *table, const void *rows, size_t count, size_t row_size) {
    if (table->count + count > table->capacity &&
        !array_reserve(&table->rows, &table->capacity, table->count + count, row_size))
        return fail_for_memory();
    memcpy((char *)table->rows + table->count * row_size, rows, count * row_size);
    table->count += count;
    return true;
}

/* Returns where it ends, or NULL if there is none. One that is huge stays huge. */
static const char *parse_integer(const char *at, int64_t *value) {
    bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    if (!is_digit(*at))
        return NULL;
    int64_t size = 0;
    for (; is_digit(*at); at++)
        size = size < UINT32_MAX ? size * 10 + (*at - '0') : size;
    *value = is_negative ? -size : size;
    return at;
}

/* Unlike strtod, this ignores the locale. It is as exact as a float needs, and much faster. */
static const char *parse_number(const char *at, float *value) {
    static const double TENS[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    const uint64_t full = UINT64_MAX / 10 - 1;
    double sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    if (!is_digit(at[*at == '.'])) {
        bool is_nan = !strncasecmp(at, "nan", 3);
        *value = is_nan ? NAN : sign * INFINITY;
        return is_nan || !strncasecmp(at, "inf", 3) ? word_end(at) : NULL;
    }
    uint64_t digits = 0;
    int64_t power = 0, exponent = 0;
    for (; is_digit(*at); at++) {
        power += digits >= full;
        digits = digits < full ? digits * 10 + (*at - '0') : digits;
    }
    for (at += *at == '.'; is_digit(*at); at++) {
        power -= digits < full;
        digits = digits < full ? digits * 10 + (*at - '0') : digits;
    }
    if (*at == 'e' || *at == 'E')
        at = parse_integer(at + 1, &exponent);
    power += exponent;
    size_t places = llabs(power);
    double scale = places < COUNT_OF(TENS) ? TENS[places] : pow(10, places);
    *value = sign * (power < 0 || !digits ? digits / scale : digits * scale);
    return at;
}

static bool read_number(Reader *reader, float *value) {
    const char *end = parse_number(reader->at, value);
    if (!end || !ends_word(end))
        return refuse(reader, "'", reader->at, "' is not a number");
    reader->at = end;
    return true;
}

bool mesh_text_read_numbers(const char *text, TextTable *numbers, TextTable *line_ends) {
    Reader reader = {.at = text};
    while (find_line(&reader)) {
        for (float number; find_word(&reader);)
            if (!read_number(&reader, &number) || !append(numbers, &number, 1, sizeof number))
                return false;
        if (!append(line_ends, &(int64_t){numbers->count}, 1, sizeof(int64_t)))
            return false;
    }
    return true;
}

/* Reads a position or a normal, and for a row of 6 the colour that may follow. */
static inline bool read_row(Reader *reader, TextTable *table, size_t width) {
    float row[6], unused;
    size_t count = 0;
    for (; find_word(reader); count++)
        if (!read_number(reader, count < width ? &row[count] : &unused))
            return false;
    if (count < 3)
        return refuse(reader, "it needs 3 numbers", "", "");
    if (count < 6)
        row[3] = row[4] = row[5] = NAN;
    return append(table, row, 1, width * sizeof *row);
}

/* An index counts from 1, or if negative back from the latest row. */
static int64_t row_of(int64_t index, const TextTable *table) {
    return index < 0 ? (int64_t)table->count + index : index - 1;
}

/* Reads v, v/vt, v//vn or v/vt/vn. */
static bool read_corner(Reader *reader, uint32_t corner[2]) {
    int64_t indices[3] = {0};
    const char *end = parse_integer(reader->at, indices);
    for (int n = 1; n < 3 && end && *end == '/'; n++)
        end = end[1] == '/' || ends_word(end + 1) ? end + 1 : parse_integer(end + 1, indices + n);
    if (!end || !ends_word(end))
        return refuse(reader, "'", reader->at, "' is not an index");
    int64_t vertex = row_of(indices[0], &reader->obj->vertices);
    int64_t normal = row_of(indices[2], &reader->obj->normals);
    if (vertex < 0)
        return refuse(reader, "index ", reader->at, " is not there: the first vertex is 1");
    if (vertex > reader->highest) {
        reader->highest = vertex;
        reader->highest_line = reader->line;
    }
    corner[0] = vertex;
    corner[1] = normal >= 0 && normal < UINT32_MAX ? normal : UINT32_MAX;
    reader->at = end;
    return true;
}

static bool read_face(Reader *reader) {
    uint32_t triangle[3][2];
    size_t count = 0;
    for (; find_word(reader); count++) {
        if (!read_corner(reader, triangle[count < 2 ? count : 2]))
            return false;
        if (count < 2)
            continue;
        if (!append(&reader->obj->corners, triangle, 3, sizeof *triangle))
            return false;
        memcpy(triangle[1], triangle[2], sizeof *triangle);
    }
    return count >= 3 || refuse(reader, "a face needs three vertices", "", "");
}

static inline bool is_keyword(const Reader *reader, const char *keyword) {
    size_t length = strlen(keyword);
    return reader->at == reader->line + length && !strncasecmp(reader->line, keyword, length);
}

static bool read_statement(Reader *reader) {
    Obj *obj = reader->obj;
    reader->at = word_end(reader->line);
    if (is_keyword(reader, "v") || is_keyword(reader, "vertex"))
        return read_row(reader, &obj->vertices, 6);
    if (is_keyword(reader, "f"))
        return read_face(reader);
    if (is_keyword(reader, "vn"))
        return read_row(reader, &obj->normals, 3);
    if (!is_keyword(reader, "usemtl") && !is_keyword(reader, "mtllib") &&
        !is_keyword(reader, "endsolid")) {
        reader->at += strcspn(reader->at, "\r\n");
        return true;
    }
    while (find_word(reader))
        reader->at = word_end(reader->at);
    int64_t mark[] = {obj->vertices.count, obj->corners.count, reader->line - reader->text,
                      reader->at - reader->text};
    return append(&obj->marks, mark, 1, sizeof mark);
}

bool mesh_text_read_obj(const char *text, Obj *obj) {
    Reader reader = {.obj = obj, .text = text, .at = text, .highest = -1, .highest_line = text};
    while (find_line(&reader))
        if (!read_statement(&reader))
            return false;
    if (reader.highest < (int64_t)obj->vertices.count)
        return true;
    char reason[96];
    snprintf(reason, sizeof reason, "index %" PRId64 " is not there: they run from 1 to %zu",
             reader.highest + 1, obj->vertices.count);
    reader.line = reader.highest_line;
    return refuse(&reader, reason, "", "");
}
