#include "core/paint/cull.h"

#include "constants.h"
#include "core/paint/faces.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 256 };
enum { SURELY_CCW = 1, SURELY_CW = 2 };

typedef struct {
    size_t count;
    uint32_t triangles[BATCH];
    PixelBox boxes[BATCH];
    Floats points[3][BATCH];
    int32_t shows[BATCH];
    float depths[BATCH];
} Batch;

typedef struct {
    PixelBox band;
    int32_t tests_samples;
    int dropped, away; /* the turns that glCullFace drops, and that face away from the eye */
    float extent;      /* of the window */
} Rules;

/* Whether a sample with these three edge functions may be inside, whichever way the face turns. */
INLINED int32_t may_be_inside(float a, float b, float c, float tolerance) {
    int32_t all_left = least(a, least(b, c)) >= -tolerance,
            all_right = most(a, most(b, c)) <= tolerance;
    return all_left | all_right;
}

VECTORIZED static void judge(Batch *restrict batch, float slack, float depth_slack, Rules rules) {
    const PackedBox *boxes = (const PackedBox *)batch->boxes;
    const float *a = (const float *)batch->points[0], *b = (const float *)batch->points[1],
                *c = (const float *)batch->points[2];
    for (size_t i = 0, count = (batch->count + 15) / 16 * 16; i < count; i++) {
        int32_t left = boxes[2 * i] & 0xFFFF, bottom = boxes[2 * i] >> 16;
        int32_t right = -((int32_t)(boxes[2 * i + 1] << 16) >> 16),
                top = -((int32_t)boxes[2 * i + 1] >> 16);
        int32_t is_tiny = rules.tests_samples & (right - left <= 1) & (top - bottom <= 1);
        float x = left + 0.5F, y = bottom + 0.5F; /* the first sample is the origin */
        float ax = a[4 * i] - x, ay = a[4 * i + 1] - y, az = a[4 * i + 2] + a[4 * i + 3];
        float bx = b[4 * i] - x, by = b[4 * i + 1] - y, bz = b[4 * i + 2] + b[4 * i + 3];
        float cx = c[4 * i] - x, cy = c[4 * i + 1] - y, cz = c[4 * i + 2] + c[4 * i + 3];
        float size = most(ax, most(bx, cx)) - least(ax, least(bx, cx)) + most(ay, most(by, cy)) -
                     least(ay, least(by, cy));
        float tolerance = 2 * (slack + FLT_EPSILON * size) * (size + 8 * slack);
        float area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
        float ab = ax * by - ay * bx, bc = bx * cy - by * cx, ca = cx * ay - cy * ax;
        float ab_up = ab + bx - ax, bc_up = bc + cx - bx, ca_up = ca + ax - cx;
        int32_t covers =
            (is_tiny ^ 1) | may_be_inside(ab, bc, ca, tolerance) |
            may_be_inside(ab + ay - by, bc + by - cy, ca + cy - ay, tolerance) |
            may_be_inside(ab_up, bc_up, ca_up, tolerance) |
            may_be_inside(ab_up + ay - by, bc_up + by - cy, ca_up + cy - ay, tolerance);
        /* A thin face's depth is extrapolated, because the samples are chosen on a coarser grid. */
        float near = least(az, least(bz, cz)), far = most(az, most(bz, cz));
        float slope = 4 * (far - near + 2 * depth_slack) * size / fabsf(area);
        float error = depth_slack + slope * (slack + 4 * FLT_EPSILON * rules.extent);
        int32_t is_whole = az + bz + cz == az + bz + cz;
        int32_t turn =
            ((area > 2 * tolerance) * SURELY_CCW | (area < -2 * tolerance) * SURELY_CW) * is_whole;
        float least_depth = turn & rules.away ? near - error : 0,
              most_depth = turn ? far + error : INFINITY;
        batch->depths[i] = least_depth > 0 ? least_depth : -most_depth;
        batch->shows[i] = (covers | (is_whole ^ 1)) & ((turn & rules.dropped) == 0);
    }
}

/* Fills the batch with the triangles, from `first` on, whose boxes hold a pixel. Returns where it
 * stopped. */
VECTORIZED static size_t sift(Batch *restrict batch, const Screen *screen, const uint32_t *corners,
                              size_t first, size_t end, PixelBox band) {
    const PixelBox *boxes = screen->boxes;
    const Floats *points = screen->points;
    size_t count = 0;
    while (first < end && count + WORD <= BATCH) {
        PixelBox found[WORD];
        uint64_t bits = 0;
        size_t length = up_to_a_word(end - first);
        for (size_t i = 0; i < length; i++) {
            const uint32_t *each = corners + 3 * (first + i);
            found[i] = box_overlap(
                band, box_join(boxes[each[0]], box_join(boxes[each[1]], boxes[each[2]])));
            bits |= (uint64_t)!box_is_empty(found[i]) << i;
        }
        FOR_EACH_BIT(i, bits) {
            for (int k = 0; k < 3; k++)
                batch->points[k][count] = points[corners[3 * (first + i) + k]];
            batch->triangles[count] = first + i;
            batch->boxes[count++] = found[i];
        }
        first += length;
    }
    batch->count = count;
    return first;
}

/* Returns how many faces it has left in the culler, or SIZE_MAX if memory ran out. */
static size_t find_faces(Culler *culler, const uint32_t *corners, size_t triangle_count,
                         Rules rules) {
    static _Thread_local Batch storage; /* zeroed, since `judge` reads past the count */
    Batch *batch = &storage;
    const Screen *screen = &culler->screen;
    size_t count = 0;
    for (size_t next = 0; next < triangle_count;) {
        next = sift(batch, screen, corners, next, triangle_count, rules.band);
        judge(batch, screen->slack, screen->depth_slack, rules);
        if (!array_reserve(&culler->faces, &culler->face_capacity, count + BATCH, sizeof(Face)))
            return SIZE_MAX;
        Face *faces = culler->faces;
        for (size_t first = 0; first < batch->count; first += WORD) {
            uint64_t bits = 0;
            for (size_t i = 0, length = up_to_a_word(batch->count - first); i < length; i++)
                bits |= (uint64_t)batch->shows[first + i] << i;
            FOR_EACH_BIT(bit, bits) {
                size_t i = first + bit;
                faces[count++] = (Face){batch->boxes[i], batch->triangles[i], batch->depths[i]};
            }
        }
    }
    return count;
}

static bool nearest_face_wins(const Settings *settings) {
    return *settings->depth_test && *settings->depth_mask && !*settings->blend &&
           (*settings->depth_func == GL_LESS || *settings->depth_func == GL_LEQUAL) &&
           settings->depth_range[0] == 0 && settings->depth_range[1] == 1 &&
           !*settings->polygon_offset_fill && !*settings->cull_face;
}

static int culled_turns(const Settings *settings) {
    int front = *settings->front_face == GL_CCW ? SURELY_CCW : SURELY_CW,
        both = SURELY_CCW | SURELY_CW;
    if (!*settings->cull_face)
        return 0;
    return *settings->cull_face_mode == GL_FRONT  ? front
           : *settings->cull_face_mode == GL_BACK ? both - front
                                                  : both;
}

static float determinant_of(const float *m) {
    return m[0] * (m[5] * m[10] - m[9] * m[6]) - m[4] * (m[1] * m[10] - m[9] * m[2]) +
           m[8] * (m[1] * m[6] - m[5] * m[2]);
}

/* A wrong guess, as under a mirroring projection, only means that nothing is dropped. */
static int turn_away(const Draw *draw, const Outline *outline) {
    return outline->is_clockwise != (determinant_of(draw->modelview) < 0) ? SURELY_CCW : SURELY_CW;
}

static const uint32_t *corners_of(Culler *culler, const Mesh *mesh, int corners, size_t count) {
    const Outline *outline = mesh->outline;
    if (corners == 3 && (own_triangles(mesh) || outline))
        return own_triangles(mesh) ? own_triangles(mesh) : outline->triangles;
    if (!array_reserve(&culler->corners, &culler->corner_capacity, corners * count,
                       sizeof(uint32_t)))
        return NULL;
    mesh_split(mesh, corners, culler->corners);
    return culler->corners;
}

static bool keep_triangles(Culler *culler, const Draw *draw, size_t count, bool multisampled,
                           PixelBox *box) {
    const Settings *settings = draw->state.settings;
    const Outline *outline = draw->mesh->outline;
    const uint32_t *corners = corners_of(culler, draw->mesh, 3, count);
    if (!corners || !screen_project(&culler->screen, draw, multisampled ? 0.5F : 0))
        return false;
    bool hides = outline && outline->rim_count <= MAX_RIMS && !culler->screen.is_cut &&
                 nearest_face_wins(settings);
    Rules rules = {*box, !multisampled, culled_turns(settings),
                   hides ? turn_away(draw, outline) : 0,
                   fabsf(settings->viewport[0]) + fabsf(settings->viewport[1]) +
                       settings->viewport[2] + settings->viewport[3] + FRAME_MAX_SIDE / 8.0F};
    if ((count = find_faces(culler, corners, count, rules)) == SIZE_MAX)
        return false;
    size_t away = 0;
    *box = EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        *box = box_join(*box, culler->faces[i].box);
        away += culler->faces[i].depth > 0;
    }
    if (away)
        count = drop_hidden(culler, outline, count, *box);
    if (!array_reserve(&culler->kept, &culler->kept_capacity, 3 * count + 1, sizeof(uint32_t)))
        return false;
    for (size_t i = 0; i < count; i++)
        memcpy(culler->kept + 3 * i, corners + 3 * (size_t)culler->faces[i].triangle,
               3 * sizeof(uint32_t));
    culler->part = (Part){GL_TRIANGLES, 0, 3 * count};
    return true;
}

static bool keep_points(Culler *culler, const Draw *draw, size_t count, PixelBox band) {
    const uint32_t *points = corners_of(culler, draw->mesh, 1, count);
    if (!points ||
        !screen_project(&culler->screen, draw, *draw->state.settings->point_size / 2 + 2) ||
        !array_reserve(&culler->kept, &culler->kept_capacity, count, sizeof(uint32_t)))
        return false;
    culler->part = (Part){GL_POINTS, 0, 0};
    for (size_t i = 0; i < count; i++) {
        culler->kept[culler->part.count] = points[i];
        culler->part.count += !box_is_empty(box_overlap(band, culler->screen.boxes[points[i]]));
    }
    return true;
}

void cull(Culler *culler, const Draw *draw, bool multisampled, Mesh *mesh, Rect *reach) {
    const Settings *settings = draw->state.settings;
    size_t points = mesh_split(mesh, 1, NULL), triangles = mesh_split(mesh, 3, NULL);
    bool is_solid = is_filled(settings) && !*settings->polygon_smooth;
    PixelBox box = {reach->x0, reach->y0, 1 - reach->x1, 1 - reach->y1};
    if (mesh_split(mesh, 2, NULL) || !points == !triangles ||
        !(points ? keep_points(culler, draw, points, box)
                 : is_solid && keep_triangles(culler, draw, triangles, multisampled, &box)))
        return;
    *reach = (Rect){box[0], box[1], 1 - box[2], 1 - box[3]};
    mesh->indices = culler->kept;
    mesh->index_count = culler->part.count;
    mesh->parts = &culler->part;
    mesh->part_count = 1;
}

size_t culler_bytes(const Culler *culler) {
    return culler->screen.point_capacity * (sizeof(Floats) + sizeof(PixelBox)) +
           culler->face_capacity * sizeof(Face) +
           (culler->corner_capacity + culler->kept_capacity + culler->cell_capacity) *
               sizeof(uint32_t);
}

void culler_free(Culler *culler) {
    free(culler->screen.points);
    free(culler->screen.boxes);
    free(culler->corners);
    free(culler->kept);
    free(culler->faces);
    free(culler->cells);
    *culler = (Culler){0};
}
