/* Runs a long count from a shell, on threads, GPUs or MPI ranks, so that it can stop and go on. */
#ifndef TOOLS_COUNT_BATCH_H
#define TOOLS_COUNT_BATCH_H

#include "tools/count/verify.h"
#include "tools/count/workers.h"

typedef struct {
    count_query query;
    nq_shard *parts; /* batch_run removes from this array the parts that the record has. */
    size_t part_count;
    /* The parts are a range or a sample, however short. Each is printed as it finishes, and a part
     * that is stopped is not printed. */
    bool is_list;
    worker_plan workers;
    nanos deadline, checkpoint_interval;
    const char *checkpoint_path, *record_path; /* Either may be NULL. */
    verification *verification;                /* This is NULL unless the parts are a sample. */
    bool as_sentence;                          /* The result is for a person, and is not JSON. */
} batch_options;

/* Returns the exit status. */
int batch_run(batch_options options);

#endif
