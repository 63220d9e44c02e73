// The operations around the factorization, on real vectors at lines of the pool.

kernel void add_multiple(global real *pool, int length, int x, int y) {
    int i = get_global_id(0);
    if (i < length) LINE(pool, y)[i] += 2 * LINE(pool, x)[i];
}

// Each work-group leaves one partial dot product, or one partial largest magnitude of x.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void reduce(global real *pool, int length, int x, int y, int partials, int largest) {
    local real values[GROUP];
    real value = 0;
    for (int i = get_global_id(0); i < length; i += get_global_size(0)) {
        value = largest ? fmax(value, fabs(LINE(pool, x)[i])) : value + LINE(pool, x)[i] * LINE(pool, y)[i];
    }
    values[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        for (int i = 1; i < GROUP; i++) value = largest ? fmax(value, values[i]) : value + values[i];
        LINE(pool, partials)[get_group_id(0)] = value;
    }
}

kernel void permute(global real *pool, int length, int x, int y, global const int *order) {
    int i = get_global_id(0);
    if (i < length) LINE(pool, y)[i] = LINE(pool, x)[order[i]];
}

// y = A·x for compressed rows. The pattern has the starts of the rows, and then the columns.
kernel void sparse_product(global real *pool, int length, int x, int y, global const int *pattern, int values) {
    int i = get_global_id(0);
    if (i < length) {
        real sum = 0;
        for (int entry = pattern[i]; entry < pattern[i + 1]; entry++) {
            sum += LINE(pool, values)[entry] * LINE(pool, x)[pattern[length + 1 + entry]];
        }
        LINE(pool, y)[i] = sum;
    }
}
