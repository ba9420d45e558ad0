/* Skips many boards of an ordered list, faster than the walk would alone.
 *
 * How it works: there are two ways to save time, and a skip may use both.
 *
 * Threads count whole subtrees by a shared walk (shared_walk.h), and the skip passes each subtree
 * that lies wholly before the board that is wanted. The list's own walk then goes the last part of
 * the way.
 *
 * An empty board also has a short cut. Its list, read backwards, is the mirror image of the list:
 * of `total` boards, board k is the mirror image of board total - 1 - k. So the skip first counts
 * the total, by a method that is far quicker than walking. It then sets out from the start, the
 * middle or the end of the list, whichever is nearest. A walk cannot go backwards, so it makes a
 * "detour" instead. To reach board 990 of 1000, it walks forwards to board 9, mirrors that board,
 * and goes on from there. */
#ifndef NQ_SKIPPING_H
#define NQ_SKIPPING_H

#include "list/shared_walk.h"

/* Only these sizes take the short cut. Smaller ones are quick without it. For larger sizes, the
 * smallest piece of the count is too long for a step, and a skip that would gain from the short cut
 * takes days. */
enum { MIN_SHORT_CUT_N = 15, MAX_SHORT_CUT_N = 22 };

typedef enum {
    SHARING_NOT_BEGUN,
    SHARING_UNDER_WAY,
    SHARING_OVER, /* The wanted board is in the next subtree, or the list has ended. */
} sharing_stage;

typedef struct {
    shared_walk *shared; /* This is NULL if the list is not shared between threads. */
    sharing_stage sharing;
    nq_count *total; /* This is NULL except while the total is being counted. */
    bool is_on_detour;
    /* The detour must skip this many more boards to reach the mirror image of the wanted board. */
    uint64_t to_image;
} skipper;

/* Returns whether counting the total first is likely to make this skip quicker. */
bool nqi_skip_needs_total(const ordered_walk *walk, uint64_t skip);

/* Does one step of skipping, and takes the boards that it passes off *skip. Returns false if the
 * caller should go on to step the walk itself. */
bool nqi_skip_step(skipper *s, ordered_walk *walk, uint64_t *skip, nq_workspace *workspace,
                   uint64_t work);

#endif
