/* A "kernel" is the set of hot loops, compiled for one instruction set. There are five loops:
 *
 *   sweep       fills some rows with queens in every possible way
 *   join        counts the pairs of a top and a bottom half of a board that fit together
 *   sift        filters and extends the placements on a quarter of the board
 *   match       counts the pairs of placements on two quarters that fit together
 *   propagate   places a queen, and then every queen that is forced
 *
 * Each loop has its types and terms in NAME.h, and its code and explanation in NAME_loop.h. So
 * sweep.h defines a sweep's plan and keys, sift.h defines quarters and placements, and propagate.h
 * defines lines and blocks. The same code is compiled for every instruction set: see loops.h. */
#ifndef NQ_KERNEL_H
#define NQ_KERNEL_H

#include "kernel/propagate.h"
#include "kernel/workspace.h"

struct nq_kernel {
    const char *name;
    /* Sweeps the plan's rows, and returns the number of ways to fill them. */
    uint64_t (*count)(nq_workspace *workspace, const sweep_plan *plan);
    /* Sweeps the plan's rows, and writes a key for each way to fill them to workspace->keys, in no
     * particular order. The sweep gives up once it has placed more than `max_placements` queens. */
    sweep_result (*list)(nq_workspace *workspace, const sweep_plan *plan, uint64_t max_placements);
    /* Sweeps the plan's rows. For each way to fill them, it stores the queens' diagonals in `half`.
     * Returns false if `half` has too little room. */
    bool (*half)(nq_workspace *workspace, const sweep_plan *plan, half_list *half);
    /* Returns how many pairs of a top half, from workspace->halves[0], and a bottom half, from
     * workspace->halves[1], share no diagonal. It may overwrite both lists. */
    uint64_t (*join)(nq_workspace *workspace, unsigned n);
    /* Fills the arrays of `to` with the placements that pass the test. If test.wants_common is set,
     * `to` must have one row fewer than `from`, and the copies lose their last row. */
    void (*sift)(const placements *from, filter test, placements *to);
    /* Adds a queen in `row` to the placements of the rows before it, in every way that takes
     * exactly the set `columns`. Writes the new keys to `to`, and returns the end of those keys. */
    uint32_t *(*extend)(const next_row *row, uint32_t columns, uint32_t *to);
    /* Counts the pairs of a placement from each of the plan's lists that share no diagonal. Each
     * pair adds 1 to the matrix's entry for its two sets of columns. */
    void (*match)(nq_workspace *workspace, const match_plan *plan);
    /* Returns the sum of a[i] * b[i]. */
    nq_wide (*dot)(const uint32_t *a, const uint32_t *b, size_t entries);
    /* Places a queen on `square`, and then every queen that is forced. It writes the new state to
     * `to`, which may be the same as `from`. */
    propagation (*propagate)(const line_tables *t, const line_state *from, line_state *to,
                             unsigned square);
    /* Sets lines[b] to the set of the lines in block b that have exactly `count` squares left. */
    void (*lines_with)(const line_tables *t, const line_state *state, unsigned count,
                       uint32_t *lines);
    unsigned match_bits; /* The match tests this many placements with one vector. */
};

extern const nq_kernel nqi_scalar, nqi_avx2, nqi_avx512, nqi_avx512vbmi2;

#endif
