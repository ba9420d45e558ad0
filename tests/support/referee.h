/* The tasks of the method `colours`, as docs/referee.md states them, counted by plain backtracking.
 * It shares no code with the core. */
#ifndef REFEREE_H
#define REFEREE_H

#include "nqueens.h"

typedef struct {
    unsigned n;
    bool is_symmetric;            /* It has the tasks and weights of the empty board. */
    uint32_t free[NQ_MAX_WIDE_N]; /* Each row's squares. */
} referee;

/* The problem may have blocked squares, but no queens. */
referee referee_for(const nq_problem *problem);

uint64_t referee_tasks(const referee *r);
nq_wide_tally referee_count(const referee *r, uint64_t task);

/* The task that has the boards with just these rows' queens on dark squares. */
uint64_t referee_task_of(const referee *r, uint32_t dark_rows);

#endif
