/* Simulates threads by nesting steps inside the unlock hook. */
#include "support/company.h"

#include <stdlib.h>

#include "support/oracle.h"

typedef struct {
    nq_status (*step)(void *job, nq_workspace *workspace);
    void *job;
    unsigned thread;
} turn;

size_t steps_that_left;

static nq_status take_turn(turn t);

static void let_others_in(void *context)
{
    static uint64_t seed;
    turn next = *(turn *)context;
    steps_that_left++;
    next.thread++;
    const uint32_t steps = next.thread < COMPANY ? draw(&seed, 4) : 0;
    for (uint32_t i = 0; i < steps; i++)
        if (take_turn(next) != NQ_PAUSED)
            abort();
}

static nq_status take_turn(turn t)
{
    static nq_workspace *workspaces[COMPANY];
    nq_workspace **own = &workspaces[t.thread];
    if (!*own)
        *own = nq_workspace_new(nq_kernel_at(0));
    nq_workspace_set_hooks(*own, &(nq_hooks){sizeof(nq_hooks), &t, .unlock = let_others_in});
    return t.step(t.job, *own);
}

nq_status step_in_company(nq_status (*step)(void *job, nq_workspace *workspace), void *job)
{
    return take_turn((turn){step, job, 0});
}
