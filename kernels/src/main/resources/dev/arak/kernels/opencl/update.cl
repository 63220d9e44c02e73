// GEMM with its scatter. A work-group owns a tile of a target and walks the target's sources in order, so nothing is
// atomic. A work-item holds ITEM_ROWS × ITEM_COLUMNS of each product in registers.

#define GROUP (GROUP_ROWS * GROUP_COLUMNS)
#define TILE_ROWS (GROUP_ROWS * ITEM_ROWS)
#define TILE_COLUMNS (GROUP_COLUMNS * ITEM_COLUMNS)

typedef struct {
    int line;          // of the tile's first sliver
    int width;         // of the target
    int rows;
    int first_row;     // the matrix's row if the tile lies in the diagonal block, whose rows are consecutive
    int row_list;      // otherwise where its rows are listed, and else -1
    int column;        // the first one, within the target
    int first_column;  // the target's, in the matrix
    int side;          // 0 for L, 1 for U
    int from_source;
    int to_source;
} Tile;

typedef struct {
    int line;          // of L's first sliver below the diagonal block
    int twin_lines;    // from there to U's
    int pivots_line;
    int depth;
    int row_list;
    int rows;
} Source;

// How many of the ascending values are below the bound.
#define COUNT_BELOW(name, space) \
    int name(space const int *values, int count, int bound) { \
        int low = 0; \
        while (low < count) { \
            int middle = (low + count) / 2; \
            if (values[middle] < bound) low = middle + 1; else count = middle; \
        } \
        return low; \
    }
COUNT_BELOW(count_below, global)
COUNT_BELOW(count_below_local, local)

// Entry (row, p) of U·Dᵀ.
number scaled_entry(global const real *block, global const real *pivots, int row, int p, int depth, int sign) {
    number entry = times(pivot_at(pivots, p), mirrored(load(block + AT(row, p, depth)), sign));
    global const real *pivot = pivots + PIVOT_REALS * p;
    int partner = (int) pivot[4];
    return partner == 0
        ? entry
        : add_product(entry, pair(pivot[2], pivot[3]), mirrored(load(block + AT(row, p + partner, depth)), sign));
}

// The list holds the tiles, and from sources_at on the sources.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void update(global real *pool, global const int *row_lists, global const int *list, int sources_at, int sign) {
    local number left[DEPTH][TILE_ROWS];
    local number right[DEPTH][TILE_COLUMNS];
    local int tile_rows[TILE_ROWS];
    local int to_row[TILE_ROWS];
    local int4 shares[GROUP];

    const Tile tile = ((global const Tile *) list)[get_group_id(0)];
    global const Source *sources = (global const Source *) (list + sources_at);
    const int item = get_local_id(0);
    const int my_row = item % GROUP_ROWS * ITEM_ROWS;
    const int my_column = item / GROUP_ROWS * ITEM_COLUMNS;
    const int low_column = tile.first_column + tile.column;
    const int high_column = min(low_column + TILE_COLUMNS, tile.first_column + tile.width);

    for (int i = item; i < tile.rows; i += GROUP) {
        tile_rows[i] = tile.row_list < 0 ? tile.first_row + i : row_lists[tile.row_list + i];
    }
    for (int round = tile.from_source; round < tile.to_source; round += GROUP) {
        // Each item finds which rows of one source fall into the tile's rows, and which into its columns.
        barrier(CLK_LOCAL_MEM_FENCE);
        if (round + item < tile.to_source) {
            global const int *rows = row_lists + sources[round + item].row_list;
            int count = sources[round + item].rows;
            shares[item] = (int4) (
                count_below(rows, count, tile_rows[0]), count_below(rows, count, tile_rows[tile.rows - 1] + 1),
                count_below(rows, count, low_column), count_below(rows, count, high_column));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int turn = 0; turn < min(GROUP, tile.to_source - round); turn++) {
            const int4 share = shares[turn];
            const int m = share.y - share.x;
            const int n = share.w - share.z;
            const Source source = sources[round + turn];
            const int depth = m > 0 && n > 0 ? source.depth : 0;
            global const int *rows = row_lists + source.row_list;
            global const real *a = LINE(pool, source.line + tile.side * source.twin_lines);
            global const real *b = LINE(pool, source.line + (1 - tile.side) * source.twin_lines);
            global const real *pivots = LINE(pool, source.pivots_line);
            const bool active = depth > 0 && my_row < m && my_column < n;

            number sum[ITEM_COLUMNS][ITEM_ROWS];
            for (int j = 0; j < ITEM_COLUMNS; j++) {
                for (int i = 0; i < ITEM_ROWS; i++) sum[j][i] = ZERO;
            }
            for (int first = 0; first < depth; first += DEPTH) {
                const int steps = min(DEPTH, depth - first);
                // The fence also orders the last source's writes before this one's, which other items may make.
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                for (int i = item; first == 0 && i < m; i += GROUP) {
                    to_row[i] = count_below_local(tile_rows, tile.rows, rows[share.x + i]);
                }
                for (int at = item; at < steps * TILE_ROWS; at += GROUP) {
                    int i = at % TILE_ROWS, p = at / TILE_ROWS;
                    left[p][i] = i < m ? load(a + AT(share.x + i, first + p, depth)) : ZERO;
                }
                for (int at = item; at < steps * TILE_COLUMNS; at += GROUP) {
                    int j = at % TILE_COLUMNS, p = at / TILE_COLUMNS;
                    right[p][j] = j < n ? scaled_entry(b, pivots, share.z + j, first + p, depth, sign) : ZERO;
                }
                barrier(CLK_LOCAL_MEM_FENCE);
                for (int p = 0; active && p < steps; p++) {
                    #pragma unroll
                    for (int j = 0; j < ITEM_COLUMNS; j++) {
                        #pragma unroll
                        for (int i = 0; i < ITEM_ROWS; i++) {
                            sum[j][i] = add_product(sum[j][i], left[p][my_row + i], right[p][my_column + j]);
                        }
                    }
                }
            }
            #pragma unroll
            for (int j = 0; j < ITEM_COLUMNS; j++) {
                #pragma unroll
                for (int i = 0; i < ITEM_ROWS; i++) {
                    if (active && my_row + i < m && my_column + j < n) {
                        int column = rows[share.z + my_column + j] - tile.first_column;
                        global real *at = LINE(pool, tile.line) + AT(to_row[my_row + i], column, tile.width);
                        store(at, load(at) - sum[j][i]);
                    }
                }
            }
        }
    }
}
