/* A workspace holds one thread's memory for the kernels, and the hooks through which that thread
 * releases its lock or is told to stop. */
#ifndef NQ_WORKSPACE_H
#define NQ_WORKSPACE_H

#include "kernel/join.h"
#include "kernel/match.h"
#include "kernel/sweep.h"

typedef struct accelerator accelerator;

struct nq_workspace {
    const nq_kernel *kernel;
    nq_hooks hooks;
    accelerator *accelerator; /* This is the workspace's GPU, or NULL if it has none. */
    void (*free_accelerator)(accelerator *a);
    /* The "arena" is the memory in which NQ_COUNT_COLOURS keeps its matrices and lists. In a
     * workspace for n up to 20 the arena overlays `halves` and `join`, which that method does not
     * use. For a larger n it is allocated after this struct. */
    unsigned char *arena;
    size_t arena_bytes;
    /* The sweep has a frontier (see sweep.h) for each row. A partial board in a frontier has up to
     * six fields of at most 32 bits, which sweep_loop.h lists. */
    alignas(64) unsigned char frontiers[SWEEP_MAX_ROWS][sizeof(uint32_t) * 6 * FRONTIER_SIZE];
    /* A sweep's keys and the match's tables are never needed at the same time. */
    union {
        struct {
            uint64_t keys[MAX_KEYS], spare_keys[MAX_KEYS]; /* Sorting needs the second array. */
        };
        /* The match has a table for each pair of rows. */
        alignas(64) unsigned char pair_tables[QUARTER_DIGITS / 2 * MATCH_TABLE_SIZE * MATCH_VECTORS]
                                             [MAX_VECTOR_BYTES];
    };
    half_list halves[2]; /* These are the join's input: the top halves and the bottom halves. */
    join_scratch join;
};

/* Releases the caller's lock, if it has one, before long work that touches nothing shared. */
static inline void release_lock(const nq_workspace *workspace)
{
    if (workspace->hooks.unlock)
        workspace->hooks.unlock(workspace->hooks.context);
}

/* Takes the lock again after release_lock. */
static inline void retake_lock(const nq_workspace *workspace)
{
    if (workspace->hooks.lock)
        workspace->hooks.lock(workspace->hooks.context);
}

static inline bool is_told_to_stop(const nq_workspace *workspace)
{
    return workspace->hooks.is_stopped && workspace->hooks.is_stopped(workspace->hooks.context);
}

#endif
