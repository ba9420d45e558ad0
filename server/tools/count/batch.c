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
#include "tools/count/kept_file.h"
#include "tools/count/launcher.h"
#include "tools/count/record.h"

typedef struct {
    series series; /* First, so that a job is its batch. */
    batch_order order;
    ranks world;
    side_lock checkpoint_lock;
    record record;
    atomic_bool ended;
    bool saving_fails, has_no_worker, stays_on_cpu;
    size_t differences;
} batch;

/* ---- Starting ---- */

static void end(job *self, stop_reason why)
{
    ((batch *)self)->has_no_worker = why == STOP_SHED;
    ((batch *)self)->ended = true;
    signals_wake();
}

/* Starts the series afresh, with its first part begun. */
static nq_error begin(batch *b, const char *cursor, const maker *earlier)
{
    series *s = &b->series;
    series_free(s);
    *s = (series){{series_step, end, JOB_DEFAULTS},
                  b->order.query,
                  b->order.parts,
                  b->order.part_count,
                  .worker = crew_maker(&b->order.crew)};
    s->job.deadline = b->order.deadline;
    s->query.options.takers = (b->order.crew.threads ? b->order.crew.threads : host_cpus("")) +
                              b->order.crew.gpus.count + (size_t)b->world.size;
    s->query.options.cursor = cursor;
    nq_error error = s->part_count ? series_begin_part(s, earlier) : NQ_OK;
    s->query.options.cursor = NULL;
    if (error && error != NQ_BAD_CURSOR)
        quit(EXIT_FAILURE, "out of memory");
    return error;
}

static void begin_as_ordered(batch *b)
{
    if (begin(b, b->order.query.options.cursor, &(maker){0}))
        quit(EXIT_USAGE, "--cursor is damaged, or comes from another count");
}

/* A cursor's checksum covers all that decides which boards a task stands for. */
static bool ranks_agree(batch *b)
{
    const batch_order *o = &b->order;
    bool is_whole =
        !o->query.divided || (o->is_list && !o->expected && o->part_count == o->parts->parts);
    if (b->world.size == 1 && launcher_has_copies() && is_whole)
        launcher_refuse(b->world.has_mpi);
    begin_as_ordered(b);
    int dissenter =
        b->order.expected ? 0 : ranks_find_dissent(&b->world, series_result(&b->series).cursor);
    if (dissenter && b->world.rank == 0)
        complain("rank %d was given another count than rank 0; give every rank the same arguments",
                 dissenter);
    return !dissenter;
}

/* Like a checkpoint, a record goes on by the method that began it, unless another is asked for. */
static void skip_recorded_parts(batch *b)
{
    batch_order *o = &b->order;
    const part_set *recorded = &b->record.parts;
    record_open(&b->record, o->record);
    count_result own = series_result(&b->series);
    if (recorded->count && !o->query.options.method && own.n == recorded->first.n)
        own.method = o->query.options.method = recorded->first.method;
    const char *difference = recorded->count ? parts_differ_in(&recorded->first, &own) : NULL;
    if (difference)
        quit(EXIT_FAILURE, "%s is the record of another %s; it is left as it is", o->record,
             difference);
    size_t asked = o->part_count;
    o->part_count = 0;
    for (size_t i = 0; i < asked; i++)
        if (!part_set_find(recorded, o->parts[i]))
            o->parts[o->part_count++] = o->parts[i];
    if (o->part_count < asked)
        complain("%s has %zu of the %zu parts already", o->record, asked - o->part_count, asked);
    if (!record_mend(&b->record))
        quit(EXIT_FAILURE, "cannot write %s: %s", o->record, strerror(errno));
    begin_as_ordered(b);
}

/* Returns false if there is no checkpoint yet. */
static bool resume(batch *b, const char *path)
{
    checkpoint saved;
    if (!checkpoint_read(path, &saved))
        return false;
    if (saved.n != b->order.query.problem.n ||
        memcmp(&saved.shard, b->order.parts, sizeof saved.shard) != 0)
        quit(EXIT_FAILURE, "%s is for n = %u, shard %u/%u; it is left as it is", path, saved.n,
             saved.shard.index, saved.shard.parts);
    if (begin(b, saved.cursor, &saved.made_by))
        quit(EXIT_FAILURE,
             "%s is damaged, or is for other --queens or --blocked, or for a --part and no "
             "--shard; it is left as it is",
             path);
    return true;
}

static bool write_checkpoint(batch *b)
{
    job_lock(&b->series.job);
    count_result result = series_result(&b->series);
    checkpoint now = {result.n, result.part, .made_by = result.made_by};
    memcpy(now.cursor, result.cursor, sizeof now.cursor);
    job_unlock(&b->series.job);
    return checkpoint_write(b->order.checkpoint, &now);
}

/* A finished one needs no lock and no write, and so gives its answer even on a full disk. */
static void take_checkpoint(batch *b)
{
    batch_order *o = &b->order;
    if (!o->part_count || (resume(b, o->checkpoint) && b->series.ended)) {
        o->checkpoint = NULL;
        return;
    }
    side_lock_take(&b->checkpoint_lock, o->checkpoint);
    resume(b, o->checkpoint = b->checkpoint_lock.path); /* Its last owner may just have saved. */
    if (!write_checkpoint(b))
        quit(EXIT_FAILURE, "cannot write %s: %s", o->checkpoint, strerror(errno));
}

/* ---- Results ---- */

void batch_print(const count_result *result, bool for_people)
{
    if (!count_is_possible(result))
        quit(EXIT_FAILURE, IMPOSSIBLE_COUNT "; count it again in parts, to find the wrong one");
    if (for_people) {
        count_print(stdout, result);
        output_flush();
        return;
    }
    json_builder document = count_to_json(result);
    char *line = json_print(&document);
    if (!line)
        quit(EXIT_FAILURE, "out of memory");
    output_write(slice_of(line));
    free(line);
}

static void compare(batch *b, const count_result *result)
{
    const part_set *expected = b->order.expected;
    const part *p = expected ? part_set_find(expected, result->part) : NULL;
    if (p && !tallies_are_equal(p->tally, result->tally)) {
        complain("%s has %s, but counted again it has %s", part_named(expected, p).text,
                 part_tally(expected, p->tally).text, part_tally(expected, result->tally).text);
        b->differences++;
    }
}

/* The record comes first, so that what is printed is on the disk. If that fails, the lines are
 * still printed, but more work could be lost. */
static void deliver(batch *b, progress_bar *bar)
{
    series *s = &b->series;
    job_lock(&s->job);
    count_result *results = s->results;
    size_t count = s->result_count;
    s->results = NULL, s->result_count = s->result_room = 0;
    job_unlock(&s->job);
    if (!count)
        return;
    progress_erase(bar);
    bool is_recorded = !b->order.record || record_append(&b->record, results, count);
    int cause = errno;
    for (size_t i = 0; i < count; i++) {
        compare(b, &results[i]);
        results[i].stays_on_cpu = b->stays_on_cpu;
        batch_print(&results[i], b->order.for_people && !b->order.is_list);
    }
    free(results);
    if (!is_recorded)
        quit(EXIT_FAILURE, "cannot write %s: %s", b->order.record, strerror(cause));
}

/* ---- Running ---- */

/* A full disk is no reason to throw away the work: the count goes on, and tries again. */
static void save(batch *b)
{
    const char *path = b->order.checkpoint;
    bool failed = path && !write_checkpoint(b);
    if (failed && !b->saving_fails)
        complain("cannot write %s: %s; any earlier checkpoint is kept", path, strerror(errno));
    b->saving_fails = failed;
}

/* Serves the other ranks, saves and draws, until all work has ended. */
static void supervise(batch *b)
{
    job *j = &b->series.job;
    const nanos tick = b->world.working ? MILLISECOND / 2 : 20 * MILLISECOND;
    job_lock(j);
    progress_bar bar = progress_begin(series_progress(&b->series));
    job_unlock(j);
    for (nanos next_save = clock_now() + b->order.checkpoint_interval;
         !b->ended || b->world.working;) {
        signal_request request = signals_wait(tick);
        if (request == ASKED_TO_STOP)
            j->cancelled = true;
        job_lock(j);
        ranks_serve(&b->world, &b->series, j->cancelled || clock_now() >= j->deadline);
        double progress = series_progress(&b->series);
        job_unlock(j);
        if (b->order.is_list)
            deliver(b, &bar);
        progress_draw(&bar, progress);
        if (request != ASKED_NOTHING || clock_now() >= next_save) {
            save(b);
            next_save = clock_now() + b->order.checkpoint_interval;
        }
    }
    progress_erase(&bar);
    save(b);
    deliver(b, &bar);
}

static void choose_crew(batch *b, const count_query *query)
{
    crew *c = &b->order.crew;
    b->stays_on_cpu = !crew_choose(c, count_query_suits_gpus(query), &b->world);
    b->series.job.place = !c->gpus.count ? ON_CPUS : c->threads ? ON_ANY : ON_GPUS;
    if (b->stays_on_cpu && b->world.rank == 0)
        complain(
            "this count stays on the CPU: a GPU counts only an empty board from n = 2, by colours");
}

static int conclude(batch *b)
{
    series *s = &b->series;
    const bool is_left = s->ended < s->part_count;
    if (is_left && b->order.is_list) {
        complain("stopped with %zu of %zu parts left", s->part_count - s->ended, s->part_count);
    } else if (is_left) {
        count_result so_far = series_result(s);
        so_far.stays_on_cpu = b->stays_on_cpu;
        batch_print(&so_far, b->order.for_people);
    } else if (b->order.expected) {
        complain("%zu of the %zu parts that were counted again agree", s->ended - b->differences,
                 s->ended);
    }
    return b->differences || (is_left && b->has_no_worker) ? EXIT_FAILURE
           : is_left                                       ? EXIT_UNFINISHED
                                                           : EXIT_SUCCESS;
}

static int lead(batch *b)
{
    series *s = &b->series;
    if (b->order.expected)
        complain("counting %zu of %zu parts again, drawn by --seed %" PRIu64, s->part_count,
                 b->order.expected->count, b->order.seed);
    if (b->order.record)
        skip_recorded_parts(b);
    if (b->order.checkpoint)
        take_checkpoint(b);
    ranks_share_method(&b->world, s->query.options.method);
    if (s->part_count)
        choose_crew(b, &s->query);
    b->ended = s->ended == s->part_count;
    pool *workers = b->ended ? NULL : crew_start(&b->order.crew, &s->query, &b->world);
    if (workers)
        pool_submit(workers, &s->job);
    supervise(b);
    if (workers) {
        pool_close(workers);
        pool_free(workers);
    }
    if (b->order.checkpoint)
        side_lock_release(&b->checkpoint_lock);
    record_close(&b->record);
    return conclude(b);
}

static int follow(batch *b)
{
    count_query query = b->order.query;
    query.options.method = ranks_share_method(&b->world, NQ_COUNT_AUTO);
    choose_crew(b, &query);
    nq_workspace *workspace = crew_workspace(&b->order.crew, &query, &b->world);
    ranks_work(query, workspace, b->series.worker);
    if (nq_workspace_fault(workspace))
        devices_report_fault(workspace);
    nq_workspace_free(workspace);
    return EXIT_SUCCESS;
}

int batch_run(batch_order order)
{
    signals_block();
    output_watch(order.deadline);
    batch b = {.order = order, .world = ranks_join()};
    b.order.crew.gpus = devices_choose(order.crew.device);
    /* The parts of a count must agree on their method wherever they run, but a whole one is free.
     */
    if (b.order.crew.gpus.count && !order.query.divided && !order.query.options.method &&
        count_query_is_of_empty_board(&order.query))
        b.order.query.options.method = NQ_COUNT_COLOURS;
    int status = !ranks_agree(&b) ? EXIT_USAGE : b.world.rank == 0 ? lead(&b) : follow(&b);
    series_free(&b.series);
    ranks_leave(&b.world);
    return status;
}
