/* This is the state of a workspace's OpenCL device. gpu.c opens the device, jobs.c sends it work,
 * half_boards.cl is the kernel that runs on it, and layout.h defines the data that they
 * exchange. */
#ifndef NQ_GPU_H
#define NQ_GPU_H

#include "count/accelerator.h"
#include "gpu/layout.h"
#include "gpu/opencl.h"

/* The host sends at most MAX_JOBS jobs and MAX_PAIRS pairs at once. No size has more sets of
 * columns than MAX_SETS, which is 15 choose 7. */
enum { MAX_JOBS = 1 << 20, MAX_PAIRS = 1 << 13, MAX_SETS = 6435 };

/* These are the positions of the kernel's arguments. The first six are buffers on the device. */
enum { PAIRS, JOBS, SET_INDEXES, QUEUE, SAVED, SUMS, LAUNCH, MEMORY };

typedef struct {
    accelerator base; /* This comes first, so that a pointer to it is a pointer to the gpu. */
    cl_session session;
    /* Each compute unit gets at most this many work-groups and threads, and has this many words in
     * which its groups save their state between launches. */
    size_t groups, threads, saved_words;
    uint32_t steps;     /* Each thread takes about this many steps in one launch. */
    uint32_t list_room; /* Tests raise this from 0, to set the size of a group's list. */

    unsigned n; /* The device holds the set_indexes of this board size. */
    /* For each set of odd columns, this is its index in a histogram. */
    uint16_t set_indexes[1 << MAX_LINES];
    nq_wide *sums; /* Each thread's sum is read back to here. */

    /* The rest describes the jobs that are waiting to be sent. */
    size_t pair_count, job_count;
    uint32_t max_sets, max_rows; /* No pair has more odd sets, and no quarter has more rows. */
    gpu_pair pairs[MAX_PAIRS];
    gpu_job jobs[MAX_JOBS];
} gpu;

/* Adds the range's tasks to the tally, counting them on the workspace's device. Returns false if
 * the workspace is told to stop, or if the device fails. */
bool nqi_gpu_run(const colours_plan *plan, nq_workspace *workspace, task_range range,
                 nq_wide_tally *tally);

#endif
