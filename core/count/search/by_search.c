/* The method `search` counts a "position", which is a problem with given queens or blocked squares,
 * by visiting its boards one by one, with the search that also completes positions. It suits
 * positions with few free squares, of any size. A task can take any length of time, so it pauses,
 * and a cursor records how far it has come. */
#include <stdalign.h>

#include "complete/search.h"
#include "count/method.h"
#include "count/search/numbering.h"
#include "kernel/kernel.h"

typedef struct {
    /* `root` is the problem's grid, and `node` is that grid with the current task's queens. */
    grid *root, *node;
    position_search *search;
    uint64_t tasks;
    uint32_t parts;
    /* A task is "live" if its queens do not attack each other. Other tasks take no time, and so do
     * not count as progress. `live_tasks` is the number of live tasks in the part that is being
     * counted, and is known once `is_surveyed` is set. */
    bool is_surveyed;
    uint64_t live_tasks, live_tasks_done;
    bool begun;                                  /* The search is paused inside the current task. */
    alignas(max_align_t) unsigned char memory[]; /* This holds both grids and the search. */
} search_plan;

/* Returns a grid's size, rounded up so that whatever follows the grid is aligned. */
static size_t grid_room(unsigned n)
{
    return (grid_bytes(n) / sizeof(max_align_t) + 1) * sizeof(max_align_t);
}

static size_t plan_bytes(unsigned n)
{
    return sizeof(search_plan) + 2 * grid_room(n) + nqi_search_bytes(n, n);
}

static uint64_t prepare(void *memory, const nq_problem *problem, const grid *g, uint32_t parts)
{
    (void)problem;
    search_plan *plan = memory;
    *plan = (search_plan){(grid *)plan->memory, (grid *)&plan->memory[grid_room(g->n)],
                          (position_search *)&plan->memory[2 * grid_room(g->n)],
                          .tasks = nqi_search_tasks(g, parts), .parts = parts};
    nqi_grid_copy(plan->root, g);
    return plan->tasks;
}

/* Counts the live tasks of the part that `task` belongs to, and those among them that come before
 * `task`. */
static void survey_part(search_plan *plan, uint64_t task)
{
    for (uint64_t other = task % plan->parts; other < plan->tasks; other += plan->parts) {
        if (!nqi_is_task_live(plan->root, plan->tasks, other))
            continue;
        plan->live_tasks++;
        if (other < task)
            plan->live_tasks_done++;
    }
    plan->is_surveyed = true;
}

/* Starts the search on a task, and returns the work that this took. */
static uint64_t begin_task(search_plan *plan, uint64_t task)
{
    uint64_t work = nqi_grid_copy(plan->node, plan->root);
    nqi_give_task(plan->root, plan->tasks, task, plan->node);
    nqi_search_begin(plan->search, plan->node, AIM_ALL, /* seed */ 0);
    plan->begun = true;
    return work;
}

/* count/method.h says what this function and the next three do. */
static bool advance(void *memory, nq_workspace *workspace, uint64_t task, effort *e,
                    uint64_t *boards)
{
    search_plan *plan = memory;
    if (!plan->is_surveyed)
        survey_part(plan, task);
    if (!plan->begun)
        e->spent += begin_task(plan, task);
    nq_status status;
    do {
        status = nqi_search_next(plan->search, workspace->kernel, e);
        if (status == NQ_FULL) {
            nqi_search_pass(plan->search, workspace->kernel, e);
            ++*boards;
        }
    } while (status == NQ_FULL && has_effort(e));
    plan->begun = status != NQ_DONE;
    if (!plan->begun && nqi_is_task_live(plan->root, plan->tasks, task))
        plan->live_tasks_done++;
    return !plan->begun;
}

static double progress(const void *memory, uint64_t task)
{
    const search_plan *plan = memory;
    double done = (double)plan->live_tasks_done;
    if (plan->begun && nqi_is_task_live(plan->root, plan->tasks, task))
        done += nqi_search_progress(plan->search);
    return plan->live_tasks ? done / (double)plan->live_tasks : 0;
}

static void save(const void *memory, cursor_fields *fields)
{
    const search_plan *plan = memory;
    nqi_cursor_put(fields, plan->begun, 1);
    if (plan->begun)
        nqi_search_save(plan->search, CURSOR_SEARCH, fields);
}

static bool load(void *memory, uint64_t task, cursor_fields *fields)
{
    search_plan *plan = memory;
    survey_part(plan, task);
    const bool has_begun = nqi_cursor_get(fields, 1);
    if (!has_begun)
        return true;
    begin_task(plan, task);
    return task < plan->tasks && nqi_search_load(plan->search, CURSOR_SEARCH, fields);
}

const count_method nqi_by_search = {.kind = CURSOR_SEARCH,
                                    .max_n = NQ_MAX_N,
                                    .plan_bytes = plan_bytes,
                                    .prepare = prepare,
                                    .advance = advance,
                                    .progress = progress,
                                    .save = save,
                                    .load = load};
