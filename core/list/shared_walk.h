/* Lets several threads count the boards of one ordered walk. ordered.h defines walks and subtrees.
 * The "job" is the list or heat map that the threads share.
 *
 * How it works: the caller's own walk marks what is finished, and is what a cursor records. A copy
 * of that walk, the "splitter", runs ahead and cuts the rest of the tree into subtrees. A thread
 * takes the splitter's next subtree and the next slot of a ring. It then releases the job's lock,
 * counts the subtree's boards, and takes the lock again to mark the slot as counted.
 *
 * Subtrees finish in any order, but the caller reads them in the order of the ring, and moves its
 * walk past each. Say that subtrees 1, 2 and 3 are out, and 2 finishes first. Nothing can be read
 * until 1 finishes, and then both 1 and 2 can. So a cursor that is taken at any moment neither
 * loses a subtree nor counts one twice.
 *
 * Every function here is called with the job's lock held. */
#ifndef NQ_SHARED_WALK_H
#define NQ_SHARED_WALK_H

#include "list/ordered.h"

typedef struct {
    subtree tree;
    uint16_t path[MAX_SMALL_N]; /* A walk has this path and depth once it is past the subtree. */
    unsigned depth;
    bool is_counted;
    uint64_t boards;
    /* Unless this is NULL, it says for each square how many of the boards have a queen there. A
     * subtree takes only milliseconds, so it is far from having 2^32 boards. */
    uint32_t *squares;
} subtree_slot;

typedef struct {
    ordered_walk splitter;
    bool has_ended;     /* The splitter has handed out its last subtree. */
    size_t capacity;    /* The ring has this many slots. */
    size_t first, used; /* The slots in use start at `first`, and wrap round. */
    size_t in_progress; /* This many subtrees are being counted. */
    subtree_slot slots[];
} shared_walk;

/* In these two functions, `squares` is n * n to count the boards on each square too, and otherwise
 * 0. */
size_t nqi_shared_walk_bytes(size_t threads, size_t squares);
/* Returns NULL if memory is short. The caller frees the result. */
shared_walk *nqi_shared_walk_new(size_t threads, size_t squares);

/* Empties the ring, and starts the splitter where `from` is. No subtree may be in progress. */
void nqi_shared_walk_begin(shared_walk *shared, const ordered_walk *from);

/* Counts one more subtree, if a slot is free and the splitter finds a subtree within `work`. Other
 * threads may step the job meanwhile. */
void nqi_shared_walk_work(shared_walk *shared, nq_workspace *workspace, uint64_t work);

/* Returns the earliest slot if its subtree has been counted, and otherwise NULL. */
const subtree_slot *nqi_shared_walk_peek(const shared_walk *shared);
/* Frees the slot that peek returned, and moves the walk past its subtree. */
void nqi_shared_walk_pass(shared_walk *shared, ordered_walk *walk);

/* If the ring is empty, this moves the walk up to the splitter, which may have passed dead ends
 * since its last subtree. Returns whether the walk has come to its end. */
bool nqi_shared_walk_catch_up(const shared_walk *shared, ordered_walk *walk);

#endif
