/* This is the state of a workspace's OpenCL device. gpu.c opens the device, jobs.c sends it work,
 * checks.c checks its results, half_boards.cl is the kernel that runs on it, and layout.h defines
 * the data that they exchange. */
#ifndef NQ_GPU_H
#define NQ_GPU_H

#include "count/accelerator.h"
#include "gpu/layout.h"
#include "gpu/opencl.h"

/* The host sends at most MAX_JOBS jobs and MAX_PAIRS pairs at once. No size has more sets of
 * columns than MAX_SETS, which is 15 choose 7. */
enum { MAX_JOBS = 1 << 20, MAX_PAIRS = 1 << 13, MAX_SETS = 6435 };

enum { MAX_GROUP_THREADS = 256 };

/* These are the positions of the kernel's arguments. The first six are buffers on the device. */
enum { PAIRS, JOBS, SET_INDEXES, QUEUE, SAVED, RESULTS, LAUNCH, MEMORY };

/* A launch has between these numbers of steps for each thread. */
enum { FEWEST_STEPS = 1 << 10, MOST_STEPS = 1 << 24 };
/* A launch should take at most this long, and at least a quarter of it. */
enum { LAUNCH_NANOSECONDS = 60000000 };

/* This says where a pair comes from: its task's number, and its index in that task. */
typedef struct {
    uint64_t task;
    unsigned index;
} pair_origin;

typedef struct {
    accelerator base; /* This comes first, so that a pointer to it is a pointer to the gpu. */
    cl_session session;
    /* Each compute unit gets at most this many work-groups and threads, and has this many words in
     * which its groups save their state between launches. */
    size_t groups, threads, saved_words;
    uint32_t steps;       /* Each thread takes about this many steps in the next launch. */
    uint32_t fixed_steps; /* The trial and tests raise this from 0, to override `steps`. */
    uint32_t list_room;   /* Tests raise this from 0, to set the size of a group's list. */

    unsigned n; /* The device holds the set_indexes of this board size. */
    /* For each set of odd columns, this is its index in a histogram. */
    uint16_t set_indexes[1 << MAX_LINES];

    uint64_t random_state; /* This chooses the jobs to check. The device never sees it. */
    double checks_due;     /* The tasks queued since the last check have earned this many checks. */
    size_t checks_passed[COLOURS_MAX_N + 1]; /* The device has passed this many at each size. */

    /* The rest describes the jobs that are waiting to be sent. */
    size_t pair_count, job_count;
    uint32_t max_sets, max_rows; /* No pair has more odd sets, and no quarter has more rows. */
    gpu_pair pairs[MAX_PAIRS];
    pair_origin origins[MAX_PAIRS];
    gpu_job jobs[MAX_JOBS];
    gpu_result results[MAX_JOBS];
} gpu;

static inline nq_wide boards_of(gpu_result result)
{
    return (nq_wide){result.words[0] | (uint64_t)result.words[1] << 32, result.words[2]};
}

/* This is nq_workspace_new_on without the trial, which would take hours in Oclgrind. */
nq_workspace *nqi_gpu_open(size_t device, char why[NQ_MESSAGE_SIZE]);

/* Empties the queue of jobs, and readies the device for the plan's size. Returns false if the
 * device fails. */
bool nqi_gpu_begin(gpu *g, const colours_plan *plan);

/* Queues a pair, and a job for each of its sets of even columns. The buffers must have room.
 * Returns false, and sets the fault, if the kernel cannot take the pair. */
bool nqi_gpu_add_pair(gpu *g, const colours_plan *plan, const row_pair *pair, pair_origin origin);

/* Returns the steps for the next launch, after a launch of `steps` that took this long. */
uint32_t nqi_next_steps(uint32_t steps, uint64_t nanoseconds, bool has_left_work);

/* Runs the waiting jobs, and fills in g->results. Returns false if the workspace is told to stop,
 * or if the device fails. */
bool nqi_gpu_run_jobs(gpu *g, const nq_workspace *workspace);

/* Returns the checks that each task of the range earns, so that a short count is checked too. */
double nqi_checks_per_task(const colours_plan *plan, task_range range);

/* Counts a random sample of the jobs in g->results again on the CPU. Returns false if the workspace
 * is told to stop, or if a result is wrong, which drops the device. */
bool nqi_gpu_check_sample(gpu *g, const colours_plan *plan, nq_workspace *workspace);

/* Tests a device that has just been opened. If this returns false, the fault says why, or is empty
 * if the host is out of memory. */
bool nqi_gpu_passes_trial(gpu *g, nq_workspace *workspace);

/* Adds the range's tasks to the tally, counting them on the workspace's device. Returns false if
 * the workspace is told to stop, or if the device fails. */
bool nqi_gpu_run(const colours_plan *plan, nq_workspace *workspace, task_range range,
                 nq_wide_tally *tally);

#endif
