/* This file runs ranges of tasks for the method `halves`. Where the prefix has several rows, many
 * task numbers stand for a prefix whose queens attack each other. Tasks that share a prefix have
 * consecutive numbers, so all tasks under such a dead prefix are skipped in one step. */
#include "count/halves/halves.h"

#include <string.h>

#include "complete/prune.h"

/* These estimate the work of decoding a prefix, and of sweeping one task of a position. */
enum { WORK_PER_PREFIX = 1000, WORK_PER_SWEEP = 50000 };

static size_t plan_bytes(unsigned n)
{
    (void)n;
    return sizeof(halves_plan);
}

static uint64_t prepare(void *memory, const nq_problem *problem, const grid *g, uint32_t parts)
{
    (void)parts;
    halves_plan *plan = memset(memory, 0, sizeof *plan);
    nqi_halves_number(&plan->numbering, problem, MAX_HALF_ROWS);
    plan->board = nqi_small_board(g);
    nqi_estimate_openings(plan);
    return plan->numbering.tasks_under[0];
}

prefix nqi_prefix_of(const halves_plan *plan, uint64_t task)
{
    const halves_numbering *numbering = &plan->numbering;
    prefix result = {.live = true, .end = numbering->tasks_under[0]};
    uint32_t unfilled = plan->board.open_rows;
    for (unsigned level = 0; level < numbering->depth && result.live; level++) {
        unsigned row = numbering->rows[level];
        unsigned col = nqi_halves_column(numbering, task, level, result.taken.columns);
        uint64_t under = numbering->tasks_under[level + 1];
        result.live = free_in_row(&plan->board, result.taken, row) & bit(col);
        result.end = task - task % under + under;
        result.taken = with_queen(result.taken, row, col);
        result.columns[level] = (uint8_t)col;
        unfilled &= ~bit(row);
        /* On a position, a quick proof that the other rows cannot be filled makes the prefix dead
         * too. With a budget of 0, the proof only looks at the rows, and places no queen. */
        unsigned budget = 0;
        if (result.live && !numbering->half_rows)
            result.live = !nqi_refute(&plan->board, result.taken, unfilled, &budget);
    }
    return result;
}

/* count/method.h says what `cut` and `run` do. This goes from prefix to prefix until the work is
 * used up. A dead prefix costs only its decoding. */
static uint64_t cut(const void *memory, task_range range, uint64_t work)
{
    const halves_plan *plan = memory;
    unsigned half = plan->numbering.half_rows;
    /* The work of an empty board's task grows about eightfold with each row of a half. */
    uint64_t work_per_task = half ? 100 + (UINT64_C(1) << 3 * half) / 2000 : WORK_PER_SWEEP;
    do {
        prefix start = nqi_prefix_of(plan, range.first);
        uint64_t end = start.end;
        work -= smaller(work, WORK_PER_PREFIX);
        if (start.live) {
            uint64_t tasks = (end - range.first + range.stride - 1) / range.stride;
            tasks = smaller(tasks, work / work_per_task + 1);
            end = smaller(end, range.first + tasks * range.stride);
            work -= smaller(work, tasks * work_per_task);
        }
        range = range_from(range, end);
    } while (work > 0 && range.first < range.end);
    return range.first;
}

/* Returns the tally of a task whose prefix is live. If a prefix leaves no row, it is itself a
 * board. */
static nq_wide_tally run_task(const halves_plan *plan, const prefix *start, uint64_t task,
                              nq_workspace *workspace)
{
    if (plan->numbering.half_rows)
        return nqi_meet_in_the_middle(plan, start, task, workspace);
    if (!plan->numbering.rows_left)
        return (nq_wide_tally){.boards.low = 1};
    sweep_plan rest = nqi_plan_rows(&plan->board, start->taken, plan->numbering.rows_left);
    return (nq_wide_tally){.boards.low = workspace->kernel->count(workspace, &rest)};
}

static bool run(const void *plan, nq_workspace *workspace, task_range range, nq_wide_tally *tally)
{
    while (range.first < range.end) {
        prefix start = nqi_prefix_of(plan, range.first);
        uint64_t end = smaller(start.end, range.end);
        for (uint64_t task = range.first; start.live && task < end; task += range.stride)
            nq_wide_tally_add(tally, run_task(plan, &start, task, workspace));
        range = range_from(range, end);
    }
    return true;
}

const count_method nqi_by_halves = {.kind = CURSOR_HALVES,
                                    .max_n = HALVES_MAX_N,
                                    .plan_bytes = plan_bytes,
                                    .prepare = prepare,
                                    .cut = cut,
                                    .run = run,
                                    .progress = nqi_halves_progress};
