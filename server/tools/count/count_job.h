/* The job that nqueens-count gives to the pool of workers. It counts a list of parts, and a whole
 * count is a list with the one part 0/1. routes/count/result.h defines "task", "part" and
 * "provenance". The "record" is the file in which runs store their parts' results: see record.h.
 *
 * How it works: a part is "open" from when its nq_count is started until its last task is done. A
 * worker steps the oldest open part that has work for it. If other workers hold all the work of the
 * open parts, the worker opens the next part, so that no worker waits for the end of a part. A
 * finished part leaves its result in `results`, from where the main thread takes it. On request,
 * the open parts leave their progress there too.
 *
 * Once the pool has the job, every function here needs the job's lock. */
#ifndef TOOLS_COUNT_COUNT_JOB_H
#define TOOLS_COUNT_COUNT_JOB_H

#include "routes/count/query.h"
#include "runtime/job.h"
#include "tools/count/doubt.h"

typedef struct open_part open_part;

typedef struct {
    job job; /* This comes first, so that a pointer to it is a pointer to the count_job. */

    /* The caller sets these four, leaves the other members 0, and calls count_job_start.
     * Opening a record takes out of `parts` each part that an earlier run has finished. */
    count_query query;
    nq_shard *parts;
    size_t part_count;
    provenance on_cpu; /* Work on a CPU thread of this process has this provenance. */

    /* These are the record's results for the parts that an earlier run left unfinished. Each such
     * part goes on from the cursor in its result. */
    const count_result *stopped;
    size_t stopped_count;

    nq_count_method method;  /* The first part decides the method for all the parts. */
    size_t opened, finished; /* This many parts have been opened, and this many have finished. */
    open_part *open;         /* This lists the open parts, the oldest first. */
    count_result *results;   /* Nobody has taken these results yet. */
    size_t result_count;
    count_result last_finished;
    gpu_parts on_gpus;
    /* count_job_rewind sets this, and the main thread clears it once it has noticed. */
    bool has_rewound;

    atomic_bool has_ended; /* The pool has let go of the job, or there was nothing to count. */
    bool lost_all_workers; /* The job ended because its only workers were GPUs that failed. */
} count_job;

/* Opens the first part, at the query's cursor if there is one. A second call starts the job afresh.
 * Exits if the cursor is damaged or belongs to another count. */
void count_job_start(count_job *counting);

/* Starts a job of one part afresh from a stored cursor. `earlier` is the provenance of the work
 * before the cursor. Returns false if the cursor is damaged or belongs to another count. */
bool count_job_resume(count_job *counting, const char *cursor, const provenance *earlier);

/* Returns the result so far of a job with one part, whether or not that part is finished. */
count_result count_job_result(const count_job *counting);

/* Adds to `results` each open part that has advanced or rewound since the last call. It leaves out
 * a part with the method NQ_COUNT_SEARCH while a worker is stepping it, because that worker changes
 * the count without the lock. */
void count_job_report_open_parts(count_job *counting);

/* Call this when a GPU has miscounted. It takes every open part back to where the part began or
 * resumed, and puts the earlier work of GPUs in doubt: see doubt.h. */
void count_job_rewind(count_job *counting);

/* Returns the share of the work that is done, from 0 to 1. */
double count_job_progress(const count_job *counting);

void count_job_free(count_job *counting);

/* Returns the provenance of work in this workspace. That is `on_cpu`, except that a GPU's workspace
 * names the GPU in place of the kernel. */
provenance provenance_in(provenance on_cpu, const nq_workspace *workspace);

/* ---- Lending work to other processes ----
 *
 * A "span" is a range of consecutive tasks. For the threads of this process, nq_count_step takes a
 * span, counts it, and "settles" it, that is, adds its tally to the count. Another MPI rank cannot
 * step our counts, so we lend it a span, and it brings back the tally. */

/* Lends a span that takes about `work` of the library's units of work, and stores the span and its
 * part. Give it back with count_job_settle. Returns false if there is no span to lend just now. The
 * job's method must not be NQ_COUNT_SEARCH, which has no spans. */
bool count_job_lend(count_job *counting, uint64_t work, nq_shard *part, nq_span *span);

/* Adds a lent span's tally to its part. If `tally` is NULL, the span is handed out again. */
void count_job_settle(count_job *counting, nq_shard part, nq_span span, const nq_wide_tally *tally,
                      const provenance *made_by);

#endif
