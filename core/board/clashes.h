/* This header numbers the "lines" along which queens attack. Each square lies on four lines, one in
 * each "direction": its row, its column, the diagonal on which row + column is constant, and the
 * diagonal on which row - column is constant. */
#ifndef NQ_CLASHES_H
#define NQ_CLASHES_H

#include "nqueens.h"

enum { BY_ROW, BY_COLUMN, BY_SUM, BY_DIFFERENCE, DIRECTIONS };

static inline bool is_on_board(nq_queen q, unsigned n)
{
    return q.row < n && q.col < n;
}

/* Returns the number of the queen's line in that direction, which is below 2n. */
static inline uint32_t line_of(nq_queen q, unsigned direction, unsigned n)
{
    const uint32_t lines[DIRECTIONS] = {q.row, q.col, q.row + q.col, n + q.row - q.col};
    return lines[direction];
}

/* Returns the public name of a direction, which does not tell the two diagonals apart. */
static inline nq_line kind_of_line(unsigned direction)
{
    const nq_line kinds[DIRECTIONS] = {NQ_ROW, NQ_COLUMN, NQ_DIAGONAL, NQ_DIAGONAL};
    return kinds[direction];
}

/* Returns how many 64-bit words take_line's set needs for a board of size n. */
static inline size_t line_words(size_t n)
{
    return 2 * n * DIRECTIONS / 64 + 1;
}

/* Adds the queen's line in that direction to a set, which has a bit for each line of the board.
 * Returns whether the line was in the set already. */
static inline bool take_line(uint64_t *set, nq_queen q, unsigned direction, unsigned n)
{
    size_t at = (size_t)line_of(q, direction, n) * DIRECTIONS + direction;
    bool was_taken = set[at / 64] >> at % 64 & 1;
    set[at / 64] |= UINT64_C(1) << at % 64;
    return was_taken;
}

#endif
