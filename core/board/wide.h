/* Converts between numbers of 64 bits and "wide" numbers, which have 128. */
#ifndef NQ_BOARD_WIDE_H
#define NQ_BOARD_WIDE_H

#include "nqueens.h"

static inline nq_wide widened(uint64_t number)
{
    return (nq_wide){number, 0};
}

/* Returns the number if it fits in 64 bits, and otherwise NQ_REFUSED. */
static inline uint64_t narrowed_or_refused(nq_wide number)
{
    return number.high ? NQ_REFUSED : number.low;
}

#endif
