/* Tracks the work that one step may do and has done. As in nqueens.h, the unit is one queen placed,
 * which takes about a nanosecond. The WORK_PER_ constants of other files are in this unit. */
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
