/* A "grid" is a problem in the form that the searches start from: each row's set of free squares. A
 * square is "free" if it is not blocked and no given queen attacks it. A row is "open" if it has no
 * given queen. In any other row, the given queen's square is the only free one.
 *
 * A problem with no given queens and no blocked squares is "empty", and any other is a "position".
 *
 * Stored cursors depend on the grid's fingerprint and on exactly which squares are free, so
 * cleverer ways to rule out squares belong in complete/prune.h. */
#ifndef NQ_GRID_H
#define NQ_GRID_H

#include "board/bits.h"
#include "nqueens.h"

enum { ROWS, COLUMNS }; /* These are the two "axes". If `axis` is one, !axis is the other. */
/* OPEN_ROW stands for no column. ROW_WORDS words hold a row of the largest grid. */
enum { OPEN_ROW = UINT16_MAX, ROW_WORDS = (NQ_MAX_N + 63) / 64 };

typedef struct {
    unsigned n;
    unsigned words;           /* Each row of `free` takes this many 64-bit words. */
    unsigned open_rows;       /* This many rows have no given queen. */
    bool empty;               /* No queens or blocked squares were given. */
    bool clash;               /* A given queen is blocked, or attacked by another. */
    uint64_t fingerprint;     /* This hash of the problem ties cursors to it. */
    uint16_t given[NQ_MAX_N]; /* Each row has its given queen's column here, or OPEN_ROW. */
    uint64_t free[];          /* Each free square has its bit set, row after row. */
} grid;

/* Checks the problem, whose n may be up to max_n, and makes its grid. The caller frees *result. */
nq_error nqi_grid_new(const nq_problem *problem, unsigned max_n, grid **result);
/* Fills in a grid of grid_bytes(problem->n) bytes. The problem must be valid. */
void nqi_grid_set(grid *g, const nq_problem *problem);
/* Copies a grid. Returns the work (see effort.h) of copying it and of starting a search on it. */
uint64_t nqi_grid_copy(grid *to, const grid *from);
/* Adds a given queen, or sets g->clash if its square is not free. The fingerprint does not
 * change. */
void nqi_grid_give(grid *g, nq_square queen);

static inline bool is_empty(const nq_problem *problem)
{
    return !problem->queen_count && !problem->blocked_count;
}

static inline size_t grid_bytes(unsigned n)
{
    return sizeof(grid) + (size_t)n * ((n + 63) / 64) * sizeof(uint64_t);
}

/* Returns a column's bit within word col / 64 of its row. */
static inline uint64_t word_bit(unsigned col)
{
    return UINT64_C(1) << col % 64;
}

static inline const uint64_t *grid_row(const grid *g, unsigned row)
{
    return &g->free[(size_t)row * g->words];
}

static inline bool grid_is_free(const grid *g, unsigned row, unsigned col)
{
    return g->free[row * g->words + col / 64] >> col % 64 & 1;
}

/* Returns the row's first free column from `col` on, or n if there is none. */
static inline unsigned next_free(const grid *g, unsigned row, unsigned col)
{
    for (; col < g->n; col = (col / 64 + 1) * 64) {
        uint64_t rest = grid_row(g, row)[col / 64] >> col % 64;
        if (rest)
            return col + lowest_index(rest);
    }
    return g->n;
}

/* Runs its body with `col` at each free column of the row, from left to right. */
#define FOR_EACH_FREE(col, g, row)                                                                 \
    for (unsigned(col) = next_free(g, row, 0); (col) < (g)->n; (col) = next_free(g, row, (col) + 1))

#endif
