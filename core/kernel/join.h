/* These are the input and the working memory of the join, which counts the pairs of a top and a
 * bottom half of a board that fit together. join_loop.h explains how it works, and defines the
 * probes, blocks, bundles, tables and sieve that are named here. */
#ifndef NQ_JOIN_H
#define NQ_JOIN_H

#include <stdalign.h>

#include "nqueens.h"

enum {
    HALF_CAPACITY = 1 << 17,  /* A list holds at most this many halves. */
    JOIN_MAX_BLOCK = 512,     /* No kernel's block has more halves. A list is padded to a block. */
    JOIN_BUNDLE = 8,          /* This many probes are skipped or counted together. */
    JOIN_TABLES = 6,          /* Each of the two directions of diagonals has three tables. */
    JOIN_MAX_TABLE_BITS = 9,  /* A table covers at most this many diagonals. */
    JOIN_MAX_SIEVE_BITS = 11, /* The sieve has at most this many diagonals. */
};

_Static_assert(NQ_MAX_ORDERED_N <= JOIN_TABLES / 2 * JOIN_MAX_TABLE_BITS,
               "the join's tables must cover every diagonal");

/* A half list holds the ways to fill the top or the bottom half of a board. Each way is called a
 * "half", and is stored as two sets of diagonals, one for each direction. A diagonal is named by
 * the column in which it crosses a row that is the same for both lists: the row just below the top
 * half. */
typedef struct {
    alignas(64) uint32_t diagonals[2][HALF_CAPACITY + JOIN_MAX_BLOCK];
    size_t count;
} half_list;

typedef struct {
    half_list sorted[2]; /* These are the probes and the blocks, sorted by the sieve. */
    /* The counting sort uses these two arrays. */
    uint16_t sieve_keys[HALF_CAPACITY + JOIN_MAX_BLOCK];
    uint32_t sieve_starts[1 << JOIN_MAX_SIEVE_BITS];
    /* lookups[t][i] is where probe i finds its entry of table t, in units of 8 bytes. */
    uint16_t lookups[JOIN_TABLES][HALF_CAPACITY + JOIN_MAX_BLOCK];
    /* shared[b] holds the diagonals that every probe of bundle b takes. */
    uint64_t shared[HALF_CAPACITY / JOIN_BUNDLE];
    /* Each bundle that may have a partner in the current block has its first probe listed here. */
    uint32_t candidates[HALF_CAPACITY / JOIN_BUNDLE];
    /* These are the current block's tables, followed by one entry that is all zeros. */
    alignas(64) unsigned char tables[(JOIN_TABLES << JOIN_MAX_TABLE_BITS) + 1][JOIN_MAX_BLOCK / 8];
} join_scratch;

#endif
