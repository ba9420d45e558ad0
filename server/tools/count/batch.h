/* A "batch" is one run of the command that counts. It counts on threads, GPUs or MPI ranks, and
 * saves its progress so that a later run can go on. routes/count/result.h defines a count's "tasks"
 * and "parts". */
#ifndef TOOLS_COUNT_BATCH_H
#define TOOLS_COUNT_BATCH_H

#include "tools/count/checkpoint.h"
#include "tools/count/print.h"
#include "tools/count/record.h"
#include "tools/count/verify.h"
#include "tools/count/workers.h"

typedef struct {
    count_job counting; /* The caller sets its query and its parts. */
    /* This is set for a range of parts, and for the sample of --verify even if that has one part.
     * Each part is printed as it finishes, and a stopped part is not printed. */
    bool prints_each_part;
    worker_plan workers;
    nanos deadline, checkpoint_interval;
    const char *checkpoint_path, *record_path; /* Either may be NULL. */
    verification *verification;                /* This is NULL unless the parts are a sample. */
    bool as_sentence;                          /* The result is for a person, and is not JSON. */

    /* The caller leaves these 0, and batch_run uses them. */
    ranks world;
    checkpoint_file checkpoint;
    record_file record;
    backlog unprinted;
} batch;

/* Counts, prints the results, and returns the exit status. */
int batch_run(batch *run);

#endif
