/* How it works: every MPI rank starts the same count_job, and without MPI there is only rank 0.
 * Rank 0 moves its job past the work that its record or its checkpoint holds, and gives the job to
 * a pool of workers. Its main thread then supervises: it answers signals and the other ranks,
 * records and prints finished parts, draws the progress and saves checkpoints. The other ranks only
 * run the spans that rank 0 lends them. */
#include "tools/count/batch.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "runtime/host.h"
#include "tools/cli/output.h"
#include "tools/cli/progress.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"
#include "tools/count/checkpoint.h"
#include "tools/count/launcher.h"
#include "tools/count/print.h"
#include "tools/count/record.h"

typedef struct {
    batch_options options;
    ranks world;
    count_job counting;
    checkpoint_file checkpoint;
    FILE *record;
} batch;

/* Records, verifies and prints the parts that have finished since the last call. The record comes
 * first, so that whatever is printed is on the disk. If the record cannot be written, we still
 * print these parts, but then exit, since further work could be lost. */
static void deliver_results(batch *run, const progress_bar *bar)
{
    const batch_options *options = &run->options;
    count_job *counting = &run->counting;
    job_lock(&counting->job);
    count_result *results = counting->results;
    const size_t count = counting->result_count;
    counting->results = NULL;
    counting->result_count = 0;
    counting->result_capacity = 0;
    job_unlock(&counting->job);
    if (!count)
        return;
    progress_erase(bar);
    bool is_recorded = !run->record || record_append(run->record, results, count);
    int cause = errno;
    for (size_t i = 0; i < count; i++) {
        if (options->verification)
            verify_compare(options->verification, &results[i]);
        results[i].stays_on_cpu = options->workers.stays_on_cpu;
        print_count(&results[i], options->as_sentence && !options->is_list);
    }
    free(results);
    if (!is_recorded)
        quit(EXIT_FAILURE, "cannot write %s: %s", options->record_path, strerror(cause));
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
    nanos next_save = clock_now() + run->options.checkpoint_interval;
    while (!counting->has_ended || run->world.working) {
        signal_request request = signals_wait(tick);
        if (request == ASKED_TO_STOP)
            counting->job.cancelled = true;
        job_lock(&counting->job);
        ranks_serve(&run->world, counting);
        double progress = count_job_progress(counting);
        job_unlock(&counting->job);
        if (run->options.is_list)
            deliver_results(run, &bar);
        progress_draw(&bar, progress);
        if (request != ASKED_NOTHING || clock_now() >= next_save) {
            checkpoint_save(&run->checkpoint, counting);
            next_save = clock_now() + run->options.checkpoint_interval;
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
    const verification *check = run->options.verification;
    const size_t left = counting->part_count - counting->finished;
    if (left && run->options.is_list) {
        complain("stopped with %zu of %zu parts left", left, counting->part_count);
    } else if (left) {
        count_result so_far = count_job_result(counting);
        so_far.stays_on_cpu = run->options.workers.stays_on_cpu;
        print_count(&so_far, run->options.as_sentence);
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
    batch_options *options = &run->options;
    count_job *counting = &run->counting;
    if (options->verification)
        complain("counting %zu of %zu parts again, drawn by --seed %" PRIu64, counting->part_count,
                 options->verification->stored.count, options->verification->seed);
    if (options->record_path)
        run->record = record_open(options->record_path, counting);
    if (options->checkpoint_path && counting->part_count)
        checkpoint_open(&run->checkpoint, options->checkpoint_path, counting);
    ranks_share_method(&run->world, counting->method);
    if (counting->part_count)
        workers_choose(&options->workers, counting, &run->world);

    counting->job.deadline = options->deadline;
    counting->has_ended = counting->finished == counting->part_count;
    if (counting->has_ended) {
        supervise(run);
    } else {
        pool *workers = workers_start_pool(&options->workers, counting, &run->world);
        pool_submit(workers, &counting->job);
        supervise(run);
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
    count_job *counting = &run->counting;
    counting->method = ranks_share_method(&run->world, NQ_COUNT_AUTO);
    workers_choose(&run->options.workers, counting, &run->world);
    nq_workspace *workspace = workers_new_workspace(&run->options.workers, counting, &run->world);
    ranks_work(counting, workspace);
    if (nq_workspace_fault(workspace))
        devices_report_fault(workspace);
    nq_workspace_free(workspace);
    return EXIT_SUCCESS;
}

static bool asks_for_whole_count(const batch_options *options)
{
    bool is_range = options->is_list && !options->verification;
    return !options->query.divided || (is_range && options->part_count == options->parts->parts);
}

static void start_job(batch *run)
{
    const batch_options *options = &run->options;
    const worker_plan *plan = &options->workers;
    count_query query = options->query;
    size_t threads = plan->threads ? plan->threads : host_cpus("");
    query.options.takers = threads + plan->gpus.count + (size_t)run->world.size;
    /* A GPU needs colours. Parts must pick the same method on every machine, with a GPU or without,
     * but a whole count is free to choose. */
    if (plan->gpus.count && !query.divided && !query.options.method &&
        count_query_is_of_empty_board(&query))
        query.options.method = NQ_COUNT_COLOURS;
    run->counting =
        (count_job){.query = query, options->parts, options->part_count, workers_provenance(plan)};
    count_job_start(&run->counting);
}

int batch_run(batch_options options)
{
    signals_block();
    output_watch(options.deadline);
    batch run = {options, .world = ranks_join()};
    run.options.workers.gpus = devices_choose(options.workers.device);
    if (run.world.size == 1 && launcher_has_copies() && asks_for_whole_count(&options))
        launcher_refuse(run.world.has_mpi);
    start_job(&run);
    /* The ranks of a verification need not agree: each may have drawn its own sample, and only the
     * sample of rank 0 is counted. */
    int status = EXIT_USAGE;
    if (options.verification || ranks_agree(&run.world, count_job_result(&run.counting).cursor))
        status = run.world.rank == 0 ? run_first_rank(&run) : run_other_rank(&run);
    count_job_free(&run.counting);
    ranks_leave(&run.world);
    return status;
}
