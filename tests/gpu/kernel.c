/* These tests run the real kernel on the first OpenCL device. In CI that device is PoCL, and for
 * one test also Oclgrind. */
#include <stdlib.h>

#include "gpu/gpu.h"
#include "support/searches.h"
#include "support/test.h"

/* This skips the trial, which programs.c tests. */
static nq_workspace *open_device(void)
{
    char why[NQ_MESSAGE_SIZE];
    nq_workspace *workspace = nqi_gpu_open(0, why);
    ck_assert_msg(workspace, "%s", why);
    return workspace;
}

static colours_plan *plan_for(unsigned n)
{
    const nq_problem problem = {.n = n};
    grid *g;
    ck_assert_int_eq(nqi_grid_new(&problem, NQ_MAX_WIDE_N, &g), NQ_OK);
    colours_plan *plan = calloc(1, nqi_colours_plan_bytes(n));
    nqi_colours_prepare(plan, &problem, g, 1);
    free(g);
    return plan;
}

static uint64_t expect_the_cpus_tally(const colours_plan *plan, uint64_t task, nq_workspace *device,
                                      nq_workspace *cpu)
{
    nq_wide_tally got = {0}, expected = {0};
    const task_range range = {task, task + 1, 1};
    ck_assert(nqi_by_colours.run(plan, device, range, &got) &&
              nqi_by_colours.run(plan, cpu, range, &expected));
    ck_assert_uint_eq(got.boards.low, expected.boards.low);
    ck_assert(got.boards.high == expected.boards.high && got.turns == expected.turns);
    return got.boards.low;
}

static void expect_each_task_right(nq_workspace *device, unsigned first_n, unsigned last_n)
{
    for (unsigned n = first_n; n <= last_n; n++) {
        colours_plan *plan = plan_for(n);
        uint64_t total = 0;
        for (uint64_t task = 0; task < plan->numbering.tasks; task++)
            total += expect_the_cpus_tally(plan, task, device, workspace_at(0));
        ck_assert_uint_eq(total, published_total[n]);
        free(plan);
    }
}

TEST(each_task_of_a_small_board_is_the_cpus)
{
    nq_workspace *device = open_device();
    expect_each_task_right(device, 2, 15);
    nq_workspace_free(device);
}

/* Oclgrind runs this test too, with work-groups as large as a GPU's, and looks for data races. */
TEST(lists_that_overflow_and_launches_that_end_within_a_job_lose_nothing)
{
    nq_workspace *device = open_device();
    gpu *g = (gpu *)device->accelerator;
    expect_each_task_right(device, 7, 7);
    g->list_room = 1;
    g->fixed_steps = 70;
    g->groups = 3;
    expect_each_task_right(device, 8, getenv("OCLGRIND_DATA_RACES") ? 8 : 11);
    nq_workspace_free(device);
}

TEST(launches_start_small_and_follow_their_measured_time)
{
    nq_workspace *device = open_device();
    ck_assert_uint_eq(((gpu *)device->accelerator)->steps, FEWEST_STEPS);
    nq_workspace_free(device);
    const uint32_t steps = 64 * FEWEST_STEPS;
    const uint64_t longest = LAUNCH_NANOSECONDS;
    ck_assert_uint_eq(nqi_next_steps(steps, longest / 10, true), 2 * (uint64_t)steps);
    ck_assert_uint_eq(nqi_next_steps(steps, longest / 10, false), steps);
    ck_assert_uint_eq(nqi_next_steps(steps, longest / 2, true), steps);
    ck_assert_uint_eq(nqi_next_steps(steps, 7 * longest, false), steps / 8);
    ck_assert_uint_eq(nqi_next_steps(steps, UINT64_MAX, true), FEWEST_STEPS);
    ck_assert_uint_eq(nqi_next_steps(MOST_STEPS, 0, true), MOST_STEPS);
}

/* Queues the jobs of the first pair that has at least `jobs` of them, and drops the rest. */
static row_pair queue_jobs(gpu *g, const colours_plan *plan, size_t jobs)
{
    ck_assert(nqi_gpu_begin(g, plan));
    row_pair pair;
    for (uint64_t number = 0; g->job_count < jobs; number++) {
        const colours_task task = nqi_colours_task(&plan->numbering, number);
        g->pair_count = g->job_count = 0;
        if (pairs_in(&task) && nqi_set_up_pair(plan, &task, 0, &pair))
            ck_assert(nqi_gpu_add_pair(g, plan, &pair, (pair_origin){number, 0}));
    }
    g->job_count = jobs;
    return pair;
}

/* The batch is far too small to earn a check, and the device has passed many at another size. */
TEST(a_devices_first_batch_at_a_size_is_checked_however_small_its_share)
{
    nq_workspace *device = open_device();
    gpu *g = (gpu *)device->accelerator;
    expect_each_task_right(device, 13, 13);
    ck_assert_uint_ge(g->checks_passed[13], 64);
    colours_plan *plan = plan_for(23);
    queue_jobs(g, plan, 100);
    ck_assert(nqi_gpu_run_jobs(g, device));
    for (size_t i = 3; i < g->job_count; i += 4)
        g->results[i].words[0] += 8;
    g->random_state = 1;
    ck_assert(!nqi_gpu_check_sample(g, plan, device) && nq_workspace_has_miscounted(device));
    free(plan);
    nq_workspace_free(device);
}

/* Real jobs pass 32 bits only at the largest sizes, so this test raises their weights. */
TEST(a_jobs_result_carries_into_its_next_word)
{
    enum { JOB_COUNT = 4, FACTOR = 2048 };
    nq_workspace *device = open_device();
    gpu *g = (gpu *)device->accelerator;
    colours_plan *plan = plan_for(26);
    const row_pair pair = queue_jobs(g, plan, 1000);
    g->job_count = JOB_COUNT;
    for (gpu_job *job = g->jobs; job < g->jobs + JOB_COUNT; job++) {
        job->weight *= FACTOR;
        job->weight_below *= FACTOR;
    }
    ck_assert(nqi_gpu_run_jobs(g, device));
    uint64_t most = 0;
    for (size_t i = 0; i < JOB_COUNT; i++) {
        nq_wide expected = {0};
        ck_assert(nqi_count_even_set(plan, device, pair, i, &expected));
        ck_assert_uint_eq(boards_of(g->results[i]).low, FACTOR * expected.low);
        most = larger(most, FACTOR * expected.low);
    }
    ck_assert_uint_gt(most, UINT32_MAX);
    free(plan);
    nq_workspace_free(device);
}

/* This span has more pairs than the host sends at once. */
TEST(a_long_span_is_the_cpus)
{
    nq_workspace *device = open_device();
    nq_count *count = start_count(&(nq_problem){.n = 17}, NQ_COUNT_COLOURS, WHOLE, NULL);
    ck_assert_int_eq(nq_count_step(count, device, UINT64_MAX), NQ_DONE);
    ck_assert_uint_eq(finish_count(count, device).unique, published_unique[17]);
    nq_workspace_free(device);
}

/* A whole task would take minutes here, so the plan keeps only two sets of even columns. */
TEST(slices_of_the_largest_boards_tasks_are_the_cpus)
{
    nq_workspace *device = open_device();
    nq_workspace *cpu = nq_workspace_new_for(nq_kernel_at(0), NQ_MAX_WIDE_N);
    for (unsigned n = 23; n <= NQ_MAX_WIDE_N; n++) {
        colours_plan *plan = plan_for(n);
        /* The checks of a first batch would be slow, and add nothing to this comparison. */
        ((gpu *)device->accelerator)->checks_passed[n] = UINT32_MAX;
        const unsigned size = n / 4 + n % 2;
        uint32_t *first = &plan->columns[EVEN].first[size];
        first[0] += n;
        first[1] = first[0] + 2;
        for (uint64_t number = 0, boards = 0; !boards; number++) {
            const colours_task task = nqi_colours_task(&plan->numbering, number);
            if (bit_count(task.sets[EVEN][0]) == size)
                boards = expect_the_cpus_tally(plan, number, device, cpu);
        }
        free(plan);
    }
    nq_workspace_free(device);
    nq_workspace_free(cpu);
}
