/* FROZEN: numbering.h explains the tasks of the method `search`. */
#include "count/search/numbering.h"

#include <assert.h>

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

void nqi_give_task(const grid *g, uint64_t tasks, uint64_t task, grid *to)
{
    for (unsigned row = 0; row < g->n && tasks > 1; row++) {
        unsigned choices = choices_in(g, row), digit = 0;
        assert(choices); /* `tasks` is a multiple of `choices`, and is not 0. */
        FOR_EACH_FREE (col, g, row) {
            if (digit == task % choices)
                nqi_grid_give(to, (nq_square){(uint16_t)row, (uint16_t)col});
            digit++;
        }
        task /= choices;
        tasks /= choices;
    }
}
