/* The method `halves` has two ways to count a task. On an empty board it lists the top and the
 * bottom half and joins them (meet.c). On a "position", which has given queens or blocked squares,
 * it has the kernel "sweep" the rows that the prefix leaves, that is, fill them in every way
 * (halves.c). numbering.h defines tasks, prefixes and halves. These halves are groups of rows, and
 * have nothing to do with the "half boards" of the method `colours`. */
#ifndef NQ_HALVES_H
#define NQ_HALVES_H

#include "count/halves/numbering.h"
#include "count/method.h"
#include "kernel/kernel.h"

_Static_assert((int)HALVES_MAX_N <= (int)MAX_SMALL_N, "a row must fit one word");
_Static_assert((int)MAX_ROWS_LEFT <= (int)SWEEP_MAX_ROWS,
               "one sweep must cover what a prefix leaves");

typedef struct {
    halves_numbering numbering;
    small_board board;
    /* An "opening" is the first two queens of a prefix, or all of a shorter prefix. Entry i
     * estimates the share of the time that the openings before number i take. */
    float time_before[HALVES_MAX_N * (HALVES_MAX_N - 1) + 1];
} halves_plan;

/* A prefix is the queens that a task's number places. */
typedef struct {
    bool live;    /* The queens may lead to a board. If they cannot, only `end` is valid. */
    uint64_t end; /* This is the first later task that does not share these queens. */
    attacks taken;
    uint8_t columns[MAX_SMALL_N]; /* These are in the order of the numbering's rows. */
} prefix;

/* Returns the task's prefix. It stops at the first queen that leads to a dead end, so that `end`
 * skips every task that shares the dead end. */
prefix nqi_prefix_of(const halves_plan *plan, uint64_t task);

/* Returns the tally of the task `number` of an empty board, multiplied by the task's weight under
 * symmetry. `middle` is that task's prefix. */
nq_wide_tally nqi_meet_in_the_middle(const halves_plan *plan, const prefix *middle, uint64_t number,
                                     nq_workspace *workspace);

/* Fills in plan->time_before, from the rest of the plan. */
void nqi_estimate_openings(halves_plan *plan);
/* This is the method's `progress`: see count/method.h. */
double nqi_halves_progress(const void *memory, uint64_t task);

#endif
