#include "core/shapes/bezier.h"

/* The Bernstein polynomials at t and their slopes, each degree blended from the one below. */
static void bernstein(int order, double t, double *weights, double *slopes) {
    weights[0] = 1;
    slopes[0] = 0;
    for (int degree = 1; degree < order; degree++) {
        double before = 0;
        weights[degree] = 0;
        for (int i = 0; i <= degree; i++) {
            double here = weights[i];
            weights[i] = t * before + (1 - t) * here;
            slopes[i] = degree * (before - here);
            before = here;
        }
    }
}

BezierSample bezier_sample(const Bezier *patch, double u, double v) {
    double u_weights[BEZIER_MAX_ORDER], u_slopes[BEZIER_MAX_ORDER];
    double v_weights[BEZIER_MAX_ORDER], v_slopes[BEZIER_MAX_ORDER];
    bernstein(patch->u_order, u, u_weights, u_slopes);
    bernstein(patch->v_order, v, v_weights, v_slopes);
    BezierSample sample = {0};
    const float *point = patch->points;
    for (int i = 0; i < patch->u_order; i++) {
        for (int j = 0; j < patch->v_order; j++, point += patch->width) {
            for (int k = 0; k < patch->width; k++) {
                sample.value[k] += u_weights[i] * v_weights[j] * point[k];
                sample.du[k] += u_slopes[i] * v_weights[j] * point[k];
                sample.dv[k] += u_weights[i] * v_slopes[j] * point[k];
            }
        }
    }
    return sample;
}
