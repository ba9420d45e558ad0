/* Counting by colours: against halves, against the published totals, and against a plain oracle. */
#include <inttypes.h>
#include <math.h>

#include "bench/bench.h"
#include "runtime/clock.h"
#include "support/referee.h"

typedef struct {
    double seconds, boards; /* Scaled to the whole count. */
} estimate;

static estimate sample_part(const nq_problem *problem, nq_count_method method, nq_shard part,
                            nq_workspace *workspace)
{
    nanos start = clock_now();
    nq_count_result result = finish_count(start_count(problem, method, part, NULL), workspace);
    return (estimate){in_seconds(clock_now() - start) * part.parts,
                      (double)result.boards * part.parts};
}

/* Each round takes one part by each method in turn. Their numbers are primes, for an even mix. */
static void compare(const nq_problem *problem, const nq_kernel *kernel, uint32_t colour_parts,
                    uint32_t half_parts)
{
    enum { ROUNDS = 3 };
    nq_workspace *workspace = nq_workspace_new_for(kernel, problem->n);
    double colours = 0, halves = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        colours +=
            sample_part(problem, NQ_COUNT_COLOURS,
                        (nq_shard){(2 * round + 1) * colour_parts / (2 * ROUNDS), colour_parts},
                        workspace)
                .seconds /
            ROUNDS;
        halves += sample_part(problem, NQ_COUNT_HALVES,
                              (nq_shard){(2 * round + 1) * half_parts / (2 * ROUNDS), half_parts},
                              workspace)
                      .seconds /
                  ROUNDS;
    }
    printf("| %u%s | `%s` | %.3g | %.3g | %.1f× |\n", problem->n,
           problem->blocked_count ? ", one square blocked" : "", nq_kernel_name(kernel), halves,
           colours, halves / colours);
    nq_workspace_free(workspace);
}

void bench_colours(void)
{
    static const uint32_t sizes[][3] = {
        {15, 1, 1},   {16, 1, 1},    {17, 1, 1},      {18, 1, 1},        {19, 3, 11},
        {20, 11, 79}, {21, 53, 401}, {22, 307, 5003}, {23, 2003, 40009}, {24, 10007, 499979}};
    printf("\n| n | Kernel | Halves (s) | Colours (s) | Speed |\n|--:|---|--:|--:|--:|\n");
    for (size_t k = 0; nq_kernel_at(k); k++) {
        for (size_t i = 0; i < LENGTH(sizes); i++)
            compare(&(nq_problem){.n = sizes[i][0]}, nq_kernel_at(k), sizes[i][1], sizes[i][2]);
        compare(&(nq_problem){18, .blocked = &(nq_square){5, 7}, .blocked_count = 1},
                nq_kernel_at(k), 3, 31);
    }
}

enum { MAX_REFEREED_N = 26 };

/* From 28, these are pnqueens's. */
static double published(unsigned n)
{
    return n == 28   ? 2564269152506723832.0
           : n == 29 ? 28898919943828158328.0
                     : (double)published_total[n];
}

/* Runs tasks drawn at random, each as likely, and has the referee count a small one of them. */
static void sample_tasks(unsigned n, unsigned size)
{
    const nq_problem problem = {.n = n};
    const referee plain = referee_for(&problem);
    const double tasks = (double)referee_tasks(&plain);
    nq_workspace *workspace = nq_workspace_new_for(nq_kernel_at(0), n);
    nq_count *count = start_count(&problem, NQ_COUNT_COLOURS, WHOLE, NULL);
    uint64_t seed = n, least = UINT64_MAX, least_task = 0;
    double sums[2] = {0}, squares[2] = {0}, errors[2]; /* Of boards, and of days. */
    for (unsigned i = 0; i < size; i++) {
        uint64_t task = draw(&seed, (uint32_t)tasks);
        nanos start = clock_now();
        uint64_t boards = run_span(count, workspace, (nq_span){task, task + 1}).boards.low;
        const double wholes[] = {(double)boards * tasks,
                                 in_seconds(clock_now() - start) * tasks / 86400};
        for (int k = 0; k < 2; k++)
            sums[k] += wholes[k], squares[k] += wholes[k] * wholes[k];
        if (boards >= 10000 && boards < least)
            least = boards, least_task = task;
    }
    for (int k = 0; k < 2; k++)
        errors[k] = sqrt((squares[k] - sums[k] * sums[k] / size) / (size - 1) / size);
    printf("| %u | %u of %.0f | %.3g ± %.1g | %.3g ± %.2g | %.3g | %zu |", n, size, tasks,
           sums[1] / size, errors[1], sums[0] / size, errors[0], published(n),
           nq_workspace_memory(n) / 1000000 + 1);
    require(fabs(sums[0] / size - published(n)) < 4 * errors[0]);
    require(n > MAX_REFEREED_N || referee_count(&plain, least_task).boards.low == least);
    printf(n > MAX_REFEREED_N ? " |\n" : " %" PRIu64 " |\n", least_task);
    (void)fflush(stdout);
    nq_count_free(count);
    nq_workspace_free(workspace);
}

void bench_large(void)
{
    static const unsigned sizes[] = {400, 1000, 1000, 1000, 1000, 500, 400, 300, 300, 300};
    printf("\n| n | Tasks run | Days on one core | Estimated boards | Published | MB a thread | "
           "Refereed task "
           "|\n|--:|--:|--:|--:|--:|--:|--:|\n");
    for (unsigned n = 20; n < 20 + LENGTH(sizes); n++)
        sample_tasks(n, sizes[n - 20]);
}
