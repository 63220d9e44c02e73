// What the kernels know of a factor. The host sends the tables once, and with each launch only a short list of jobs.

#define GROUP (GROUP_ROWS * GROUP_COLUMNS)
#define TILE_ROWS (GROUP_ROWS * ITEM_ROWS)
#define TILE_COLUMNS (GROUP_COLUMNS * ITEM_COLUMNS)

// A panel in the layout. The next one's entry tells where its columns and rows end.
typedef struct {
    int first_column;
    int row_start;
} Shape;

// A panel on the device. Delayed pivots change the order of its head, and the number of its columns.
typedef struct {
    int line;
    int size;
    int columns;
} Place;

// Some rows of a panel, with some of their updates. Its work-groups follow each other from the first on.
typedef struct {
    int first_group;
    int panel;
    int line;
    int from_row;
    int to_row;
    int from_update;
    int to_update;
    int start;
} Job;

enum { FROM_SUMS, FROM_ZERO, FROM_ENTRIES };

// A driver may allow only a quarter of its memory in one buffer, so the pool lies in up to four banks.
#define TABLE_PARAMETERS \
    global real *bank0, global real *bank1, global real *bank2, global real *bank3, int bank_lines, \
    global const Shape *shapes, global const int *row_lists, global const Place *places, int sides, int sign

#define TABLES {bank0, bank1, bank2, bank3, bank_lines, shapes, row_lists, places, sides, sign}

typedef struct {
    global real *bank0, *bank1, *bank2, *bank3;
    int bank_lines;
    global const Shape *shapes;
    global const int *row_lists;
    global const Place *places;
    int sides;  // 2 if U differs from L
    int sign;   // -1 if it is L's conjugate
} Tables;

// A panel's numbers: the slivers of L, `twin` numbers further on those of U, and then D.
typedef struct {
    global real *lower;
    int twin;
    int columns;
    int head;   // the first row below the diagonal block
    int below;
} Panel;

INLINE int padded(int rows) { return (rows + ROWS - 1) & -ROWS; }

INLINE int parts(int count, int size) { return (count + size - 1) / size; }

INLINE global real *line_at(Tables t, int line) {
    const int bank = line / t.bank_lines;
    return LINE(bank == 0 ? t.bank0 : bank == 1 ? t.bank1 : bank == 2 ? t.bank2 : t.bank3, line % t.bank_lines);
}

INLINE Panel panel_at(Tables t, int line, int size, int columns, int below) {
    Panel panel = {line_at(t, line), (padded(size) + padded(below)) * columns * PLANES, columns, padded(size), below};
    return panel;
}

INLINE Panel placed(Tables t, int index) {
    const Place place = t.places[index];
    return panel_at(t, place.line, place.size, place.columns, t.shapes[index + 1].row_start - t.shapes[index].row_start);
}

// Side 0 is L, and side 1 is U.
INLINE global real *block_of(Tables t, Panel panel, int side) { return panel.lower + min(side, t.sides - 1) * panel.twin; }

INLINE global real *pivots_of(Tables t, Panel panel) { return panel.lower + t.sides * panel.twin; }

// How many of the ascending values, which lie `step` apart, are below the bound.
#define COUNT_BELOW(name, space) \
    INLINE int name(space const int *values, int step, int count, int bound) { \
        int low = 0; \
        while (low < count) { \
            int middle = (low + count) / 2; \
            if (values[middle * step] < bound) low = middle + 1; else count = middle; \
        } \
        return low; \
    }
COUNT_BELOW(count_below, global)
COUNT_BELOW(count_below_local, local)

INLINE int job_of(global const Job *jobs, int count, int group) {
    return count_below(&jobs->first_group, sizeof(Job) / sizeof(int), count, group + 1) - 1;
}
