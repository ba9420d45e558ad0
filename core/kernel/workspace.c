/* This file sizes, makes and frees workspaces. */
#include "kernel/workspace.h"

#include <stdlib.h>
#include <string.h>

#include "board/options.h"

enum { WORKSPACE_BYTES = sizeof(nq_workspace) };
_Static_assert(WORKSPACE_BYTES <= 8000000, "the public header promises this");

/* Returns the size of the arena that follows the struct, or 0 if the board needs none. The lists of
 * NQ_COUNT_COLOURS grow about fourfold with every two rows. Where a list would not fit, the count
 * fixes some queens first, so these sizes affect only its speed. */
static size_t own_arena_bytes(unsigned n)
{
    /* The entries are for n = 21 and 22, for 23 and 24, and so on. */
    static const size_t mebibytes[] = {24, 96, 384, 896, 1152};
    return n <= 20 ? 0 : mebibytes[(smaller(n, NQ_MAX_WIDE_N) - 21) / 2] << 20;
}

size_t nq_workspace_memory(unsigned n)
{
    return sizeof(nq_workspace) + own_arena_bytes(n);
}

nq_workspace *nq_workspace_new_for(const nq_kernel *kernel, unsigned n)
{
    nq_workspace *workspace =
        kernel ? aligned_alloc(alignof(nq_workspace), nq_workspace_memory(n)) : NULL;
    if (workspace) {
        workspace->kernel = kernel;
        workspace->hooks = (nq_hooks){0};
        workspace->accelerator = NULL;
        size_t arena_at = own_arena_bytes(n) ? sizeof *workspace : offsetof(nq_workspace, halves);
        workspace->arena = (unsigned char *)workspace + arena_at;
        workspace->arena_bytes = nq_workspace_memory(n) - arena_at;
        /* The sweep loads whole vectors, also past a frontier's end, so the frontiers are cleared.
         * The other arrays stay untouched, and so cost no memory until a large count needs them. */
        memset(workspace->frontiers, 0, sizeof workspace->frontiers);
    }
    return workspace;
}

nq_workspace *nq_workspace_new(const nq_kernel *kernel)
{
    return nq_workspace_new_for(kernel, 0);
}

nq_error nq_workspace_set_hooks(nq_workspace *workspace, const nq_hooks *hooks)
{
    if (!workspace || (hooks && !HAS_ALL_MEMBERS(hooks)))
        return NQ_BAD_ARGUMENT;
    workspace->hooks = hooks ? *hooks : (nq_hooks){0};
    return NQ_OK;
}

void nq_workspace_free(nq_workspace *workspace)
{
    if (workspace && workspace->accelerator)
        workspace->free_accelerator(workspace->accelerator);
    free(workspace);
}
