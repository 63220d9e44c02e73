// One source serves four arithmetics. The host defines SINGLE, PLANES (1 for real numbers, 2 for complex ones) and the
// tile sizes. Panels have the host's layout, and a place in the device's memory is counted in lines of 64 bytes.

#if SINGLE
typedef float real;
typedef float2 real_pair;
#define ROWS 16
#define TINIEST FLT_MIN
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 real_pair;
#define ROWS 8
#define TINIEST DBL_MIN
#endif

#define LINE(pool, line) ((pool) + (size_t) (line) * ROWS)

#define INLINE static inline __attribute__((always_inline))

// The distance between the columns of a sliver.
#define COLUMN (PLANES * ROWS)

// Entry (row, column) of a block of slivers.
#define AT(row, column, width) (((uint) (row) / ROWS * (width) + (column)) * COLUMN + (uint) (row) % ROWS)

// D follows a final panel's blocks. Each column has its diagonal entry, its coupling in a 2×2 pivot, and the
// direction of its partner there.
#define PIVOT_REALS 5

#if PLANES == 2
typedef real_pair number;

INLINE number pair(real re, real im) { return (number) (re, im); }
INLINE real real_part(number x) { return x.x; }
INLINE real imaginary_part(number x) { return x.y; }
INLINE number load(global const real *at) { return (number) (at[0], at[ROWS]); }
INLINE void store(global real *at, number x) { at[0] = x.x; at[ROWS] = x.y; }

INLINE number add_product(number sum, number a, number b) {
    return (number) (sum.x + a.x * b.x - a.y * b.y, sum.y + a.x * b.y + a.y * b.x);
}

INLINE number reciprocal(number x) {
    real scale = 1 / fmax(fabs(x.x), fabs(x.y));
    number scaled = x * scale;
    return (number) (scaled.x, -scaled.y) * (scale / dot(scaled, scaled));
}
#else
typedef real number;

INLINE number pair(real re, real im) { return re; }
INLINE real real_part(number x) { return x; }
INLINE real imaginary_part(number x) { return 0; }
INLINE number load(global const real *at) { return *at; }
INLINE void store(global real *at, number x) { *at = x; }
INLINE number add_product(number sum, number a, number b) { return sum + a * b; }
INLINE number reciprocal(number x) { return 1 / x; }
#endif

#define ZERO pair(0, 0)

INLINE number times(number a, number b) { return add_product(ZERO, a, b); }

// The conjugate if sign is -1.
INLINE number mirrored(number x, int sign) { return pair(real_part(x), sign * imaginary_part(x)); }

INLINE number pivot_at(global const real *pivots, int column) {
    return pair(pivots[PIVOT_REALS * column], pivots[PIVOT_REALS * column + 1]);
}

// False for NaN.
INLINE bool is_bounded(number x, real limit) { return fabs(real_part(x)) <= limit && fabs(imaginary_part(x)) <= limit; }
