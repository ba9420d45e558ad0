/* The threads and GPUs of this process that count, and the memory that they need. */
#ifndef TOOLS_COUNT_CREW_H
#define TOOLS_COUNT_CREW_H

#include "tools/cli/devices.h"
#include "tools/count/ranks.h"

typedef struct {
    size_t threads; /* Beside any GPUs. With none of those, 0 is all CPUs. */
    const nq_kernel *kernel;
    const char *device;
    device_choice gpus;
    size_t ranks_on_gpus; /* On this machine. */
} crew;

/* Settles who counts. A rank is one worker: a GPU while its machine has one left, or else a thread.
 * Returns false if GPUs were asked for, and do not suit the count. */
bool crew_choose(crew *c, bool suits_gpus, const ranks *world);

maker crew_maker(const crew *c);

/* Both exit if the machine lacks the memory for the query, whose method must be chosen. */
pool *crew_start(const crew *c, const count_query *query, const ranks *world);
nq_workspace *crew_workspace(const crew *c, const count_query *query, const ranks *world);

#endif
