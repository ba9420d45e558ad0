/* Steps a job as several threads would, but on one thread. Whenever a step releases the job's lock,
 * other steps run to their end inside it. So spans and subtrees finish out of order, and yet in the
 * same order in every run. */
#ifndef COMPANY_H
#define COMPANY_H

#include "nqueens.h"

enum { COMPANY = 3 }; /* This many threads are simulated. */

/* Returns the status of the outer step. An inner step must return NQ_PAUSED, or this aborts. */
nq_status step_in_company(nq_status (*step)(void *job, nq_workspace *workspace), void *job);

/* This many steps have released the lock, in this process. */
extern size_t steps_that_left;

#endif
