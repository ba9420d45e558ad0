/* FROZEN: numbering.h explains the tasks of the method `search`. */
#include "count/search/numbering.h"

#include <assert.h>
#include <stdlib.h>

enum { TASKS_PER_PART = 16 };

static unsigned choices_in(const grid *g, unsigned row)
{
    unsigned choices = 0;
    FOR_EACH_FREE (col, g, row)
        choices++;
    return choices;
}

uint64_t nqi_search_tasks(const grid *g, uint32_t parts)
{
    uint64_t tasks = 1;
    uint64_t wanted = parts > 1 ? (uint64_t)TASKS_PER_PART * parts : 1;
    for (unsigned row = 0; row < g->n && tasks < wanted; row++)
        tasks *= choices_in(g, row);
    return tasks;
}

/* Removes the lowest digit, which is this row's, from the task's number and from the number of
 * tasks. Returns the square that the digit picks. */
static nq_square take_digit(const grid *g, unsigned row, uint64_t *tasks, uint64_t *task)
{
    unsigned choices = choices_in(g, row), digit = 0;
    assert(choices); /* `tasks` is a multiple of `choices`, and is not 0. */
    nq_square queen = {.row = (uint16_t)row};
    const uint64_t wanted = *task % choices;
    FOR_EACH_FREE (col, g, row) {
        if (digit == wanted)
            queen.col = (uint16_t)col;
        digit++;
    }
    *task /= choices;
    *tasks /= choices;
    return queen;
}

void nqi_give_task(const grid *g, uint64_t tasks, uint64_t task, grid *to)
{
    for (unsigned row = 0; row < g->n && tasks > 1; row++)
        nqi_grid_give(to, take_digit(g, row, &tasks, &task));
}

bool nqi_is_task_live(const grid *g, uint64_t tasks, uint64_t task)
{
    /* A row with one free square is left out, so each queen here at least halves the 64-bit
     * `tasks`, and there are at most 64 of them. */
    nq_square queens[64];
    size_t count = 0;
    for (unsigned row = 0; row < g->n && tasks > 1; row++) {
        const uint64_t tasks_before = tasks;
        const nq_square queen = take_digit(g, row, &tasks, &task);
        if (tasks == tasks_before)
            continue;
        for (const nq_square *other = queens; other < queens + count; other++)
            if (queen.col == other->col || abs(queen.col - other->col) == queen.row - other->row)
                return false;
        queens[count++] = queen;
    }
    return true;
}
