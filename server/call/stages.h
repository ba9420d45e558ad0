/* Takes a call through its stages: read the arguments, start the route, search, and answer. */
#ifndef CALL_STAGES_H
#define CALL_STAGES_H

#include "call/call.h"

/* Call this once all input has arrived. It does whatever is quick on the calling thread, and
 * returns false if that has answered the call. Otherwise submit the call's job to a pool. */
bool stages_begin(call *c, nq_workspace *workspace);

/* Answers the call once its job has ended, or once the pool has refused the job. */
void stages_conclude(call *c, stop_reason why);

#endif
