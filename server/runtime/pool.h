/* The pool runs all long work, for the service and for the commands.
 *
 * How it works: a fixed number of worker threads share one list of jobs. A free worker picks the
 * job that has had the least time so far, steps it for a "slice" of a millisecond, and picks again.
 * So a short search overtakes the long ones, and long ones share the workers evenly. Before each
 * pick the worker ends any job that is past its deadline, cancelled, or one too many.
 *
 * Nobody can tell beforehand what a search will cost. A job counts as "heavy" once it has had 10
 * ms, and only so many heavy jobs are kept. When there are more, the job that has had
 * the most time is stopped, so long searches cannot shut others out. Light jobs pass however many
 * heavy ones there are.
 *
 * A "bulky" step cannot pause, such as cJSON's parse of a large body. One more thread takes those
 * steps, so that the workers' slices stay short. Each GPU has a thread too, until the GPU fails. */
#ifndef RUNTIME_POOL_H
#define RUNTIME_POOL_H

#include "runtime/job.h"

typedef struct pool pool;

typedef struct {
    size_t waiting; /* This many jobs are waiting for a worker. */
    size_t busy;    /* This many CPU workers are running a job. */
    size_t gpus;    /* This many GPUs have not failed. */
    nanos gpu_time; /* The GPUs have worked this long, all together. */
} pool_load;

typedef struct {
    size_t workers, max_heavy;
    const nq_kernel *kernel;
    unsigned colours_n;        /* Each worker gets the memory to count by colours up to this n. */
    nq_workspace *const *gpus; /* The pool takes these over, and frees them. */
    size_t gpu_count;
    void (*report_fault)(const nq_workspace *gpu);
    size_t max_jobs; /* Unless this is 0, the pool refuses a job while it has this many. */
} pool_settings;

/* Returns NULL if memory or threads are short. */
pool *pool_new(pool_settings settings);

/* Returns STOP_NOT_YET if the pool has taken the job, and otherwise the reason for refusing it. */
stop_reason pool_submit(pool *p, job *j);

pool_load pool_read_load(pool *p);

/* Ends every job with STOP_DRAINING, refuses new ones, and waits for the workers to exit. */
void pool_close(pool *p);
/* Call pool_close first. */
void pool_free(pool *p);

#endif
