/* The restarting search finds every board of a problem of any size up to NQ_MAX_N, by backtracking
 * with random restarts. It is quick where many squares are free. restarting.c explains its
 * lines, attempts and trials. */
#ifndef NQ_RESTARTING_H
#define NQ_RESTARTING_H

#include "board/cursor.h"
#include "board/effort.h"
#include "board/grid.h"

/* A move places one queen. */
typedef struct {
    uint16_t axis;  /* This says whether the move was chosen to fill a row or a column. */
    uint16_t at[2]; /* The queen's row and column had these indices in `lines`. */
} move;

typedef struct {
    const grid *g;
    uint64_t seed;
    bool needs_trial;
    unsigned attempt;
    uint64_t dead_ends; /* The attempt has taken back this many queens before it was committed. */
    unsigned trial_boards; /* The attempt has found this many boards in its trial. */
    bool committed;        /* This attempt is the one that gives boards. */

    unsigned open;  /* This many rows are open, and as many columns. */
    unsigned depth; /* This many moves have been made. */
    /* The next line's first `tried` squares are done. At a board, 1 means that it was passed. */
    unsigned tried;
    move moves[NQ_MAX_N];
    uint16_t columns[NQ_MAX_N]; /* After NQ_FULL, this is the board. */

    /* Each axis lists its open lines, shuffled, and then its filled lines, latest first. */
    uint16_t lines[2][NQ_MAX_N];
    int16_t free_squares[2][NQ_MAX_N]; /* Each open row and column has this many. */
    /* Column c is at NQ_MAX_N + c. The margins on both sides are closed, so a diagonal that leaves
     * the board needs no check of bounds. */
    bool column_open[3 * NQ_MAX_N];
    bool sum_open[2 * NQ_MAX_N], difference_open[2 * NQ_MAX_N];
} restarting_search;

/* Borrows the grid, whose queens must not clash. With `needs_trial`, an attempt must find many
 * boards before it may give any. A search with a seed other than 0 cannot be saved. */
void nqi_restarting_begin(restarting_search *search, const grid *g, bool needs_trial,
                          uint64_t seed);

/* Returns NQ_FULL at the next board, and stays there until the board is passed. Returns NQ_DONE if
 * no board is left. Otherwise it advances, however little effort remains, and returns NQ_PAUSED. */
nq_status nqi_restarting_next(restarting_search *search, effort *e);
/* After NQ_FULL, this moves past the board. */
void nqi_restarting_pass(restarting_search *search);

/* Appends the search's fields to a cursor. If `packed`, choices take fewer bits where they can, so
 * that even the longest path leaves room in the cursor for other fields. */
void nqi_restarting_save(const restarting_search *search, bool packed, cursor_fields *fields);
/* Reads those fields into a search that has begun. Returns false if they are invalid. */
bool nqi_restarting_load(restarting_search *search, bool packed, cursor_fields *fields);

#endif
