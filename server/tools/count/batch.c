/* How it works: every MPI rank starts the same count_job, and without MPI there is only rank 0.
 * Rank 0 moves its job past the work that its record or its checkpoint holds, and gives the job to
 * a pool of workers. Its main thread then supervises: it answers signals and the other ranks,
 * records and prints finished parts, draws the progress and saves checkpoints. The other ranks only
 * count the "spans", or ranges of tasks, that rank 0 lends them.
 *
 * The main thread never waits for the reader of its output until all is saved. If the output or the
 * record fails, the main thread stops the job as a signal would, and so still saves what it can. */
#include "tools/count/batch.h"

#include <inttypes.h>
#include <unistd.h>

#include "tools/cli/output.h"
#include "tools/cli/progress.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"
#include "tools/count/launcher.h"

/* Takes the results that the job has left since the last call. Appends them to the record, verifies
 * them, and queues the finished parts for printing. Recording comes first, so a part that is
 * printed is already on the disk, unless the record has failed. */
static void collect_results(batch *run)
{
    count_job *counting = &run->counting;
    job_lock(&counting->job);
    count_result *results = counting->results;
    const size_t count = counting->result_count;
    counting->results = NULL;
    counting->result_count = 0;
    job_unlock(&counting->job);
    if (count)
        record_append(&run->record, results, count);
    for (size_t i = 0; i < count; i++) {
        const count_result *result = &results[i];
        if (result->complete && run->verification)
            verify_compare(run->verification, result);
        if (result->complete && run->prints_each_part)
            backlog_add(&run->unprinted, result);
    }
    free(results);
}

/* Saves the progress of the unfinished parts in the checkpoint and in the record. */
static void save_progress(batch *run)
{
    checkpoint_save(&run->checkpoint, &run->counting);
    job_lock(&run->counting.job);
    count_job_report_open_parts(&run->counting);
    job_unlock(&run->counting.job);
    collect_results(run);
}

/* Prints the waiting lines and draws the progress bar, as far as that can be done without blocking.
 * Returns false if standard output has failed. */
static bool update_output(batch *run, progress_bar *bar, double progress)
{
    if (run->unprinted.length && is_ready_for_line(STDERR_FILENO))
        progress_erase(bar);
    const bool output_works = backlog_print_some(&run->unprinted);
    if (is_ready_for_line(STDERR_FILENO))
        progress_draw(bar, progress);
    return output_works;
}

/* This is the main thread's loop. It returns once the pool has ended the job, and every other rank
 * has been dismissed. */
static void supervise(batch *run)
{
    count_job *counting = &run->counting;
    /* Other ranks stand idle until we answer them, so with ranks we look much more often. */
    const nanos tick = run->world.undismissed ? MILLISECOND / 2 : 20 * MILLISECOND;
    job_lock(&counting->job);
    progress_bar bar = progress_begin(count_job_progress(counting));
    job_unlock(&counting->job);
    nanos next_checkpoint = clock_now() + run->checkpoint_interval;
    while (!counting->has_ended || run->world.undismissed) {
        signal_request request = signals_wait(tick);
        if (request == ASKED_TO_STOP)
            counting->job.cancelled = true;
        job_lock(&counting->job);
        ranks_serve(&run->world, counting);
        const double progress = count_job_progress(counting);
        const bool has_rewound = counting->has_rewound;
        counting->has_rewound = false;
        job_unlock(&counting->job);
        /* Any signal saves the progress. So does a rewind, because the progress that was saved
         * before it may hold a GPU's wrong tallies. */
        if (request != ASKED_NOTHING || has_rewound)
            save_progress(run);
        if (clock_now() >= next_checkpoint) {
            checkpoint_save(&run->checkpoint, counting);
            /* Appending nothing still checks that the file is intact. */
            record_append(&run->record, NULL, 0);
            next_checkpoint = clock_now() + run->checkpoint_interval;
        }
        collect_results(run);
        if (!update_output(run, &bar, progress) || run->record.has_failed)
            counting->job.cancelled = true;
    }
    save_progress(run);
    progress_erase(&bar);
}

/* Prints the result of a run that has one part, whether or not that part is finished. */
static void print_only_part(const batch *run)
{
    count_result result = count_job_result(&run->counting);
    result.stays_on_cpu = run->workers.stays_on_cpu;
    /* A printed cursor comes back through --cursor, which cannot carry a provenance. */
    if (!result.complete)
        result.made_by = (provenance){0};
    print_count(&result, run->as_sentence);
}

/* Prints what is left to print, says how the run ended, and returns the exit status. */
static int conclude(batch *run)
{
    count_job *counting = &run->counting;
    const size_t left = counting->part_count - counting->finished;
    const bool is_in_doubt = counting->on_gpus.doubted > 0;
    if (is_in_doubt && !counting->query.is_part)
        complain("a GPU has miscounted, and this count resumed from a GPU's work, which is in "
                 "doubt; remove %s, and count from the start",
                 run->checkpoint_path);
    else if (is_in_doubt)
        gpu_parts_report_doubt(&counting->on_gpus, run->record_path);

    backlog_finish(&run->unprinted);
    if (!run->prints_each_part && counting->part_count)
        print_only_part(run);
    else if (left)
        complain("stopped with %zu of %zu part%s left", left, counting->part_count,
                 counting->part_count == 1 ? "" : "s");
    else if (run->verification)
        verify_report(run->verification, counting->finished);

    const bool has_differences = run->verification && run->verification->differences;
    const bool was_given_up = left && counting->lost_all_workers;
    if (has_differences || was_given_up || is_in_doubt || run->record.has_failed)
        return EXIT_FAILURE;
    return left ? EXIT_UNFINISHED : EXIT_SUCCESS;
}

/* Does rank 0's work, and returns the exit status. The job has no part left if the record has them
 * all. */
static int run_first_rank(batch *run)
{
    count_job *counting = &run->counting;
    const verification *verifying = run->verification;
    if (verifying)
        complain("counting %zu of %zu part%s again, drawn by --seed %" PRIu64, counting->part_count,
                 verifying->stored.count, verifying->stored.count == 1 ? "" : "s", verifying->seed);
    if (run->record_path)
        record_open(&run->record, run->record_path, counting);
    if (run->checkpoint_path && counting->part_count)
        checkpoint_open(&run->checkpoint, run->checkpoint_path, counting);
    record_require_method(&run->record, counting);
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
    const int status = conclude(run);
    record_close(&run->record);
    return status;
}

static int run_other_rank(batch *run)
{
    /* Only rank 0's argument is used, so the NQ_COUNT_AUTO means nothing. */
    run->counting.method = ranks_share_method(&run->world, NQ_COUNT_AUTO);
    workers_choose(&run->workers, &run->counting, &run->world);
    workers_run_rank(&run->workers, &run->counting, &run->world);
    return EXIT_SUCCESS;
}

static bool asks_for_whole_count(const batch *run)
{
    const count_job *counting = &run->counting;
    bool is_range = run->prints_each_part && !run->verification;
    return !counting->query.is_part || (is_range && counting->part_count == counting->parts->parts);
}

int batch_run(batch *run)
{
    occupy_closed_outputs();
    signals_block();
    output_watch(run->deadline);
    run->workers.gpus = devices_choose(run->workers.device);
    run->world = ranks_join(run->workers.gpus.count);
    workers_prepare(&run->workers, &run->counting, &run->world);
    /* Copies that MPI has not joined would each count everything. */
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
