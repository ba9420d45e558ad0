/* A board is "small" if a set of its columns fits in 32 bits, and a set of its parallel diagonals
 * in 64. The ordered list and the fast counts work on such boards. */
#ifndef NQ_SMALL_H
#define NQ_SMALL_H

#include "board/bits.h"
#include "board/grid.h"

enum { MAX_SMALL_N = 30 }; /* This is the largest size of a small board. */
_Static_assert(2 * MAX_SMALL_N <= 64, "the diagonals must fit one word");
_Static_assert((int)NQ_MAX_WIDE_N <= MAX_SMALL_N,
               "every empty board that is counted must be small");

/* This is the grid (see grid.h) of a small board, with one word for each row. */
typedef struct {
    unsigned n;
    uint32_t open_rows;         /* This is the set of rows without a given queen. */
    uint32_t free[MAX_SMALL_N]; /* Each row has the set of its free columns. */
} small_board;

/* These are the columns and diagonals, or "lines", that the queens so far have taken. A queen at
 * (row, col) sets bit col + row of `sums`, and bit col - row + MAX_SMALL_N of `differences`. So one
 * shift lines up either set of diagonals with the columns of any row. */
typedef struct {
    uint32_t columns;
    uint64_t sums, differences;
} attacks;

/* Returns the taken lines with those of one more queen added. */
static inline attacks with_queen(attacks taken, unsigned row, unsigned col)
{
    return (attacks){taken.columns | bit(col), taken.sums | UINT64_C(1) << (col + row),
                     taken.differences | UINT64_C(1) << (col + MAX_SMALL_N - row)};
}

/* Returns the row's free columns that lie on none of the taken lines. */
static inline uint32_t free_in_row(const small_board *board, attacks taken, unsigned row)
{
    uint64_t diagonals = taken.sums >> row | taken.differences >> (MAX_SMALL_N - row);
    return board->free[row] & ~(taken.columns | (uint32_t)diagonals);
}

/* Converts a grid, whose size must be at most MAX_SMALL_N. */
small_board nqi_small_board(const grid *g);

#endif
