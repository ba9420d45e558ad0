/* How it works: every MPI rank starts the same count_job, and without MPI there is only rank 0.
 * Rank 0 moves its job past the work that its record or its checkpoint holds, and gives the job to
 * a pool of workers. Its main thread then supervises: it answers signals and the other ranks,
 * records and prints finished parts, draws the progress and saves checkpoints. The other ranks only
 * run the spans that rank 0 lends them. */
#include "tools/count/batch.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "tools/cli/output.h"
#include "tools/cli/progress.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"
#include "tools/count/launcher.h"
#include "tools/count/print.h"
#include "tools/count/record.h"

/* Records, verifies and prints the parts that have finished since the last call. The record comes
 * first, so that whatever is printed is on the disk. If the record cannot be written, we still
 * print these parts, but then exit, since further work could be lost. */
static void deliver_results(batch *run, const progress_bar *bar)
{
    count_job *counting = &run->counting;
    job_lock(&counting->job);
    count_result *results = counting->results;
    const size_t count = counting->result_count;
    counting->results = NULL;
    counting->result_count = 0;
    job_unlock(&counting->job);
    if (!count)
        return;
    progress_erase(bar);
    bool is_recorded = !run->record || record_append(run->record, results, count);
    int cause = errno;
    for (size_t i = 0; i < count; i++) {
        if (run->verification)
            verify_compare(run->verification, &results[i]);
        results[i].stays_on_cpu = run->workers.stays_on_cpu;
        print_count(&results[i], run->as_sentence && !run->is_list);
    }
    free(results);
    if (!is_recorded)
        quit(EXIT_FAILURE, "cannot write %s: %s", run->record_path, strerror(cause));
}

/* Returns once the pool has let go of the job, and every other rank has been dismissed. */
static void supervise(batch *run)
{
    count_job *counting = &run->counting;
    /* Other ranks stand idle until we answer them, so with ranks we look much more often. */
    const nanos tick = run->world.working ? MILLISECOND / 2 : 20 * MILLISECOND;
    job_lock(&counting->job);
    progress_bar bar = progress_begin(count_job_progress(counting));
    job_unlock(&counting->job);
    nanos next_save = clock_now() + run->checkpoint_interval;
    while (!counting->has_ended || run->world.working) {
        signal_request request = signals_wait(tick);
        if (request == ASKED_TO_STOP)
            counting->job.cancelled = true;
        job_lock(&counting->job);
        ranks_serve(&run->world, counting);
        double progress = count_job_progress(counting);
        job_unlock(&counting->job);
        if (run->is_list)
            deliver_results(run, &bar);
        progress_draw(&bar, progress);
        if (request != ASKED_NOTHING || clock_now() >= next_save) {
            checkpoint_save(&run->checkpoint, counting);
            next_save = clock_now() + run->checkpoint_interval;
        }
    }
    progress_erase(&bar);
    checkpoint_save(&run->checkpoint, counting);
    deliver_results(run, &bar);
}

/* Says how the run ended, and returns the exit status. */
static int conclude(batch *run)
{
    count_job *counting = &run->counting;
    const verification *check = run->verification;
    const size_t left = counting->part_count - counting->finished;
    if (left && run->is_list) {
        complain("stopped with %zu of %zu parts left", left, counting->part_count);
    } else if (left) {
        count_result so_far = count_job_result(counting);
        so_far.stays_on_cpu = run->workers.stays_on_cpu;
        print_count(&so_far, run->as_sentence);
    } else if (check) {
        complain("%zu of the %zu parts that were counted again agree",
                 counting->finished - check->differences, counting->finished);
    }
    if ((check && check->differences) || (left && counting->lost_all_workers))
        return EXIT_FAILURE;
    return left ? EXIT_UNFINISHED : EXIT_SUCCESS;
}

static int run_first_rank(batch *run)
{
    count_job *counting = &run->counting;
    if (run->verification)
        complain("counting %zu of %zu parts again, drawn by --seed %" PRIu64, counting->part_count,
                 run->verification->stored.count, run->verification->seed);
    if (run->record_path)
        run->record = record_open(run->record_path, counting);
    if (run->checkpoint_path && counting->part_count)
        checkpoint_open(&run->checkpoint, run->checkpoint_path, counting);
    ranks_share_method(&run->world, counting->method);
    if (counting->part_count)
        workers_choose(&run->workers, counting, &run->world);

    counting->job.deadline = run->deadline;
    counting->has_ended = counting->finished == counting->part_count;
    pool *workers =
        counting->has_ended ? NULL : workers_start(&run->workers, counting, &run->world);
    supervise(run);
    if (workers) {
        pool_close(workers);
        pool_free(workers);
    }
    checkpoint_close(&run->checkpoint);
    if (run->record)
        (void)fclose(run->record);
    return conclude(run);
}

static int run_other_rank(batch *run)
{
    run->counting.method = ranks_share_method(&run->world, NQ_COUNT_AUTO);
    workers_choose(&run->workers, &run->counting, &run->world);
    workers_run_rank(&run->workers, &run->counting, &run->world);
    return EXIT_SUCCESS;
}

static bool asks_for_whole_count(const batch *run)
{
    const count_job *counting = &run->counting;
    bool is_range = run->is_list && !run->verification;
    return !counting->query.divided || (is_range && counting->part_count == counting->parts->parts);
}

int batch_run(batch *run)
{
    signals_block();
    output_watch(run->deadline);
    run->world = ranks_join();
    workers_prepare(&run->workers, &run->counting, &run->world);
    if (run->world.size == 1 && launcher_has_copies() && asks_for_whole_count(run))
        launcher_refuse(run->world.has_mpi);
    count_job_start(&run->counting);
    /* The ranks of a verification need not agree: each may have drawn its own sample, and only the
     * sample of rank 0 is counted. */
    int status = EXIT_USAGE;
    if (run->verification || ranks_agree(&run->world, count_job_result(&run->counting).cursor))
        status = run->world.rank == 0 ? run_first_rank(run) : run_other_rank(run);
    count_job_free(&run->counting);
    ranks_leave(&run->world);
    return status;
}
