// GEMM with its scatter. A work-group owns a tile of a target and walks the target's sources in order, so no sum is
// atomic. Sums stay in registers from one source to the next where both cover the whole tile.

typedef struct {
    global real *block;  // at the tile's first row
    int width;           // of the target
    int side;
    int rows;
    int column;          // the first one, within the target
    int columns;
    int first_column;    // the target's, in the matrix
    bool above;          // whether it lies wholly above the diagonal
} Tile;

typedef struct {
    int rows[TILE_ROWS];  // of the matrix

    // For some sources: the first of their rows that are the tile's rows, how many are, and the same for its columns.
    int4 shares[GROUP];

    int to_row[TILE_ROWS];
    int to_column[TILE_COLUMNS];
} Maps;

// The tiles of a job go along the rows first. None straddles the end of the head.
INLINE Tile open_tile(Tables t, local Maps *maps, Job job, int index) {
    const Shape shape = t.shapes[job.panel];
    const int width = t.shapes[job.panel + 1].first_column - shape.first_column;
    const int size = job.from_row == 0 ? width : 0, from = max(job.from_row, width);
    const Panel target = panel_at(t, job.line, size, width, job.to_row - from);
    const int across = parts(width, TILE_COLUMNS), down = index / across / t.sides - parts(size, TILE_ROWS);
    const int top = down < 0 ? index / across / t.sides * TILE_ROWS : down * TILE_ROWS;

    Tile tile;
    tile.width = width;
    tile.side = index / across % t.sides;
    tile.block = block_of(t, target, tile.side) + AT(down < 0 ? top : target.head + top, 0, width);
    tile.rows = min(TILE_ROWS, (down < 0 ? size : target.below) - top);
    tile.column = index % across * TILE_COLUMNS;
    tile.columns = min(TILE_COLUMNS, width - tile.column);
    tile.first_column = shape.first_column;
    tile.above = down < 0 && top + tile.rows <= tile.column;
    for (int i = get_local_id(0); i < tile.rows; i += GROUP) {
        maps->rows[i] = down < 0 ? shape.first_column + top + i : t.row_lists[shape.row_start + from - width + top + i];
    }
    return tile;
}

INLINE void clear_tile(Tile tile) {
    const int rows = padded(tile.rows);
    for (int at = get_local_id(0); at < rows * tile.columns; at += GROUP) {
        store(tile.block + AT(at % rows, tile.column + at / rows, tile.width), ZERO);
    }
}

// An entry from above the matrix's diagonal has its row complemented.
INLINE void assemble_tile(
        Tables t, local Maps *maps, Tile tile, global const int *starts, global const int *rows,
        global const number *values) {
    for (int entry = starts[0] + get_local_id(0); entry < starts[tile.columns]; entry += GROUP) {
        const int row = rows[entry] < 0 ? ~rows[entry] : rows[entry];
        const int i = count_below_local(maps->rows, 1, tile.rows, row);
        if (i < tile.rows && maps->rows[i] == row && tile.side == (rows[entry] < 0) * (t.sides - 1)) {
            const int j = count_below(starts, 1, tile.columns, entry + 1) - 1;
            store(tile.block + AT(i, tile.column + j, tile.width), mirrored(values[entry], rows[entry] < 0 ? t.sign : 1));
        }
    }
}

INLINE int4 share_of(Tables t, local Maps *maps, Tile tile, int source) {
    global const int *rows = t.row_lists + t.shapes[source].row_start;
    const int count = t.places[source].columns == 0 ? 0 : t.shapes[source + 1].row_start - t.shapes[source].row_start;
    const int low_row = count_below(rows, 1, count, maps->rows[0]);
    const int low_column = count_below(rows, 1, count, tile.first_column + tile.column);
    return (int4) (
        low_row, count_below(rows, 1, count, maps->rows[tile.rows - 1] + 1) - low_row,
        low_column, count_below(rows, 1, count, tile.first_column + tile.column + tile.columns) - low_column);
}

INLINE bool covers(int4 share, Tile tile) { return share.y == tile.rows && share.w == tile.columns; }

// Applies at most GROUP sources.
INLINE void apply_sources(
        local Operands *operands, local Maps *maps, Tables t, Tile tile, global const int *sources, int count) {
    const int item = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < count) maps->shares[item] = share_of(t, maps, tile, sources[item]);
    barrier(CLK_LOCAL_MEM_FENCE);

    Sums sums;
    FOR_MY_ENTRIES sums[j][i] = ZERO;
    for (int turn = 0; turn < count; turn++) {
        const int4 share = maps->shares[turn];
        const bool meets = share.y > 0 && share.w > 0;
        const Panel source = placed(t, sources[turn]);
        global const int *rows = t.row_lists + t.shapes[sources[turn]].row_start;
        // The fence also orders the last source's writes before this one's, which other items may make.
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        for (int i = item; meets && i < share.y; i += GROUP) {
            maps->to_row[i] = AT(count_below_local(maps->rows, 1, tile.rows, rows[share.x + i]), 0, tile.width);
        }
        for (int j = item; meets && j < share.w; j += GROUP) {
            maps->to_column[j] = (rows[share.z + j] - tile.first_column) * COLUMN;
        }
        // PoCL miscompiles a barrier under a condition here, so a source that misses the tile gets an empty loop.
        multiply(
            sums, operands, t, source, tile.side, source.head + share.x, share.y, source.head + share.z, share.w,
            meets ? source.columns : 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        const int4 done = maps->shares[turn];
        if (done.y > 0 && !(turn + 1 < count && covers(done, tile) && covers(maps->shares[turn + 1], tile))) {
            FOR_MY_ENTRIES {
                if (MY_ROW(i) < done.y && MY_COLUMN(j) < done.w) {
                    subtract_at(tile.block + maps->to_row[MY_ROW(i)] + maps->to_column[MY_COLUMN(j)], sums[j][i]);
                }
                sums[j][i] = ZERO;
            }
        }
    }
}

// The first jobs, of one work-group each, are heads to factor. They would leave the device nearly idle, so the updates
// of later panels run beside them.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void update(
        TABLE_PARAMETERS, global const Job *jobs, int count, global int *rejected, float limit,
        int heads, int definite, float least_pivot, global const int *sources,
        global const int *entry_starts, global const int *entry_rows, global const number *values) {
    local Operands operands;
    local Maps maps;
    const Tables t = TABLES;
    const int group = get_group_id(0);
    const int index = job_of(jobs, count, group);
    const Job job = jobs[index];
    if (index < heads) {
        factor_head(&operands, t, placed(t, job.panel), rejected + index, definite, limit, least_pivot);
        return;
    }
    const Tile tile = open_tile(t, &maps, job, group - job.first_group);
    if (job.start != FROM_SUMS) clear_tile(tile);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (job.start == FROM_ENTRIES) {
        assemble_tile(t, &maps, tile, entry_starts + tile.first_column + tile.column, entry_rows, values);
    }
    for (int first = tile.above ? job.to_update : job.from_update; first < job.to_update; first += GROUP) {
        apply_sources(&operands, &maps, t, tile, sources + first, min(GROUP, job.to_update - first));
    }
}
