/* This is the input of the match, which counts the pairs of placements on two quarters of the board
 * that share no diagonal. sift.h defines quarters, placements and runs. match_loop.h explains how
 * the match works, and defines its blocks, probes and tables. */
#ifndef NQ_MATCH_H
#define NQ_MATCH_H

#include "kernel/sift.h"

enum {
    MATCH_VECTORS = 4, /* A block has up to this many vectors of placements. */
    /* A quarter has at most this many columns, because a column is one hexadecimal digit of a key,
     * and the digit 15 means no column. */
    MATCH_COLUMNS = 15,
    /* This is the distance from one table to the next, in entries. A table is indexed by two
     * digits. The five spare entries keep the tables from competing for the same sets of the CPU's
     * cache. */
    MATCH_TABLE_SIZE = MATCH_COLUMNS * 16 + 5,
    /* A probe has at most this many rows. With more, a run's counts could overflow 16 bits. */
    MAX_PROBE_ROWS = QUARTER_DIGITS - 1,
    STRIP_WIDTH = 16,      /* match_plan says how the matrix is cut into strips. */
    MAX_VECTOR_BYTES = 64, /* No kernel has a larger vector. */
};

/* These index the two lists. Each placement of the SLICED list becomes one bit of a vector, and
 * each of the PROBES is then tested against whole vectors. */
enum { SLICED, PROBES };

typedef struct {
    placements lists[2];
    /* The pairs are counted in this matrix. It has a row for each run of the sliced list, and a
     * column for each run of the probes. It is stored in vertical strips of STRIP_WIDTH columns:
     * first all rows of its columns 0 to 15, then all rows of its columns 16 to 31, and so on. */
    uint32_t *matrix;
} match_plan;

#endif
