/* Lets the core reuse an nq_random, the local search of random.c, for one board after another. */
#ifndef NQ_RANDOM_H
#define NQ_RANDOM_H

#include "nqueens.h"

/* Starts to draw another board of the same size, into `columns`. */
void nqi_random_begin(nq_random *random, uint64_t seed, uint32_t *columns);

#endif
