/* Runs a long count from a shell, on threads, GPUs or MPI ranks, so that it can stop and go on. */
#ifndef TOOLS_COUNT_BATCH_H
#define TOOLS_COUNT_BATCH_H

#include "tools/count/checkpoint.h"
#include "tools/count/print.h"
#include "tools/count/record.h"
#include "tools/count/verify.h"
#include "tools/count/workers.h"

typedef struct {
    count_job counting; /* The caller sets its query and its parts. */
    /* The parts are a range or a sample, however short. Each is printed as it finishes, and a part
     * that is stopped is not printed. */
    bool is_list;
    worker_plan workers;
    nanos deadline, checkpoint_interval;
    const char *checkpoint_path, *record_path; /* Either may be NULL. */
    verification *verification;                /* This is NULL unless the parts are a sample. */
    bool as_sentence;                          /* The result is for a person, and is not JSON. */

    /* These belong to batch_run. */
    ranks world;
    checkpoint_file checkpoint;
    record_file record;
    backlog unprinted;
} batch;

/* Counts, prints the results, and returns the exit status. */
int batch_run(batch *run);

#endif
