/* This is the input of the match, which counts the pairs of placements on two quarters of the board
 * that share no diagonal. match_loop.h explains how it works. */
#ifndef NQ_MATCH_H
#define NQ_MATCH_H

#include "kernel/sift.h"

enum {
    MATCH_VECTORS = 4,  /* A block has up to this many vectors of placements. */
    MATCH_COLUMNS = 15, /* A column is a hexadecimal digit, and the digit 15 means no column. */
    /* This is the distance from one table to the next, in entries. The five spare entries keep the
     * tables from competing for the same sets of the cache. */
    MATCH_TABLE_SIZE = MATCH_COLUMNS * 16 + 5,
    /* With more rows, a run's counts could overflow 16 bits. */
    MAX_PROBE_ROWS = QUARTER_DIGITS - 1,
    STRIP_WIDTH = 16,
    MAX_VECTOR_BYTES = 64,
};

/* These index the two lists. The first is turned into bits of vectors, and the second probes
 * them. */
enum { SLICED, PROBES };

typedef struct {
    placements lists[2];
    /* The matrix has a row for each set of columns of the sliced list, and a column for each set of
     * the probes. It is stored in vertical strips of STRIP_WIDTH columns: first all rows of columns
     * 0 to 15, then all rows of columns 16 to 31, and so on. */
    uint32_t *matrix;
} match_plan;

#endif
