/* These are the public functions that ask about a workspace's accelerator. */
#include "count/accelerator.h"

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

uint64_t nq_workspace_pace(const nq_workspace *workspace)
{
    return nq_workspace_device(workspace) ? workspace->accelerator->pace : 1;
}
