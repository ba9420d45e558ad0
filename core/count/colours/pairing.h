/* A pairing counts the half boards of one colour. A half board consists of two placements that
 * share no diagonal, one on each of the colour's two quarters. colours.c defines half boards and
 * the matrix, and kernel/sift.h quarters and placements. A "pairing" has nothing to do with the
 * "pairs" of sets of rows in numbering.h. */
#ifndef NQ_PAIRING_H
#define NQ_PAIRING_H

#include "count/colours/quarter.h"

typedef struct {
    nq_workspace *workspace;
    arena memory;
    unsigned lines;       /* A quarter has about this many columns. */
    size_t set_counts[2]; /* Only this many even sets and odd sets of columns are counted. */
    uint32_t *weights;    /* This matrix is filled by the colour with fewer queens. */
    uint32_t *counts;     /* This matrix counts the half boards of the other colour. */
    /* At least this many queens are fixed in each list (see pairing.c). It is 0, except in tests,
     * which want queens fixed on small boards too. */
    unsigned least_fixed;
    bool is_stopped; /* The workspace was told to stop, so the counts are incomplete. */
} pairing;

/* Returns a matrix's size, with its number of columns rounded up to a multiple of STRIP_WIDTH. */
static inline size_t matrix_entries(size_t rows, size_t columns)
{
    return rows * ((columns + STRIP_WIDTH - 1) / STRIP_WIDTH * STRIP_WIDTH);
}

/* Sets each entry of p->weights to the number of half boards on its sets of columns. Each quarter
 * may have at most 7 rows, so that no entry overflows. */
void nqi_weights_from(pairing *p, const quarter quarters[2]);

/* Returns the sum, over all half boards on these quarters, of their entries in p->weights. */
nq_wide nqi_weigh_half_boards(pairing *p, const quarter quarters[2]);

enum { NO_SIDE = 2 };

/* Returns the list in which to fix a queen next, SLICED or PROBES (kernel/match.h), or NO_SIDE if
 * the lists should be matched as they are. Each quarter has about `lines` columns, and fixed[side]
 * queens have been fixed in each list so far. */
unsigned nqi_side_to_fix(const nq_kernel *kernel, const placements lists[2], unsigned lines,
                         const unsigned fixed[2]);

#endif
