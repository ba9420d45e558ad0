/* This file checks a device against the CPU: in a trial when the device is opened, and by random
 * samples all through a count. A faulty driver can give wrong numbers without any error.
 *
 * How it works. The device returns a result for each job (see jobs.c). Only then does the host
 * choose some jobs at random, so the device cannot treat those jobs differently. The CPU counts
 * each chosen job by its own method, and one difference drops the device. The sample is of jobs,
 * and not of whole tasks, because a task of n = 28 takes a CPU seconds and a gigabyte. A job takes
 * it some tens of milliseconds, and fits the smallest workspace.
 *
 * Every count, or part of a count, earns a fixed number of checks, which are spread evenly over its
 * tasks, so a short count is checked too. A long count earns more, in proportion to its jobs. A
 * device that does only a small share of a count would earn few checks or none. So the first batch
 * that a device counts at each size has a minimum, and on small boards every batch has one. */
#include <stdio.h>
#include <stdlib.h>

#include "gpu/gpu.h"

typedef struct {
    unsigned up_to_n;
    unsigned per_count;      /* A count, or a part of one, earns this many checks. */
    unsigned jobs_per_check; /* This many jobs earn one more check. */
    unsigned first_batch;    /* A device's first batch at a size gets at least this many checks. */
    unsigned per_batch;      /* Every batch gets at least this many. */
} check_rate;

/* A check takes longer on a larger board, so there are fewer. docs/gpu.md has the same table. */
static const check_rate rates[] = {{20, 1024, 1 << 16, 256, 64},
                                   {22, 256, 1 << 16, 256, 4},
                                   {26, 16, 1 << 16, 64, 0},
                                   {28, 4, 1 << 16, 32, 0},
                                   {COLOURS_MAX_N, 1, 1 << 21, 4, 0}};

static check_rate rate_for(unsigned n)
{
    size_t i = 0;
    while (i + 1 < sizeof rates / sizeof *rates && rates[i].up_to_n < n)
        i++;
    return rates[i];
}

double nqi_checks_per_task(const colours_plan *plan, task_range range)
{
    const double tasks_of_part = (double)plan->numbering.tasks / (double)range.stride;
    return rate_for(plan->numbering.n).per_count / tasks_of_part;
}

/* Counts one job on the CPU. Returns false if the workspace is told to stop, or if the device's
 * result is another, which drops the device. */
static bool check_job(gpu *g, const colours_plan *plan, nq_workspace *workspace, size_t index)
{
    const gpu_job job = g->jobs[index];
    const pair_origin origin = g->origins[job.pair];
    const colours_task task = nqi_colours_task(&plan->numbering, origin.task);
    row_pair pair;
    nq_wide expected = {0};
    if (nqi_set_up_pair(plan, &task, origin.index, &pair) &&
        !nqi_count_even_set(plan, workspace, pair, job.set_index, &expected))
        return false;
    const nq_wide counted = boards_of(g->results[index]);
    if (counted.low == expected.low && counted.high == expected.high)
        return true;
    char counted_digits[NQ_WIDE_SIZE], expected_digits[NQ_WIDE_SIZE];
    nq_wide_write(counted, counted_digits);
    nq_wide_write(expected, expected_digits);
    (void)snprintf(g->base.fault, NQ_MESSAGE_SIZE,
                   "it counts %s boards in a piece of task %llu of n = %u, where the CPU counts %s",
                   counted_digits, (unsigned long long)origin.task, g->n, expected_digits);
    g->base.has_miscounted = true;
    return false;
}

static bool check_all(gpu *g, const colours_plan *plan, nq_workspace *workspace)
{
    for (size_t i = 0; i < g->job_count; i++)
        if (!check_job(g, plan, workspace, i))
            return false;
    return true;
}

bool nqi_gpu_check_sample(gpu *g, const colours_plan *plan, nq_workspace *workspace)
{
    const check_rate rate = rate_for(g->n);
    const double due = g->checks_due + (double)g->job_count / rate.jobs_per_check;
    g->checks_due = 0;
    /* The number is rounded at random: 2.25 checks are 3 in a quarter of all cases, and else 2. */
    const double fraction = random_below(&g->random_state, UINT32_MAX) / (double)UINT32_MAX;
    /* A batch that was stopped or was too small leaves the rest of its minimum to the next one. */
    const size_t owed = rate.first_batch - smaller(g->checks_passed[g->n], rate.first_batch);
    const size_t wanted = larger((size_t)(due + fraction), larger(owed, rate.per_batch));
    const bool takes_all = wanted >= g->job_count;
    for (size_t i = 0; i < smaller(wanted, g->job_count); i++) {
        const size_t index = takes_all ? i : random_below(&g->random_state, (uint32_t)g->job_count);
        if (!check_job(g, plan, workspace, index))
            return false;
        g->checks_passed[g->n]++;
    }
    return true;
}

/* ---- The trial ---- */

enum {
    SMALL_TRIAL_N = 9,
    LARGE_TRIAL_N = 28,   /* This size has the largest work-groups. */
    TRIAL_STEPS = 100000, /* Mesa's llvmpipe ends all loops after 65,535 rounds. */
    THREADS_PER_TRIAL_JOB = 32,
};

/* Returns the plan of an empty board, which the caller frees, or NULL if memory is short. */
static colours_plan *new_plan(unsigned n)
{
    const nq_problem problem = {.n = n};
    grid *board;
    if (nqi_grid_new(&problem, n, &board))
        return NULL;
    colours_plan *plan = malloc(nqi_colours_plan_bytes(n));
    if (plan)
        nqi_colours_prepare(plan, &problem, board, 1);
    free(board);
    return plan;
}

/* Counts a small board on many work-groups. It has so few jobs that the sample has them all. */
static bool counts_small_board(nq_workspace *workspace)
{
    colours_plan *plan = new_plan(SMALL_TRIAL_N);
    nq_wide_tally tally = {0};
    bool is_right =
        plan && nqi_gpu_run(plan, workspace, (task_range){0, plan->numbering.tasks, 1}, &tally);
    free(plan);
    return is_right;
}

/* Queues the first pair whose histogram is nearly as large as any at this size. */
static bool add_large_pair(gpu *g, const colours_plan *plan)
{
    const unsigned lines = plan->numbering.lines[ODD];
    const size_t most_sets = plan->numbering.choose[lines][lines / 2];
    for (uint64_t number = 0; number < plan->numbering.tasks; number++) {
        const colours_task task = nqi_colours_task(&plan->numbering, number);
        row_pair pair;
        if (pairs_in(&task) && nqi_set_up_pair(plan, &task, 0, &pair) &&
            pair.ranges[ODD].count > most_sets * 9 / 10)
            return nqi_gpu_add_pair(g, plan, &pair, (pair_origin){number, 0});
    }
    return false;
}

/* Counts a few jobs of a large board. One full work-group takes them all, and they are enough to
 * outlast a long launch, so that the group has to save its place and resume. */
static bool counts_large_slice(gpu *g, nq_workspace *workspace)
{
    colours_plan *plan = new_plan(LARGE_TRIAL_N);
    bool is_right = plan && nqi_gpu_begin(g, plan) && add_large_pair(g, plan);
    if (is_right) {
        const size_t units = g->session.units, groups = g->groups;
        g->job_count = 1 + smaller(g->threads, MAX_GROUP_THREADS) / THREADS_PER_TRIAL_JOB;
        g->session.units = g->groups = 1;
        is_right = nqi_gpu_run_jobs(g, workspace) && check_all(g, plan, workspace);
        g->session.units = units;
        g->groups = groups;
    }
    free(plan);
    return is_right;
}

bool nqi_gpu_passes_trial(gpu *g, nq_workspace *workspace)
{
    g->fixed_steps = TRIAL_STEPS;
    bool has_passed = counts_small_board(workspace) && counts_large_slice(g, workspace);
    g->fixed_steps = 0;
    return has_passed;
}
