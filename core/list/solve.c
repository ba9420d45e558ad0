/* Implements nq_solve, the simplest way to list boards. It runs the loop that a caller of
 * nq_list_step would otherwise write: find a page of boards, hand them over, and ask whether to go
 * on. */
#include <stdlib.h>

#include "board/bits.h"
#include "nqueens.h"

enum {
    PAGE_BOARDS = 256,
    /* With steps of this size, should_stop is asked about ten times a millisecond. */
    STEP_WORK = 100000,
};

typedef struct {
    const nq_solve_callbacks *callbacks;
    unsigned n;
    nq_list *list;
    nq_workspace *workspace;
    uint16_t *columns; /* This has room for PAGE_BOARDS boards. */
} solver;

static bool should_stop(const solver *s)
{
    return s->callbacks->should_stop && s->callbacks->should_stop(s->callbacks->context);
}

/* Hands up to `cap` boards to the callback, and returns whether those were all the boards. With
 * `looks_past_cap`, it steps on once the cap is reached. The page then has no room, so those steps
 * only find out whether another board follows. */
static bool give_boards(const solver *s, uint64_t cap, bool looks_past_cap)
{
    for (uint64_t given = 0; (given < cap || looks_past_cap) && !should_stop(s);) {
        nq_page page = {s->columns, .capacity = smaller(cap - given, PAGE_BOARDS)};
        const nq_status status = nq_list_step(s->list, s->workspace, STEP_WORK, &page);
        for (size_t i = 0; i < page.count; i++)
            if (!s->callbacks->on_board(s->callbacks->context, &page.columns[i * s->n], s->n))
                return false;
        given += page.count;
        if (status == NQ_DONE)
            return true;
        if (status == NQ_FULL && given == cap)
            return false;
    }
    return false;
}

nq_error nq_solve(const nq_problem *problem, uint64_t cap, const nq_solve_callbacks *callbacks,
                  bool *is_complete)
{
    if (is_complete)
        *is_complete = false;
    if (!callbacks || !callbacks->on_board)
        return NQ_BAD_ARGUMENT;

    solver s = {.callbacks = callbacks};
    const nq_list_options options = {.size = sizeof options};
    const nq_error error = nq_list_start(problem, &options, &s.list);
    if (error)
        return error;
    s.n = problem->n;
    s.workspace = nq_workspace_new(nq_kernel_named("auto"));
    s.columns = calloc(PAGE_BOARDS, s.n * sizeof *s.columns);

    const bool has_memory = s.workspace && s.columns;
    const bool gave_all = has_memory && give_boards(&s, cap, is_complete != NULL);
    if (is_complete)
        *is_complete = gave_all;

    free(s.columns);
    nq_workspace_free(s.workspace);
    nq_list_free(s.list);
    return has_memory ? NQ_OK : NQ_NO_MEMORY;
}
