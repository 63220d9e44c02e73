// The product A·D·Bᵀ on one tile, on which all kernels are built. A work-item holds ITEM_ROWS × ITEM_COLUMNS of it in
// registers. Its rows lie GROUP_ROWS apart, so neighbouring items use neighbouring banks of the local memory.

#define LEFT_LOADS (DEPTH * TILE_ROWS / GROUP)
#define RIGHT_LOADS (DEPTH * TILE_COLUMNS / GROUP)

#define MY_ROW(i) ((int) get_local_id(0) % GROUP_ROWS + (i) * GROUP_ROWS)
#define MY_COLUMN(j) ((int) get_local_id(0) / GROUP_ROWS * ITEM_COLUMNS + (j))

#define FOR_MY_ENTRIES \
    _Pragma("unroll") for (int j = 0; j < ITEM_COLUMNS; j++) _Pragma("unroll") for (int i = 0; i < ITEM_ROWS; i++)

typedef number Sums[ITEM_COLUMNS][ITEM_ROWS];

typedef struct {
    number left[DEPTH][TILE_ROWS];
    number right[DEPTH][TILE_COLUMNS];
} Operands;

// Entry p of a row of B·Dᵀ, from the row's own entry p. D costs one multiplication for TILE_ROWS of the product's.
INLINE number scaled_entry(number entry, global const real *row, global const real *pivots, int p, int sign) {
    global const real *pivot = pivots + PIVOT_REALS * p;
    const number scaled = times(pivot_at(pivots, p), mirrored(entry, sign));
    const int partner = (int) pivot[4];
    return partner == 0
        ? scaled
        : add_product(scaled, pair(pivot[2], pivot[3]), mirrored(load(row + (p + partner) * COLUMN), sign));
}

// Adds the product of m rows of one side of a panel and n of the other, over its first columns. The next operands are
// on their way into registers while the present ones are multiplied. Sums past m and n mean nothing.
INLINE void multiply(
        Sums sums, local Operands *operands, Tables t, Panel panel, int side, int a_row, int m, int b_row, int n,
        int depth) {
    const int item = get_local_id(0);
    const int left_row = item % TILE_ROWS, left_column = item / TILE_ROWS;
    const int right_row = item % TILE_COLUMNS, right_column = item / TILE_COLUMNS;
    global const real *a = block_of(t, panel, side) + AT(a_row + min(left_row, m - 1), 0, panel.columns);
    global const real *b = block_of(t, panel, 1 - side) + AT(b_row + min(right_row, n - 1), 0, panel.columns);
    global const real *pivots = pivots_of(t, panel);
    number next_left[LEFT_LOADS], next_right[RIGHT_LOADS];

    for (int first = depth > 0 ? -DEPTH : 0; first < depth; first += DEPTH) {
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (int k = 0; k < LEFT_LOADS; k++) {
            const int p = left_column + k * (GROUP / TILE_ROWS);
            if (first >= 0) operands->left[p][left_row] = next_left[k];
            next_left[k] = first + DEPTH + p < depth ? load(a + (first + DEPTH + p) * COLUMN) : ZERO;
        }
        #pragma unroll
        for (int k = 0; k < RIGHT_LOADS; k++) {
            const int p = right_column + k * (GROUP / TILE_COLUMNS);
            if (first >= 0) {
                operands->right[p][right_row] =
                    first + p < depth ? scaled_entry(next_right[k], b, pivots, first + p, t.sign) : ZERO;
            }
            next_right[k] = first + DEPTH + p < depth ? load(b + (first + DEPTH + p) * COLUMN) : ZERO;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (first >= 0 && MY_COLUMN(0) < n) {
            #pragma unroll 2
            for (int p = 0; p < DEPTH; p++) {
                FOR_MY_ENTRIES sums[j][i] =
                    add_product(sums[j][i], operands->left[p][MY_ROW(i)], operands->right[p][MY_COLUMN(j)]);
            }
        }
    }
}

INLINE void subtract_at(global real *at, number x) { store(at, load(at) - x); }
