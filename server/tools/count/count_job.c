#include "tools/count/count_job.h"

#include <assert.h>
#include <string.h>

#include "call/part_name.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"
#include "tools/count/part_set.h"

/* A part with no task finishes as it is opened. This bound keeps a step short among such parts. */
enum { MAX_OPENED_AT_ONCE = 100 };

struct open_part {
    open_part *next;
    count_query query;
    nq_count *count;
    provenance made_by;
    provenance made_by_at_start; /* This describes the work that the part resumed from. */
    double progress;
    bool has_changed; /* The part has advanced or rewound since it was last reported. */
    bool is_reserved; /* A worker is stepping this part's search, without the job's lock. */
};

static count_result result_of(const count_job *counting, const open_part *part)
{
    count_result result = count_query_result(&part->query, part->count);
    result.made_by = part->made_by;
    /* A part with no task finishes without a step, and so has no provenance yet. */
    bool needed_no_worker = result.complete && !*part->made_by.names[BY_VERSION];
    if (needed_no_worker)
        provenance_add(&result.made_by, &counting->on_cpu);
    return result;
}

static void add_result(count_job *counting, const open_part *part)
{
    counting->results =
        resize_or_quit(counting->results, counting->result_count + 1, sizeof(count_result));
    counting->results[counting->result_count++] = result_of(counting, part);
}

void count_job_report_open_parts(count_job *counting)
{
    for (open_part *part = counting->open; part; part = part->next) {
        if (part->has_changed && !part->is_reserved) {
            add_result(counting, part);
            part->has_changed = false;
        }
    }
}

count_result count_job_result(const count_job *counting)
{
    return counting->open ? result_of(counting, counting->open) : counting->last_finished;
}

double count_job_progress(const count_job *counting)
{
    double parts = (double)counting->finished;
    for (const open_part *part = counting->open; part; part = part->next)
        parts += part->progress;
    return parts / (double)counting->part_count;
}

/* ---- Opening and closing parts ---- */

/* Returns the link to the open part of that name, or else the link at the end of the list. */
static open_part **link_to(count_job *counting, nq_shard name)
{
    open_part **link = &counting->open;
    while (*link && !part_names_are_equal((*link)->query.options.part, name))
        link = &(*link)->next;
    return link;
}

static void close_part(open_part **link)
{
    open_part *part = *link;
    assert(part);
    *link = part->next;
    nq_count_free(part->count);
    free(part);
}

static void note_if_gpu_had_share(count_job *counting, const open_part *part)
{
    if (*part->made_by.names[BY_GPU])
        gpu_parts_add(&counting->on_gpus, part->query.options.part);
}

/* Notes how far a part has come. If the part is finished, this keeps its result and frees it. */
static void note_progress(count_job *counting, open_part *part)
{
    part->progress = nq_count_read(part->count).progress;
    if (part->progress < 1)
        return;
    add_result(counting, part);
    counting->last_finished = counting->results[counting->result_count - 1];
    note_if_gpu_had_share(counting, part);
    counting->finished++;
    close_part(link_to(counting, part->query.options.part));
}

/* Opens the next part at a cursor, or at its first task if the cursor is NULL. `earlier` is the
 * provenance of the work before the cursor. Returns false if the cursor is damaged, belongs to
 * another count, or has another method than the parts that were opened before. */
static bool open_at(count_job *counting, const char *cursor, const provenance *earlier)
{
    open_part part = {.query = counting->query, .made_by = *earlier, .made_by_at_start = *earlier};
    part.query.options.part = counting->parts[counting->opened];
    part.query.options.method = counting->method;
    part.query.options.cursor = cursor;
    nq_error error = count_query_start(&part.query, &part.count);
    if (error == NQ_BAD_CURSOR)
        return false;
    if (error)
        quit(EXIT_FAILURE, "out of memory");
    if (counting->opened && counting->method != nq_count_method_of(part.count)) {
        nq_count_free(part.count);
        return false;
    }
    counting->method = nq_count_method_of(part.count);
    counting->opened++;
    open_part **end = link_to(counting, part.query.options.part);
    *end = zeroed_or_quit(1, sizeof part);
    **end = part;
    note_if_gpu_had_share(counting, *end);
    note_progress(counting, *end);
    return true;
}

/* Opens the next part where the record left it, or else at its first task. */
static void open_next_part(count_job *counting)
{
    const nq_shard name = counting->parts[counting->opened];
    for (size_t i = 0; i < counting->stopped_count; i++) {
        const count_result *line = &counting->stopped[i];
        if (!part_names_are_equal(line->part, name))
            continue;
        if (open_at(counting, line->cursor, &line->made_by))
            return;
        complain("the recorded cursor of part %s is damaged, so that part starts again",
                 part_name_write(name).text);
    }
    open_at(counting, NULL, &(provenance){.run = counting->on_cpu.run});
}

/* Returns whether the link points to a part. If the link is the end of the list, this first opens
 * further parts until one of them stays open. */
static bool find_or_open_part(count_job *counting, open_part *const *link)
{
    size_t limit = smaller(counting->opened + MAX_OPENED_AT_ONCE, counting->part_count);
    while (!*link && counting->opened < limit)
        open_next_part(counting);
    return *link;
}

void count_job_rewind(count_job *counting)
{
    for (open_part *part = counting->open; part; part = part->next) {
        nq_count_rewind(part->count);
        part->made_by = part->made_by_at_start;
        part->progress = nq_count_read(part->count).progress;
        part->has_changed = true;
    }
    counting->has_rewound = true;
    counting->on_gpus.doubted = counting->on_gpus.count;
    /* A whole count that resumed from a GPU's work could only end in a total that is in doubt. */
    if (counting->on_gpus.doubted && !counting->query.is_part)
        counting->job.cancelled = true;
}

/* ---- Counting on this process's workers ---- */

provenance provenance_in(provenance on_cpu, const nq_workspace *workspace)
{
    const char *gpu = nq_workspace_device(workspace);
    if (gpu) {
        *on_cpu.names[BY_KERNEL] = '\0';
        /* The name stops at any brace, because the reader of stored lines finds their ends by their
         * braces. */
        append(on_cpu.names[BY_GPU], PROVENANCE_NAME_SIZE, "%.*s", (int)strcspn(gpu, "{}"), gpu);
    }
    return on_cpu;
}

/* Steps a part once. Returns false if other workers hold all of the part's work.
 *
 * The library's step releases the job's lock while it runs a span, and so many workers can share a
 * part. A count by search has no spans, and the library's step keeps the lock. So if the job has
 * several such parts, a worker reserves one part and releases the lock itself. If the job has only
 * one, the lock is kept, so that a checkpoint can read the cursor between steps. */
static bool step_part(count_job *counting, open_part *part, nq_workspace *workspace)
{
    if (part->is_reserved)
        return false;
    const bool is_search = counting->method == NQ_COUNT_SEARCH;
    const size_t times_unlocked = counting->job.times_unlocked;
    part->is_reserved = is_search && counting->part_count > 1;
    if (part->is_reserved)
        job_begin_unlocked(&counting->job);
    provenance made_by = provenance_in(counting->on_cpu, workspace);
    const nanos start = clock_now();
    nq_count_step(part->count, workspace, STEP_WORK);
    made_by.time = clock_now() - start;
    if (part->is_reserved)
        job_end_unlocked(&counting->job);
    part->is_reserved = false;

    /* A step by spans keeps the lock only if it found no span to take. */
    const bool kept_lock = counting->job.times_unlocked == times_unlocked;
    if (kept_lock && !is_search)
        return false;
    if (!nq_workspace_fault(workspace))
        provenance_add(&part->made_by, &made_by);
    if (nq_workspace_has_miscounted(workspace))
        count_job_rewind(counting);
    part->has_changed = true;
    note_progress(counting, part);
    return true;
}

static bool step(job *self, nq_workspace *workspace)
{
    count_job *counting = (count_job *)self;
    open_part **link = &counting->open;
    while (find_or_open_part(counting, link) && !step_part(counting, *link, workspace))
        link = &(*link)->next;
    return counting->finished < counting->part_count;
}

static void end(job *self, stop_reason why)
{
    count_job *counting = (count_job *)self;
    /* Our pool has no other job, so it gives this reason only when its last GPU has failed. */
    counting->lost_all_workers = why == STOP_OVERLOADED;
    counting->has_ended = true;
    signals_wake();
}

/* ---- Lending work to other processes ---- */

bool count_job_lend(count_job *counting, uint64_t work, nq_shard *part, nq_span *span)
{
    for (open_part **link = &counting->open; find_or_open_part(counting, link);
         link = &(*link)->next) {
        *part = (*link)->query.options.part;
        if (nq_count_take((*link)->count, work, span))
            return true;
    }
    return false;
}

void count_job_settle(count_job *counting, nq_shard part, nq_span span, const nq_wide_tally *tally,
                      const provenance *made_by)
{
    open_part *owner = *link_to(counting, part);
    assert(owner); /* A part stays open while a span of it is lent. */
    nq_count_settle_wide(owner->count, span, tally);
    if (tally)
        provenance_add(&owner->made_by, made_by);
    owner->has_changed = true;
    note_progress(counting, owner);
}

/* ---- Starting and freeing ---- */

static void drop_earlier_start(count_job *counting)
{
    while (counting->open)
        close_part(&counting->open);
    counting->job = (job){step, end, JOB_DEFAULTS};
    counting->method = counting->query.options.method;
    counting->opened = 0;
    counting->finished = 0;
    counting->result_count = 0;
}

bool count_job_resume(count_job *counting, const char *cursor, const provenance *earlier)
{
    drop_earlier_start(counting);
    return open_at(counting, cursor, earlier);
}

void count_job_start(count_job *counting)
{
    drop_earlier_start(counting);
    if (!counting->part_count)
        return;
    /* --cursor does not say which run began the work, so the provenance names no run. */
    const char *cursor = counting->query.options.cursor;
    if (!cursor)
        open_next_part(counting);
    else if (!open_at(counting, cursor, &(provenance){0}))
        quit(EXIT_USAGE, "--cursor is damaged, or comes from another count");
}

void count_job_free(count_job *counting)
{
    while (counting->open)
        close_part(&counting->open);
    free(counting->results);
    free(counting->on_gpus.names);
}
