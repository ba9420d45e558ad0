/* This is a model of the match's cost, which decides when fixing another queen pays (see
 * pairing.c). It affects only the speed of a count, never its result. */
#ifndef NQ_COLOURS_COST_H
#define NQ_COLOURS_COST_H

#include "kernel/kernel.h"

enum { NO_SIDE = 2 };

/* Returns the list in which to fix a queen next, SLICED or PROBES, or NO_SIDE if the lists should
 * be matched as they are. Each quarter has about `lines` columns, and fixed[side] queens have been
 * fixed in each list so far. */
unsigned nqi_side_to_fix(const nq_kernel *kernel, const placements lists[2], unsigned lines,
                         const unsigned fixed[2]);

#endif
