/* The first GPU: its totals, its agreement with the CPU, and its speed. */
#include <math.h>

#include "bench/bench.h"
#include "runtime/job.h"
#include "support/referee.h"

static void time_totals(nq_workspace *gpu, unsigned last_n)
{
    puts("\n| n | Whole count (s) |\n|--:|--:|");
    for (unsigned n = 8; n <= last_n; n++) {
        double start = seconds_now();
        nq_count *count = start_count(&(nq_problem){.n = n}, NQ_COUNT_COLOURS, WHOLE, NULL);
        while (nq_count_step(count, gpu, STEP_WORK) == NQ_PAUSED)
            continue;
        nq_count_result result = nq_count_read(count);
        require(result.complete && result.has_unique && result.boards == published_total[n]);
        printf("| %u | %.3g |\n", n, seconds_now() - start);
        (void)fflush(stdout);
        nq_count_free(count);
    }
}

/* Each set of rows is as likely to be drawn. Those that symmetry leaves out take no time, and are
 * not counted among the sets. The CPU counts some of them too. */
static void sample_row_sets(nq_workspace *gpu, unsigned n, unsigned size, unsigned checked)
{
    const nq_problem problem = {.n = n};
    const referee plain = referee_for(&problem);
    const double tasks = (double)referee_tasks(&plain);
    nq_workspace *cpu = nq_workspace_new_for(nq_kernel_at(0), n);
    nq_count *count = start_count(&problem, NQ_COUNT_COLOURS, WHOLE, NULL);
    double sum = 0, squares = 0, sets = 0;
    uint64_t seed = n;
    for (unsigned i = 0; i < size; i++) {
        uint64_t task = draw(&seed, (uint32_t)tasks);
        double start = seconds_now();
        nq_wide_tally got = run_span(count, gpu, (nq_span){task, task + 1});
        double seconds = seconds_now() - start;
        sum += seconds, squares += seconds * seconds, sets += got.boards.low > 0;
        require(got.boards.low != NQ_REFUSED);
        require(!got.boards.low || sets > checked ||
                run_span(count, cpu, (nq_span){task, task + 1}).boards.low == got.boards.low);
    }
    printf("| %u | %.0f | %.3g | %.3g ± %.1g |\n", n, sets, 1000 * sum / sets,
           sum / size * tasks / 3600,
           sqrt((squares - sum * sum / size) / (size - 1) / size) * tasks / 3600);
    (void)fflush(stdout);
    nq_count_free(count);
    nq_workspace_free(cpu);
}

/* An emulator only shows that this section runs. */
void bench_gpu(void)
{
    nq_device devices[NQ_MAX_DEVICES];
    char why[NQ_MESSAGE_SIZE];
    nq_workspace *gpu = nq_devices(devices, why) ? nq_workspace_new_on(0, why) : NULL;
    printf("\nDevice: %s\n", gpu ? nq_workspace_device(gpu) : why);
    require(gpu);
    bool is_real = devices[0].is_gpu;
    time_totals(gpu, is_real ? 24 : 16);
    puts("\n| n | Sets of rows with boards | ms for each | Whole count (hours) "
         "|\n|--:|--:|--:|--:|");
    for (unsigned n = is_real ? 25 : 22; n <= (is_real ? NQ_MAX_WIDE_N : 22); n++)
        sample_row_sets(gpu, n, is_real && n <= 28 ? 1000 : 200, n <= 28 ? 3 : 1);
    nq_workspace_free(gpu);
}
