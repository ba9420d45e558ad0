#ifndef NQ_CLASHES_H
#define NQ_CLASHES_H

#include "nqueens.h"

enum { BY_ROW, BY_COLUMN, BY_SUM, BY_DIFFERENCE, DIRECTIONS };

static inline bool is_on_board(nq_queen q, unsigned n)
{
    return q.row < n && q.col < n;
}

/* The queen's line in that direction, as a number below 2n. */
static inline uint32_t line_of(nq_queen q, unsigned direction, unsigned n)
{
    const uint32_t lines[DIRECTIONS] = {q.row, q.col, q.row + q.col, n + q.row - q.col};
    return lines[direction];
}

static inline nq_line kind_of_line(unsigned direction)
{
    return direction == BY_ROW ? NQ_ROW : direction == BY_COLUMN ? NQ_COLUMN : NQ_DIAGONAL;
}

/* The words of a set of lines. Adding a queen's line to one returns whether it was there already.
 */
static inline size_t line_words(size_t n)
{
    return 2 * n * DIRECTIONS / 64 + 1;
}

static inline bool take_line(uint64_t *set, nq_queen q, unsigned direction, unsigned n)
{
    size_t at = (size_t)line_of(q, direction, n) * DIRECTIONS + direction;
    bool was_taken = set[at / 64] >> at % 64 & 1;
    set[at / 64] |= UINT64_C(1) << at % 64;
    return was_taken;
}

#endif
