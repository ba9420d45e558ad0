/* The "ordered walk" gives a problem's boards in ascending order, for sizes up to NQ_MAX_ORDERED_N.
 * ordered.c explains how it works. board/grid.h defines grids, and board/small.h defines the
 * `attacks` of the queens so far. */
#ifndef NQ_ORDERED_H
#define NQ_ORDERED_H

#include "board/cursor.h"
#include "board/small.h"
#include "complete/search.h"

/* A prover is the memory in which the walk checks whether its queens so far lead to any board. */
typedef struct {
    const grid *root; /* This is the problem. */
    grid *node;       /* This is the problem with the walk's queens added. */
    position_search *search;
} prover;

#define NOT_ALL_ON_PAGE SIZE_MAX

typedef struct {
    small_board board;
    bool unique; /* Only the first board of each symmetry class is given. */
    bool empty;  /* The problem has no queens and no blocked squares. */
    const prover *prover;
    /* A board is written as its queens' columns, row by row. The boards that start with the first
     * `depth` columns of the path have been given or skipped, and so have all earlier boards. A
     * depth of 0 means that the walk has not begun. */
    uint16_t path[MAX_SMALL_N];
    unsigned depth;
    /* The last three members let the walk mirror the first half of an empty problem's list, and
     * not search the second half.
     *
     * While the caller's page holds every board since the start, this is their number. After that
     * it is NOT_ALL_ON_PAGE. */
    size_t boards_on_page;
    /* While every board since the start has been skipped, knows_skipped is true, and `skipped` says
     * how many of those boards start with each column. */
    bool knows_skipped;
    uint64_t skipped[MAX_SMALL_N];
} ordered_walk;

/* A subtree is the set of boards that have `columns` in the rows above `row`. `taken` is what those
 * queens attack. */
typedef struct {
    attacks taken;
    unsigned row;
    uint16_t columns[MAX_SMALL_N];
} subtree;

/* Puts the walk at its start. It borrows the prover. */
void nqi_ordered_init(ordered_walk *walk, const grid *g, bool unique, const prover *p);
/* Skips up to *skip boards, and takes them off *skip. Then appends boards to the page. Returns what
 * nq_list_step does. */
nq_status nqi_ordered_step(ordered_walk *walk, nq_workspace *workspace, uint64_t work,
                           uint64_t *skip, nq_page *page);

/* Finds the next subtree that is small enough to count without a pause, and moves past it without
 * giving its boards. Returns NQ_FULL if it has set *found, and otherwise NQ_PAUSED or NQ_DONE. */
nq_status nqi_ordered_next_subtree(ordered_walk *walk, nq_workspace *workspace, uint64_t work,
                                   subtree *found);

/* Returns the number of a subtree's boards. Unless `squares` is NULL, it also adds 1 to
 * squares[row * n + col] for each queen of each board. It works on its own copy of the walk, and
 * never uses the prover, so threads may call it at once. */
uint64_t nqi_ordered_count(ordered_walk walk, nq_workspace *workspace, const subtree *tree,
                           uint32_t *squares);

/* Moves the walk past the boards that start with these columns, and past all earlier boards. */
void nqi_ordered_seek(ordered_walk *walk, const uint16_t *columns, unsigned depth);

/* Estimates the share of the walk that is done, as if all free squares of a row led to equal
 * subtrees. */
double nqi_ordered_progress(const ordered_walk *walk);

/* Appends the walk's path to a cursor. */
void nqi_ordered_save(const ordered_walk *walk, cursor_fields *fields);
/* Reads that path back. Returns false if it is invalid. */
bool nqi_ordered_load(ordered_walk *walk, cursor_fields *fields);

#endif
