/* How it works: every MPI rank starts the same count_job, and without MPI there is only rank 0.
 * Rank 0 moves its job past the work that its record or its checkpoint holds, and gives the job to
 * a pool of workers. Its main thread then supervises: it answers signals and the other ranks,
 * records and prints finished parts, draws the progress and saves checkpoints. The other ranks only
 * run the spans that rank 0 lends them.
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

/* Records and verifies the results that the job has left since the last call, and adds the finished
 * parts of a list to the backlog. So whatever is printed is on the disk, unless the record fails.
 */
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
        if (result->complete && run->is_list)
            backlog_add(&run->unprinted, result);
    }
    free(results);
}

/* Keeps the progress of the open parts, in the checkpoint and in the record. */
static void save_progress(batch *run)
{
    checkpoint_save(&run->checkpoint, &run->counting);
    job_lock(&run->counting.job);
    count_job_report_open_parts(&run->counting);
    job_unlock(&run->counting.job);
    collect_results(run);
}

/* Prints and draws as much as needs no waiting. Returns false if standard output has failed. */
static bool show(batch *run, progress_bar *bar, double progress)
{
    if (run->unprinted.length && is_ready_for_line(STDERR_FILENO))
        progress_erase(bar);
    const bool is_working = backlog_print_some(&run->unprinted);
    if (is_ready_for_line(STDERR_FILENO))
        progress_draw(bar, progress);
    return is_working;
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
    nanos next_checkpoint = clock_now() + run->checkpoint_interval;
    while (!counting->has_ended || run->world.working) {
        signal_request request = signals_wait(tick);
        if (request == ASKED_TO_STOP)
            counting->job.cancelled = true;
        job_lock(&counting->job);
        ranks_serve(&run->world, counting);
        const double progress = count_job_progress(counting);
        const bool has_rewound = counting->has_rewound;
        counting->has_rewound = false;
        job_unlock(&counting->job);
        if (request != ASKED_NOTHING || has_rewound)
            save_progress(run);
        if (clock_now() >= next_checkpoint) {
            checkpoint_save(&run->checkpoint, counting);
            record_append(&run->record, NULL, 0); /* This notices a record that was replaced. */
            next_checkpoint = clock_now() + run->checkpoint_interval;
        }
        collect_results(run);
        if (!show(run, &bar, progress) || run->record.has_failed)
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
    if (!result.complete) /* Only a record or a checkpoint keeps the provenance of a cursor. */
        result.made_by = (provenance){0};
    print_count(&result, run->as_sentence);
}

/* Prints what is left to print, says how the run ended, and returns the exit status. */
static int conclude(batch *run)
{
    count_job *counting = &run->counting;
    const verification *check = run->verification;
    const size_t left = counting->part_count - counting->finished;
    const bool is_in_doubt = counting->on_gpus.doubted > 0;
    if (is_in_doubt && !counting->query.is_part)
        complain("a GPU has miscounted, and this count resumed from a GPU's work, which is in "
                 "doubt; remove %s, and count from the start",
                 run->checkpoint_path);
    else if (is_in_doubt)
        gpu_parts_report_doubt(&counting->on_gpus, run->record_path);

    backlog_finish(&run->unprinted);
    if (!run->is_list && counting->part_count)
        print_only_part(run);
    else if (left)
        complain("stopped with %zu of %zu parts left", left, counting->part_count);
    else if (check)
        complain("%zu of the %zu parts that were counted again agree",
                 counting->finished - check->differences, counting->finished);

    const bool has_differences = check && check->differences;
    const bool was_given_up = left && counting->lost_all_workers;
    if (has_differences || was_given_up || is_in_doubt || run->record.has_failed)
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
    run->counting.method = ranks_share_method(&run->world, NQ_COUNT_AUTO);
    workers_choose(&run->workers, &run->counting, &run->world);
    workers_run_rank(&run->workers, &run->counting, &run->world);
    return EXIT_SUCCESS;
}

static bool asks_for_whole_count(const batch *run)
{
    const count_job *counting = &run->counting;
    bool is_range = run->is_list && !run->verification;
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
