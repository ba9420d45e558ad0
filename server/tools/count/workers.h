/* Chooses and starts the threads and GPUs with which this process counts. */
#ifndef TOOLS_COUNT_WORKERS_H
#define TOOLS_COUNT_WORKERS_H

#include "tools/cli/devices.h"
#include "tools/count/ranks.h"

typedef struct {
    /* This many CPU threads work beside any GPUs. Without a GPU, 0 asks for every usable CPU. */
    size_t threads;
    const nq_kernel *kernel;
    const char *device; /* This is the text of --device. */
    device_choice gpus;
    size_t ranks_on_gpus; /* This many ranks of this machine count on a GPU. */
    bool stays_on_cpu;    /* GPUs were asked for, but cannot do this count. */
} worker_plan;

/* Call this before count_job_start, once `plan->gpus` is set. It tells the job how many workers may
 * share a count, picks a method that suits any GPUs, and gives the job its provenance, with a
 * random name for this run. */
void workers_prepare(worker_plan *plan, count_job *counting, const ranks *world);

/* Settles which threads and GPUs count, now that the job's method is known. An MPI rank is one
 * worker: a GPU if it sees one that no earlier rank takes, and else a thread. */
void workers_choose(worker_plan *plan, count_job *counting, const ranks *world);

/* Rank 0 gives the job to a new pool of workers, and returns the pool. Each other rank works for
 * rank 0 until it is dismissed. Both functions exit if the machine lacks the memory for the job. */
pool *workers_start(const worker_plan *plan, count_job *counting, const ranks *world);
void workers_run_rank(const worker_plan *plan, const count_job *counting, const ranks *world);

#endif
