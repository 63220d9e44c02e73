// Loading, POTRF, LDL, GETRF and TRSM of a batch of panels. Pivots are taken from the diagonal as they come. A panel
// whose pivots fail the threshold is marked for the host, which finds it unchanged, since results go to another place.

typedef struct {
    int line;         // of the summed panel
    int result_line;
    int twin_lines;   // from L to U, or 0 if they are the same
    int pivots_line;
    int width;
    int head;         // the width, padded to whole slivers
    int below;        // the other rows, padded too
} Panel;

// The columns that a work-item of the TRSM holds in registers.
#define STRIP 8

// Sets entries to the values at a line; the list has a line and a row within it for each.
kernel void assemble(global real *pool, global const int2 *places, int count, int values_line) {
    int entry = get_global_id(0);
    if (entry < count) {
        global const real *value = LINE(pool, values_line) + 2 * entry;
        store(LINE(pool, places[entry].x) + places[entry].y, pair(value[0], value[1]));
    }
}

// A work-group eliminates one diagonal block, a column at a time from the left, with an item to each row.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void factor_diagonal(
        global real *pool, global const Panel *panels, global int *rejected,
        int sign, int definite, float limit, float least_pivot) {
    // Row j of U·D, and of L·D.
    local number scaled[2][WIDEST];
    local number inverse;

    const Panel panel = panels[get_group_id(0)];
    const int item = get_local_id(0);
    const int width = panel.width;
    const int sides = panel.twin_lines == 0 ? 1 : 2;
    global real *pivots = LINE(pool, panel.pivots_line);
    bool failed = false;

    for (int j = 0; j < width; j++) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        for (int at = item; at < sides * j; at += GROUP) {
            int side = at / j, p = at % j;
            global const real *twin = LINE(pool, panel.result_line + (1 - side) * panel.twin_lines);
            scaled[side][p] = times(pivot_at(pivots, p), mirrored(load(twin + AT(j, p, width)), sign));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int at = item; at < sides * panel.head; at += GROUP) {
            int side = at / panel.head, i = at % panel.head;
            global real *block = LINE(pool, panel.result_line + side * panel.twin_lines);
            number sum = ZERO;
            if (i >= j + side) {
                for (int p = 0; p < j; p++) sum = add_product(sum, load(block + AT(i, p, width)), scaled[side][p]);
                sum = load(LINE(pool, panel.line + side * panel.twin_lines) + AT(i, j, width)) - sum;
            }
            store(block + AT(i, j, width), sum);
            if (i == j && side == 0) {
                number pivot = pair(real_part(sum), sign < 0 ? 0 : imaginary_part(sum));
                real size = definite ? real_part(pivot) : fabs(real_part(pivot)) + fabs(imaginary_part(pivot));
                failed |= !(size >= fmax((real) least_pivot, TINIEST) && isfinite(size));
                inverse = reciprocal(pivot);
                for (int k = 0; k < PIVOT_REALS; k++) {
                    pivots[PIVOT_REALS * j + k] = k == 0 ? real_part(pivot) : k == 1 ? imaginary_part(pivot) : 0;
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int at = item; at < sides * panel.head; at += GROUP) {
            int side = at / panel.head, i = at % panel.head;
            global real *entry = LINE(pool, panel.result_line + side * panel.twin_lines) + AT(i, j, width);
            number multiplier = times(load(entry), inverse);
            store(entry, multiplier);
            failed |= side == 0 && !is_bounded(multiplier, limit);
        }
    }
    if (failed) rejected[get_group_id(0)] = 1;
}

// An item solves one row below a diagonal block. Each work-group has a panel's index, a side and its first row.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void solve_rows(
        global real *pool, global const Panel *panels, global int *rejected,
        global const int *groups, int sign, float limit) {
    global const int *group = groups + 3 * get_group_id(0);
    const Panel panel = panels[group[0]];
    const int side = group[1];
    const int row = panel.head + group[2] + get_local_id(0);
    const int width = panel.width;
    if (row >= panel.head + panel.below) return;

    global const real *summed = LINE(pool, panel.line + side * panel.twin_lines);
    global const real *triangle = LINE(pool, panel.result_line + (1 - side) * panel.twin_lines);
    global const real *pivots = LINE(pool, panel.pivots_line);
    global real *block = LINE(pool, panel.result_line + side * panel.twin_lines);
    bool failed = false;

    // The head is padded to whole slivers, so a strip may read rows of it past the last column.
    for (int first = 0; first < width; first += STRIP) {
        number sum[STRIP];
        for (int c = 0; c < STRIP; c++) sum[c] = ZERO;
        for (int p = 0; p < first; p++) {
            number x = times(load(block + AT(row, p, width)), pivot_at(pivots, p));
            global const real *column = triangle + AT(first, p, width);
            #pragma unroll
            for (int c = 0; c < STRIP; c++) sum[c] = add_product(sum[c], x, mirrored(load(column + c), sign));
        }
        #pragma unroll
        for (int c = 0; c < STRIP; c++) {
            if (first + c < width) {
                number x = load(summed + AT(row, first + c, width)) - sum[c];
                global const real *column = triangle + AT(first, first + c, width);
                #pragma unroll
                for (int later = c + 1; later < STRIP; later++) {
                    sum[later] = add_product(sum[later], x, mirrored(load(column + later), sign));
                }
                number multiplier = times(x, reciprocal(pivot_at(pivots, first + c)));
                store(block + AT(row, first + c, width), multiplier);
                failed |= side == 0 && !is_bounded(multiplier, limit);
            }
        }
    }
    if (failed) rejected[group[0]] = 1;
}
