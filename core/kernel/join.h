/* These are the input and the working memory of the join, which counts the pairs of a top and a
 * bottom half of a board that fit together. join_loop.h explains how it works. */
#ifndef NQ_JOIN_H
#define NQ_JOIN_H

#include <stdalign.h>

#include "nqueens.h"

enum {
    HALF_CAPACITY = 1 << 17,
    JOIN_PADDING = 512, /* No kernel compares more halves than this at once. */
    JOIN_BUNDLE = 8,    /* This many probes are skipped or counted together. */
    JOIN_TABLES = 6,    /* Each of the two directions of diagonals has three tables. */
    JOIN_MAX_TABLE_BITS = 9,
    JOIN_MAX_SIEVE_BITS = 11,
};

_Static_assert(NQ_MAX_ORDERED_N <= JOIN_TABLES / 2 * JOIN_MAX_TABLE_BITS,
               "the join's tables must cover every diagonal");

/* A half list holds the ways to fill the top or the bottom half of a board. Each way is stored as
 * two sets of columns, one for each direction: the columns at which its queens' diagonals cross the
 * row that the plan's last drop leads to. */
typedef struct {
    alignas(64) uint32_t diagonals[2][HALF_CAPACITY + JOIN_PADDING];
    size_t count;
} half_list;

typedef struct {
    half_list sorted[2]; /* These are the probes and the blocks, sorted by the sieve. */
    uint16_t sieve_keys[HALF_CAPACITY + JOIN_PADDING];
    uint32_t sieve_starts[1 << JOIN_MAX_SIEVE_BITS];
    /* lookups[t][i] is where probe i finds its entry of table t, in units of LOOKUP_UNIT bytes. */
    uint16_t lookups[JOIN_TABLES][HALF_CAPACITY + JOIN_PADDING];
    /* These are the diagonals that all probes of each bundle take. */
    uint64_t shared[HALF_CAPACITY / JOIN_BUNDLE];
    /* These are the first probes of the bundles that may have a partner in the current block. */
    uint32_t passed[HALF_CAPACITY / JOIN_BUNDLE];
    /* These are the current block's tables, followed by one entry that is all zeros. */
    alignas(64) unsigned char tables[(JOIN_TABLES << JOIN_MAX_TABLE_BITS) + 1][JOIN_PADDING / 8];
} join_scratch;

#endif
