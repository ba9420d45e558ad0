/* This is what count.c needs from a method of counting. A method divides a count into "tasks",
 * numbered from 0. Each task has a "tally": its boards, and its turns (see turns.h). The tallies of
 * all tasks add up to the whole count. A "plan" is the data that a method works out once for a
 * problem.
 *
 * Users store task numbers, in cursors, checkpoints and parts. So a method may change how it counts
 * a task, but never which boards a number stands for. That would take a new method. */
#ifndef NQ_METHOD_H
#define NQ_METHOD_H

#include "board/bits.h"
#include "board/cursor.h"
#include "board/effort.h"
#include "board/grid.h"

/* A range has the tasks first, first + stride, first + 2 * stride and so on, below `end`. */
typedef struct {
    uint64_t first, end, stride;
} task_range;

typedef struct {
    cursor_kind kind; /* The method's cursors are of this kind. */
    unsigned max_n;
    size_t (*plan_bytes)(unsigned n);
    /* Fills in a plan, and returns the number of tasks. `g` is the grid of the problem, and `parts`
     * is the number of parts into which the count is split. `cut` and `run` only read the plan, so
     * threads can share it. */
    uint64_t (*prepare)(void *plan, const nq_problem *problem, const grid *g, uint32_t parts);
    /* Returns where to cut the range so that the tasks before the cut take about `work` (see
     * board/effort.h). The cut always lies after the first task. */
    uint64_t (*cut)(const void *plan, task_range range, uint64_t work);
    /* Returns whether the workspace can run this plan. It is NULL if every workspace can. */
    bool (*fits)(const void *plan, const nq_workspace *workspace);
    /* Adds the range's tasks to the tally. Returns false if it was stopped or its device failed,
     * and the tally must then be thrown away. */
    bool (*run)(const void *plan, nq_workspace *workspace, task_range range, nq_wide_tally *tally);
    /* Estimates what share of the count's time has been spent when the count reaches `task`. `task`
     * is below the number of tasks. The estimate never falls as the count goes on. Callers ask
     * after every step, so it must be quick. */
    double (*progress)(const void *plan, uint64_t task);

    /* A method whose tasks can be of any length has the next three in place of `cut` and `run`. It
     * runs one task at a time, and its plan holds the state of that task while it is paused. */

    /* Works on the task, and adds the boards that it finds. Returns whether the task is done. */
    bool (*advance)(void *plan, nq_workspace *workspace, uint64_t task, effort *e,
                    uint64_t *boards);
    /* Appends the state of the current task to a cursor. */
    void (*save)(const void *plan, cursor_fields *fields);
    /* Reads what `save` wrote. Returns false if that is no state of this task. */
    bool (*load)(void *plan, uint64_t task, cursor_fields *fields);
} count_method;

extern const count_method nqi_by_halves, nqi_by_colours, nqi_by_search;

/* Returns the method that is likely to be fastest. The choice may change between releases. Within a
 * release it depends on the problem alone, so that all parts of a count agree. */
nq_count_method nqi_fastest_method(const grid *g);

/* Returns the range without the tasks before `task`, which must be at least range.first. */
static inline task_range range_from(task_range range, uint64_t task)
{
    uint64_t strides = (task - range.first + range.stride - 1) / range.stride;
    range.first = smaller(range.first + strides * range.stride, range.end);
    return range;
}

#endif
