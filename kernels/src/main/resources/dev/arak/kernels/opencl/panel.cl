// POTRF, LDL, GETRF and TRSM, in place. Both go through a panel's columns a tile at a time, and bring a tile up to date
// by a product. Pivots are taken from the diagonal as they come; a panel whose pivots fail is marked for the host.

// The columns that a work-item holds in registers. A head is padded to whole strips.
#define STRIP 8

// Subtracts the updates of all earlier columns from a tile of the panel.
INLINE void catch_up(local Operands *operands, Tables t, Panel panel, int side, int top, int rows, int column) {
    const int columns = min(TILE_COLUMNS, panel.columns - column);
    global real *block = block_of(t, panel, side);
    Sums sums;
    FOR_MY_ENTRIES sums[j][i] = ZERO;
    multiply(sums, operands, t, panel, side, top, rows, column, columns, column);
    FOR_MY_ENTRIES if (MY_ROW(i) < rows && MY_COLUMN(j) < columns) {
        subtract_at(block + AT(top + MY_ROW(i), column + MY_COLUMN(j), panel.columns), sums[j][i]);
    }
}

// A row's strip, less the updates of the columns between `from` and the strip.
INLINE void load_strip(number x[STRIP], Tables t, Panel panel, int side, int row, int from, int first) {
    global const real *own = block_of(t, panel, side) + AT(row, 0, panel.columns);
    global const real *facing = block_of(t, panel, 1 - side) + AT(first, 0, panel.columns);
    #pragma unroll
    for (int c = 0; c < STRIP; c++) x[c] = first + c < panel.columns ? load(own + (first + c) * COLUMN) : ZERO;
    for (int p = from; p < first; p++) {
        const number scaled = -times(load(own + p * COLUMN), pivot_at(pivots_of(t, panel), p));
        #pragma unroll
        for (int c = 0; c < STRIP; c++) x[c] = add_product(x[c], scaled, mirrored(load(facing + p * COLUMN + c), t.sign));
    }
}

// Eliminates one column of the head within its strip. Returns whether this item has seen a reason to reject it.
INLINE bool eliminate_column(Tables t, Panel panel, int column, int end, int definite, float limit, float least) {
    const int width = panel.columns, rows = width - column - 1;
    const number entry = load(panel.lower + AT(column, column, width));
    const number pivot = pair(real_part(entry), t.sign < 0 ? 0 : imaginary_part(entry));
    const number inverse = reciprocal(pivot);
    const real size = definite ? real_part(pivot) : fabs(real_part(pivot)) + fabs(imaginary_part(pivot));
    bool failed = !(size >= fmax((real) least, TINIEST) && isfinite(size));

    for (int at = get_local_id(0); at < t.sides * rows; at += GROUP) {
        const int side = at / rows, row = column + 1 + at % rows;
        global real *own = block_of(t, panel, side) + AT(row, 0, width);
        const number multiplier = times(load(own + column * COLUMN), inverse);
        for (int c = column + 1; c < min(end, row + 1); c++) {
            const number facing = load(block_of(t, panel, 1 - side) + AT(c, column, width));
            subtract_at(own + c * COLUMN, times(multiplier, mirrored(facing, t.sign)));
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int at = get_local_id(0); at < t.sides * rows; at += GROUP) {
        global real *own = block_of(t, panel, at / rows) + AT(column + 1 + at % rows, column, width);
        const number multiplier = times(load(own), inverse);
        store(own, multiplier);
        failed |= at < rows && !is_bounded(multiplier, limit);
    }
    for (int k = get_local_id(0); k < PIVOT_REALS; k += GROUP) {
        pivots_of(t, panel)[PIVOT_REALS * column + k] = k == 0 ? real_part(pivot) : k == 1 ? imaginary_part(pivot) : 0;
    }
    return failed;
}

// One work-group factors a diagonal block.
INLINE void factor_head(
        local Operands *operands, Tables t, Panel panel, global int *rejected, int definite, float limit, float least) {
    const int width = panel.columns;
    bool failed = false;
    if (get_local_id(0) == 0) *rejected = 0;
    for (int column = 0; column < width; column += TILE_COLUMNS) {
        const int tiles = column == 0 ? 0 : parts(width - column, TILE_ROWS);
        for (int tile = 0; tile < t.sides * tiles; tile++) {
            const int top = column + tile % tiles * TILE_ROWS;
            catch_up(operands, t, panel, tile / tiles, top, min(TILE_ROWS, width - top), column);
        }
        for (int first = column; first < min(width, column + TILE_COLUMNS); first += STRIP) {
            const int end = min(width, first + STRIP), rows = width - first;
            barrier(CLK_GLOBAL_MEM_FENCE);
            for (int at = get_local_id(0); at < t.sides * rows; at += GROUP) {
                global real *own = block_of(t, panel, at / rows) + AT(first + at % rows, first, width);
                number x[STRIP];
                load_strip(x, t, panel, at / rows, first + at % rows, column, first);
                #pragma unroll
                for (int c = 0; c < STRIP; c++) if (first + c < end) store(own + c * COLUMN, x[c]);
            }
            barrier(CLK_GLOBAL_MEM_FENCE);
            for (int c = first; c < end; c++) failed |= eliminate_column(t, panel, c, end, definite, limit, least);
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    if (failed) atomic_or(rejected, 1);
}

// Solves one row's strip. Returns whether its entries are within the limit.
INLINE bool solve_strip(Tables t, Panel panel, int side, int row, int from, int first, float limit) {
    global real *own = block_of(t, panel, side) + AT(row, first, panel.columns);
    global const real *facing = block_of(t, panel, 1 - side) + AT(first, first, panel.columns);
    bool bounded = true;
    number x[STRIP];
    load_strip(x, t, panel, side, row, from, first);
    #pragma unroll
    for (int c = 0; c < STRIP; c++) {
        if (first + c < panel.columns) {
            #pragma unroll
            for (int later = c + 1; later < STRIP; later++) {
                x[later] = add_product(x[later], -x[c], mirrored(load(facing + c * COLUMN + later), t.sign));
            }
            const number multiplier = times(x[c], reciprocal(pivot_at(pivots_of(t, panel), first + c)));
            store(own + c * COLUMN, multiplier);
            bounded &= is_bounded(multiplier, limit);
        }
    }
    return bounded;
}

// A work-group solves one side of a tile's worth of the rows below a head.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void solve_rows(TABLE_PARAMETERS, global const Job *jobs, int count, global int *rejected, float limit) {
    local Operands operands;
    const Tables t = TABLES;
    const int job = job_of(jobs, count, get_group_id(0));
    const Panel panel = placed(t, jobs[job].panel);
    const int group = get_group_id(0) - jobs[job].first_group;
    const int side = group % sides;
    const int top = panel.head + group / sides * TILE_ROWS;
    const int rows = min(TILE_ROWS, panel.head + panel.below - top);
    bool bounded = true;

    for (int column = 0; column < panel.columns; column += TILE_COLUMNS) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        catch_up(&operands, t, panel, side, top, rows, column);
        barrier(CLK_GLOBAL_MEM_FENCE);
        for (int row = top + get_local_id(0); row < top + rows; row += GROUP) {
            for (int first = column; first < min(panel.columns, column + TILE_COLUMNS); first += STRIP) {
                bounded &= solve_strip(t, panel, side, row, column, first, limit);
            }
        }
    }
    if (side == 0 && !bounded) atomic_or(rejected + job, 1);
}
