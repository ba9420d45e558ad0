/* This header declares how NQ_COUNT_AUTO chooses a method. */
#ifndef NQ_CHOICE_H
#define NQ_CHOICE_H

#include "board/grid.h"

/* Returns the method that is likely to be fastest. The choice may change between releases. Within a
 * release it depends on the problem alone, so that all parts of a count agree. */
nq_count_method nqi_fastest_method(const grid *g);

#endif
