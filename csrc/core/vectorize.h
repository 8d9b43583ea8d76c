/* Marks a function whose loops are compiled once for each vector unit; the loader picks one. */
#pragma once

#if defined(__x86_64__) && defined(__GLIBC__)
#define VECTORIZED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORIZED
#endif

/* For what such a function calls, which would otherwise be compiled for the oldest unit only. */
#define INLINED static inline __attribute__((always_inline))

/* A vector with its elements in the given order. */
#ifdef __clang__
#define SHUFFLE(vector, ...) __builtin_shufflevector(vector, vector, __VA_ARGS__)
#else
#define SHUFFLE(vector, ...) __builtin_shuffle(vector, (__typeof__(vector)){__VA_ARGS__})
#endif
