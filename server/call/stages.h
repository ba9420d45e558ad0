/* Takes a call through its stages: read the arguments, start, search, answer. */
#ifndef CALL_STAGES_H
#define CALL_STAGES_H

#include "call/call.h"

/* Once all input has arrived, does what is quick. Returns whether work remains: step the call's
 * job, in a pool or with job_run, and then conclude. */
bool stages_begin(call *c, nq_workspace *workspace);
void stages_conclude(call *c, stop_reason why);

#endif
