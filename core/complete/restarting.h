/* The restarting search finds every board of a problem of any size up to NQ_MAX_N, by backtracking
 * with random restarts. It is quick where many squares are free. A "line" here is a row or a
 * column, and it is "open" while it has no queen. restarting.c explains attempts, trials and
 * committing. */
#ifndef NQ_RESTARTING_H
#define NQ_RESTARTING_H

#include "board/cursor.h"
#include "board/effort.h"
#include "board/grid.h"

/* A move places one queen. */
typedef struct {
    uint16_t axis;  /* This is ROWS if the move was chosen to fill a row, or else COLUMNS. */
    uint16_t at[2]; /* The queen's row and column had these indices in the search's `lines`. */
} move;

typedef struct {
    const grid *g;
    uint64_t seed;
    bool needs_trial;
    unsigned attempt;
    uint64_t dead_ends;    /* The attempt has taken back this many queens while not committed. */
    unsigned trial_boards; /* The attempt has found this many boards in its trial. */
    bool committed;        /* This attempt is the one that gives boards. */

    unsigned open;  /* This many rows are open, and as many columns. */
    unsigned depth; /* This many moves have been made. */
    /* Of the squares in the line that is to be filled next, the first `tried` have been searched.
     * When no line is open, this is 1 if the search has moved past that board, and otherwise 0. */
    unsigned tried;
    move moves[NQ_MAX_N];
    uint16_t columns[NQ_MAX_N]; /* After NQ_FULL, this is the board. */

    /* lines[ROWS] starts with the open rows, shuffled. The rows that moves have filled come after
     * them, with the latest first. lines[COLUMNS] does the same for the columns. */
    uint16_t lines[2][NQ_MAX_N];
    int16_t free_squares[2][NQ_MAX_N]; /* Each open row and column has its count here. */
    /* Column c is at NQ_MAX_N + c. The margins on both sides count as filled, so a diagonal that
     * leaves the board needs no check of bounds. */
    bool column_open[3 * NQ_MAX_N];
    /* These tell which diagonals have no queen from a move. The first index is row + col, and the
     * second is NQ_MAX_N + row - col. */
    bool sum_open[2 * NQ_MAX_N], difference_open[2 * NQ_MAX_N];
} restarting_search;

/* Begins a search, which keeps a pointer to the grid. The grid's queens must not clash. With
 * `needs_trial`, an attempt must find many boards before it may give any. A search with a seed
 * other than 0 cannot be saved. */
void nqi_restarting_begin(restarting_search *search, const grid *g, bool needs_trial,
                          uint64_t seed);

/* Searches on, and returns NQ_FULL if it has reached a board, NQ_DONE if no board is left, or
 * NQ_PAUSED if the effort is used up. Even with no effort left, it makes some progress. It returns
 * the same board again until nqi_restarting_pass is called. */
nq_status nqi_restarting_next(restarting_search *search, effort *e);
/* After NQ_FULL, this moves past the board. */
void nqi_restarting_pass(restarting_search *search);

/* Appends the search's fields to a cursor. If `packed`, a move takes one bit less where it can, so
 * that even the longest path leaves room in the cursor for other fields. */
void nqi_restarting_save(const restarting_search *search, bool packed, cursor_fields *fields);
/* Reads those fields into a search that has begun. Returns false if they are invalid. */
bool nqi_restarting_load(restarting_search *search, bool packed, cursor_fields *fields);

#endif
