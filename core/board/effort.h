/* An "effort" holds the work that one step of a job may do, and the work that the step has done. As
 * in nqueens.h, the unit of work is one queen placed, which takes about a nanosecond. A constant
 * WORK_PER_X in another file estimates what one X costs in this unit. */
#ifndef NQ_EFFORT_H
#define NQ_EFFORT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t limit, spent;
} effort;

/* Returns whether the step may do more work. */
static inline bool has_effort(const effort *e)
{
    return e->spent < e->limit;
}

#endif
