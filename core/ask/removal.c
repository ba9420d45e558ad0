/* Finds queens to remove, so that a position can be completed.
 *
 * How it works: a set of queens "fits" if some board has them all. If the whole set fits, nothing
 * is removed. Otherwise the best answer is a single queen, so the set is tried without each queen
 * in turn, with a limit on the work of each search.
 *
 * Failing that, all queens come off, and are put back in order, a "batch" of several at a time. If
 * a batch fits with the queens that are kept already, it is kept too, and the next batch is twice
 * as large. A batch that does not fit is halved. If a batch of one queen does not fit, that queen
 * is removed.
 *
 * The answer is minimal. A queen is removed only if it does not fit with the queens kept up to
 * then, so it cannot fit with all the queens that are kept in the end. */
#include <stdlib.h>
#include <string.h>

#include "complete/search.h"
#include "kernel/kernel.h"

enum {
    MAX_QUEENS_WITHOUT_ONE = 100,   /* With more queens than this, TRY_WITHOUT_ONE is left out. */
    MAX_WORK_WITHOUT_ONE = 1000000, /* A search of TRY_WITHOUT_ONE gives up after this much work. */
    WORK_PER_SLICE = MAX_WORK_WITHOUT_ONE / 10, /* A search runs for this long at a time. */
    WORK_PER_ROW = 4, /* Adding a queen to a grid costs this much for each row. */
};

/* The stages come in this order. Each of the first four says which queens a search tries to fit. */
typedef enum {
    TRY_ALL,
    TRY_WITHOUT_ONE, /* The queen `next` is left out. `next` counts down from the last queen. */
    TRY_NONE,        /* This asks whether the blocked squares alone leave a board. */
    TRY_BATCHES,     /* The kept queens are tried with `batch` more, from `next` on. */
    ANSWERED,
    UNANSWERABLE /* The blocked squares leave no board, whichever queens are removed. */
} stage;

struct nq_removal {
    stage stage;
    grid *kept; /* This has the blocked squares, and the queens that are known to stay. */
    grid *node; /* This is the position being searched. */
    position_search *search;
    bool searching;
    uint64_t spent;           /* The current search has done this much work. */
    uint16_t board[NQ_MAX_N]; /* This board has all the kept queens. */
    /* There are `count` queens. `next` is an index into them, and `batch` is the batch's size. */
    size_t count, next, batch;
    size_t removed; /* This many queens are removed. They overwrite the front of `queens`. */
    nq_square queens[];
};

size_t nq_removal_memory(const nq_problem *problem)
{
    if (!problem)
        return 0;
    return sizeof(nq_removal) + problem->queen_count * sizeof(nq_square) +
           2 * grid_bytes(problem->n) + nqi_search_bytes(problem->n, problem->n);
}

/* Makes a grid in which these squares are blocked, and all others are free. */
static nq_error grid_blocking(unsigned n, const nq_square *squares, size_t count, grid **result)
{
    return nqi_grid_new(&(nq_problem){n, .blocked = squares, .blocked_count = count}, NQ_MAX_N,
                        result);
}

static nq_error start(nq_removal *r, const nq_problem *problem)
{
    const unsigned n = problem->n;
    nq_error error = grid_blocking(n, problem->blocked, problem->blocked_count, &r->kept);
    /* Blocking the queens' squares in a grid, and reading them back, sorts the queens and drops
     * repeats. */
    if (!error)
        error = grid_blocking(n, problem->queens, problem->queen_count, &r->node);
    if (error)
        return error;
    for (unsigned row = 0; row < n; row++)
        for (unsigned col = 0; col < n; col++)
            if (!grid_is_free(r->node, row, col))
                r->queens[r->count++] = (nq_square){(uint16_t)row, (uint16_t)col};
    r->search = malloc(nqi_search_bytes(n, n));
    return r->search ? NQ_OK : NQ_NO_MEMORY;
}

nq_error nq_removal_new(const nq_problem *problem, nq_removal **removal)
{
    if (!problem || problem->queen_count > UINT32_MAX || !removal)
        return NQ_BAD_ARGUMENT;
    nq_removal *r = calloc(1, sizeof *r + problem->queen_count * sizeof *r->queens);
    nq_error error = r ? start(r, problem) : NQ_NO_MEMORY;
    if (error)
        nq_removal_free(r);
    else
        *removal = r;
    return error;
}

/* Adds the queens from index `first` up to `end` to the grid, and stops at a clash. */
static void give_queens(const nq_removal *r, grid *g, size_t first, size_t end, effort *e)
{
    for (size_t i = first; i < end && !g->clash; i++) {
        nqi_grid_give(g, r->queens[i]);
        e->spent += (uint64_t)WORK_PER_ROW * g->n;
    }
}

static void remove_next(nq_removal *r)
{
    r->queens[r->removed++] = r->queens[r->next++];
}

/* Moves `next` past the queens that need no search. A queen that is blocked, or attacked by a kept
 * queen, is removed. A queen that is part of the latest board is kept, which is also how a batch
 * that fitted comes to be kept. */
static void decide_without_search(nq_removal *r, effort *e)
{
    while (r->next < r->count) {
        nq_square queen = r->queens[r->next];
        if (!grid_is_free(r->kept, queen.row, queen.col)) {
            remove_next(r);
        } else if (r->board[queen.row] == queen.col) {
            give_queens(r, r->kept, r->next, r->next + 1, e);
            r->next++;
        } else {
            break;
        }
    }
    r->batch = smaller(r->batch, r->count - r->next);
    r->stage = r->batch ? TRY_BATCHES : ANSWERED;
}

/* Begins the search that the current stage calls for. */
static void begin_search(nq_removal *r, effort *e)
{
    e->spent += nqi_grid_copy(r->node, r->kept);
    if (r->stage == TRY_WITHOUT_ONE) {
        give_queens(r, r->node, 0, r->next, e);
        give_queens(r, r->node, r->next + 1, r->count, e);
    } else if (r->stage != TRY_NONE) {
        give_queens(r, r->node, r->next, r->stage == TRY_ALL ? r->count : r->next + r->batch, e);
    }
    nqi_search_begin(r->search, r->node, AIM_FIRST, 0);
    r->spent = 0;
}

/* Moves on after a search that found `board`. */
static void after_fit(nq_removal *r, const uint16_t *board, effort *e)
{
    if (r->stage == TRY_WITHOUT_ONE)
        remove_next(r);
    if (r->stage == TRY_ALL || r->stage == TRY_WITHOUT_ONE) {
        r->stage = ANSWERED;
        return;
    }
    memcpy(r->board, board, r->kept->n * sizeof *board);
    r->batch = r->stage == TRY_NONE ? r->count / 2 + 1 : 2 * r->batch;
    decide_without_search(r, e);
}

/* Moves on after a search that found no board, or that gave up. */
static void after_no_fit(nq_removal *r, effort *e)
{
    if (r->stage == TRY_NONE || !r->count) {
        r->stage = UNANSWERABLE;
    } else if (r->stage == TRY_BATCHES) {
        if (r->batch == 1)
            remove_next(r);
        r->batch = (r->batch + 1) / 2;
        decide_without_search(r, e);
    } else if (r->stage == TRY_ALL && r->count <= MAX_QUEENS_WITHOUT_ONE) {
        r->stage = TRY_WITHOUT_ONE;
        r->next = r->count - 1;
    } else if (r->next > 0) { /* TRY_WITHOUT_ONE has more queens to try. */
        r->next--;
    } else {
        r->stage = TRY_NONE;
    }
}

nq_status nq_removal_step(nq_removal *r, nq_workspace *workspace, uint64_t work)
{
    if (!r || !workspace)
        return NQ_MISUSED;
    for (effort e = {larger(work, 1), 0}; r->stage < ANSWERED && has_effort(&e);) {
        if (!r->searching)
            begin_search(r, &e);
        /* Slices have a fixed size, so that the answer does not depend on the caller's steps. */
        effort slice = {WORK_PER_SLICE, 0};
        nq_status status = nqi_search_next(r->search, workspace->kernel, &slice);
        e.spent += slice.spent;
        r->spent += slice.spent;
        const bool gives_up = r->stage == TRY_WITHOUT_ONE && r->spent >= MAX_WORK_WITHOUT_ONE;
        r->searching = status == NQ_PAUSED && !gives_up;
        if (status == NQ_FULL)
            after_fit(r, nqi_search_take(r->search, workspace->kernel, &e), &e);
        else if (!r->searching)
            after_no_fit(r, &e);
    }
    return r->stage < ANSWERED ? NQ_PAUSED : NQ_DONE;
}

const nq_square *nq_removal_queens(const nq_removal *r, size_t *count)
{
    if (!r || !count || r->stage != ANSWERED)
        return NULL;
    *count = r->removed;
    return r->queens;
}

void nq_removal_free(nq_removal *r)
{
    if (!r)
        return;
    free(r->search);
    free(r->node);
    free(r->kept);
    free(r);
}
