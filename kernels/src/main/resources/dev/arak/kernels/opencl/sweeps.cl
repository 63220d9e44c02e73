// The solve for one right-hand side, with a factor that lies on the device whole and has its pivots in their order.
// A round of panels takes two launches each way: one for the heads, and one with a work-group to each GROUP rows below.
// Both leave what they owe to others in places of their own, so no sum is atomic.

#define SWEEP_PARAMETERS \
    TABLE_PARAMETERS, global const Job *jobs, int first_job, int count, int side, global number *x, global number *owed

// y = L⁻¹·(b less what is owed to it). For each unknown, the creditors are the places in `owed`.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void forward_heads(SWEEP_PARAMETERS, global const int *creditor_starts, global const int *creditors) {
    const Tables t = TABLES;
    const int index = jobs[first_job + get_group_id(0)].panel, first = shapes[index].first_column;
    const Panel panel = placed(t, index);
    for (int i = first + get_local_id(0); i < first + panel.columns; i += GROUP) {
        number sum = x[i];
        for (int k = creditor_starts[i]; k < creditor_starts[i + 1]; k++) sum -= owed[creditors[k]];
        x[i] = sum;
    }
    for (int j = 0; j < panel.columns; j++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        for (int i = j + 1 + get_local_id(0); i < panel.columns; i += GROUP) {
            x[first + i] -= times(load(block_of(t, panel, side) + AT(i, j, panel.columns)), x[first + j]);
        }
    }
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void forward_rows(SWEEP_PARAMETERS) {
    const Tables t = TABLES;
    const Job job = jobs[first_job + job_of(jobs + first_job, count, get_group_id(0))];
    const Panel panel = placed(t, job.panel);
    const int row = (get_group_id(0) - job.first_group) * GROUP + get_local_id(0);
    if (row < panel.below) {
        global const real *own = block_of(t, panel, side) + AT(panel.head + row, 0, panel.columns);
        number sum = ZERO;
        for (int j = 0; j < panel.columns; j++) sum = add_product(sum, load(own + j * COLUMN), x[shapes[job.panel].first_column + j]);
        owed[shapes[job.panel].row_start + row] = sum;
    }
}

// Each work-group leaves a sum for each column, from the job's `line` on.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void backward_rows(SWEEP_PARAMETERS) {
    const Tables t = TABLES;
    const Job job = jobs[first_job + job_of(jobs + first_job, count, get_group_id(0))];
    const Panel panel = placed(t, job.panel);
    const int part = get_group_id(0) - job.first_group;
    global const int *rows = row_lists + shapes[job.panel].row_start;
    for (int j = get_local_id(0); j < panel.columns; j += GROUP) {
        number sum = ZERO;
        for (int i = part * GROUP; i < min(panel.below, (part + 1) * GROUP); i++) {
            const number entry = load(block_of(t, panel, 1 - side) + AT(panel.head + i, j, panel.columns));
            sum = add_product(sum, mirrored(entry, sign), x[rows[i]]);
        }
        owed[job.line + part * panel.columns + j] = sum;
    }
}

// x = U⁻ᵀ·(D⁻¹·y less those sums)
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void backward_heads(SWEEP_PARAMETERS) {
    const Tables t = TABLES;
    const Job job = jobs[first_job + get_group_id(0)];
    const Panel panel = placed(t, job.panel);
    global number *own = x + shapes[job.panel].first_column;
    for (int j = get_local_id(0); j < panel.columns; j += GROUP) {
        number sum = times(own[j], reciprocal(pivot_at(pivots_of(t, panel), j)));
        for (int part = 0; part < parts(panel.below, GROUP); part++) sum -= owed[job.line + part * panel.columns + j];
        own[j] = sum;
    }
    for (int i = panel.columns - 1; i > 0; i--) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        for (int j = get_local_id(0); j < i; j += GROUP) {
            own[j] -= times(mirrored(load(block_of(t, panel, 1 - side) + AT(i, j, panel.columns)), sign), own[i]);
        }
    }
}
