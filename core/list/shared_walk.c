/* Keeps the ring of subtrees that threads count. shared_walk.h explains how it works. */
#include "list/shared_walk.h"

#include <stdlib.h>
#include <string.h>

#include "kernel/kernel.h"

/* With spare slots, other threads can go on while one has a large subtree or is off its CPU. */
enum { SLOTS_PER_THREAD = 16 };

static size_t slots_for(size_t threads)
{
    return threads > 1 ? SLOTS_PER_THREAD * threads : 1;
}

size_t nqi_shared_walk_bytes(size_t threads, size_t squares)
{
    return sizeof(shared_walk) +
           slots_for(threads) * (sizeof(subtree_slot) + squares * sizeof(uint32_t));
}

shared_walk *nqi_shared_walk_new(size_t threads, size_t squares)
{
    shared_walk *shared = malloc(nqi_shared_walk_bytes(threads, squares));
    if (!shared)
        return NULL;
    *shared = (shared_walk){.capacity = slots_for(threads)};
    uint32_t *tallies = (uint32_t *)&shared->slots[shared->capacity];
    for (size_t i = 0; i < shared->capacity; i++)
        shared->slots[i].squares = squares ? &tallies[i * squares] : NULL;
    return shared;
}

void nqi_shared_walk_begin(shared_walk *shared, const ordered_walk *from)
{
    shared->splitter = *from;
    shared->splitter.knows_skipped = false; /* The splitter passes boards without counting them. */
    shared->has_ended = false;
    shared->used = 0;
}

void nqi_shared_walk_work(shared_walk *shared, nq_workspace *workspace, uint64_t work)
{
    if (shared->has_ended || shared->used == shared->capacity)
        return;
    subtree_slot *slot = &shared->slots[(shared->first + shared->used) % shared->capacity];
    nq_status status = nqi_ordered_next_subtree(&shared->splitter, workspace, work, &slot->tree);
    shared->has_ended = status == NQ_DONE;
    if (status != NQ_FULL)
        return;
    const ordered_walk copy = shared->splitter; /* Other threads will move the splitter on. */
    memcpy(slot->path, copy.path, sizeof slot->path);
    slot->depth = copy.depth;
    slot->is_counted = false;
    shared->used++;
    shared->in_progress++;

    release_lock(workspace);
    if (slot->squares)
        memset(slot->squares, 0, sizeof *slot->squares * copy.board.n * copy.board.n);
    slot->boards = nqi_ordered_count(copy, workspace, &slot->tree, slot->squares);
    retake_lock(workspace);

    slot->is_counted = true;
    shared->in_progress--;
}

const subtree_slot *nqi_shared_walk_peek(const shared_walk *shared)
{
    const subtree_slot *slot = &shared->slots[shared->first];
    return shared->used && slot->is_counted ? slot : NULL;
}

void nqi_shared_walk_pass(shared_walk *shared, ordered_walk *walk)
{
    const subtree_slot *slot = &shared->slots[shared->first];
    nqi_ordered_seek(walk, slot->path, slot->depth);
    shared->first = (shared->first + 1) % shared->capacity;
    shared->used--;
}

bool nqi_shared_walk_catch_up(const shared_walk *shared, ordered_walk *walk)
{
    if (shared->used)
        return false;
    nqi_ordered_seek(walk, shared->splitter.path, shared->splitter.depth);
    return shared->has_ended;
}
