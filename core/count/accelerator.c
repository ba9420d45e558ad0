/* This file keeps track of who holds an accelerator, and answers the public questions about one. */
#include "count/accelerator.h"

static void let_go(accelerator *a)
{
    if (atomic_fetch_sub(&a->holders, 1) == 1)
        a->destroy(a);
}

void nqi_accelerator_attach(accelerator *a, nq_workspace *workspace)
{
    a->holders = 1;
    workspace->accelerator = a;
    workspace->free_accelerator = let_go;
}

bool nqi_contributors_add(contributors *list, accelerator *a)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->members[i] == a)
            return true;
    if (list->count == NQ_MAX_DEVICES)
        return false;
    a->holders++;
    list->members[list->count++] = a;
    return true;
}

bool nqi_contributors_have_miscounted(const contributors *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->members[i]->has_miscounted)
            return true;
    return false;
}

void nqi_contributors_clear(contributors *list)
{
    for (size_t i = 0; i < list->count; i++)
        let_go(list->members[i]);
    list->count = 0;
}

bool nq_devices_would_count(const nq_problem *problem, nq_count_method method)
{
    return problem && is_empty(problem) && problem->n > 1 && method == NQ_COUNT_COLOURS;
}

const char *nq_workspace_device(const nq_workspace *workspace)
{
    return workspace && workspace->accelerator ? workspace->accelerator->device.name : NULL;
}

const char *nq_workspace_fault(const nq_workspace *workspace)
{
    bool has_failed = nq_workspace_device(workspace) && *workspace->accelerator->fault;
    return has_failed ? workspace->accelerator->fault : NULL;
}

bool nq_workspace_has_miscounted(const nq_workspace *workspace)
{
    return nq_workspace_device(workspace) && workspace->accelerator->has_miscounted;
}

uint64_t nq_workspace_pace(const nq_workspace *workspace)
{
    return nq_workspace_device(workspace) ? workspace->accelerator->pace : 1;
}
