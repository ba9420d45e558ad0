#include "tools/count/count_job.h"

#include <assert.h>
#include <string.h>

#include "tools/cli/quit.h"
#include "tools/cli/signals.h"

/* A part with no task finishes as it is opened. This bound keeps a step short among such parts. */
enum { MAX_OPENED_AT_ONCE = 100 };

struct open_part {
    open_part *next;
    count_query query;
    nq_count *count;
    provenance made_by;
    double progress;
    bool is_reserved; /* A worker is stepping this part's search, without the job's lock. */
};

static count_result result_of(count_job *counting, const open_part *part)
{
    count_result result = count_query_result(&part->query, part->count, counting->cursor);
    bool needed_no_worker = result.complete && !*part->made_by.names[BY_VERSION];
    if (result.divided == BY_PARTS)
        result.made_by = needed_no_worker ? counting->thread : part->made_by;
    return result;
}

count_result count_job_result(count_job *counting)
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

/* Returns the link that points to the open part of that name, or else the link at the list's end.
 */
static open_part **link_to(count_job *counting, nq_shard name)
{
    open_part **link = &counting->open;
    while (*link && memcmp(&(*link)->query.options.part, &name, sizeof name) != 0)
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

/* Notes how far a part has come. If the part is finished, this keeps its result and frees it. */
static void note_progress(count_job *counting, open_part *part)
{
    part->progress = nq_count_read(part->count).progress;
    if (part->progress < 1)
        return;
    counting->results =
        resize_or_quit(counting->results, counting->result_count + 1, sizeof(count_result));
    counting->last_finished = result_of(counting, part);
    counting->results[counting->result_count++] = counting->last_finished;
    counting->finished++;
    close_part(link_to(counting, part->query.options.part));
}

/* Returns false if the cursor, which may be NULL, does not fit the part. */
static bool open_next_part(count_job *counting, const char *cursor, const provenance *earlier)
{
    open_part part = {.query = counting->query, .made_by = *earlier};
    part.query.options.part = counting->parts[counting->opened];
    part.query.options.method = counting->method;
    part.query.options.cursor = cursor;
    nq_error error = count_query_start(&part.query, &part.count);
    if (error == NQ_BAD_CURSOR)
        return false;
    if (error)
        quit(EXIT_FAILURE, "out of memory");
    counting->method = nq_count_method_of(part.count);
    counting->opened++;
    open_part **end = link_to(counting, part.query.options.part);
    *end = zeroed_or_quit(1, sizeof part);
    **end = part;
    note_progress(counting, *end);
    return true;
}

/* Returns whether the link points to a part. At the end of the list, it tries to open one. */
static bool has_part(count_job *counting, open_part *const *link)
{
    size_t limit = smaller(counting->opened + MAX_OPENED_AT_ONCE, counting->part_count);
    while (!*link && counting->opened < limit)
        open_next_part(counting, NULL, &(provenance){0});
    return *link;
}

/* ---- Counting on this process's workers ---- */

provenance provenance_in(provenance thread, const nq_workspace *workspace)
{
    const char *gpu = nq_workspace_device(workspace);
    if (gpu) {
        *thread.names[BY_KERNEL] = '\0';
        /* The name stops at any brace, which a line's strings must not contain. */
        append(thread.names[BY_GPU], PROVENANCE_NAME_SIZE, "%.*s", (int)strcspn(gpu, "{}"), gpu);
    }
    return thread;
}

/* Steps a part once. Returns false if other workers hold all of the part's work.
 *
 * The library's step releases the job's lock while it runs a span, and so many workers can share a
 * part. A search has no spans, and its step keeps the lock. So among several parts, a worker
 * reserves one search and releases the lock itself. A lone search stays under the lock, so that a
 * checkpoint can read its cursor between steps. */
static bool step_part(count_job *counting, open_part *part, nq_workspace *workspace)
{
    if (part->is_reserved)
        return false;
    const bool is_search = counting->method == NQ_COUNT_SEARCH;
    const size_t unlock_count = counting->job.unlock_count;
    part->is_reserved = is_search && counting->part_count > 1;
    if (part->is_reserved)
        job_begin_unlocked(&counting->job);
    provenance made_by = provenance_in(counting->thread, workspace);
    const nanos start = clock_now();
    nq_count_step(part->count, workspace, STEP_WORK);
    made_by.time = clock_now() - start;
    if (part->is_reserved)
        job_end_unlocked(&counting->job);
    part->is_reserved = false;

    const bool kept_lock = counting->job.unlock_count == unlock_count;
    if (kept_lock && !is_search)
        return false;
    if (!nq_workspace_fault(workspace))
        provenance_add(&part->made_by, &made_by);
    note_progress(counting, part);
    return true;
}

static bool step(job *self, nq_workspace *workspace)
{
    count_job *counting = (count_job *)self;
    open_part **link = &counting->open;
    while (has_part(counting, link) && !step_part(counting, *link, workspace))
        link = &(*link)->next;
    return counting->finished < counting->part_count;
}

static void end(job *self, stop_reason why)
{
    count_job *counting = (count_job *)self;
    counting->lost_all_workers = why == STOP_OVERLOADED;
    counting->has_ended = true;
    signals_wake();
}

/* ---- Lending work to other processes ---- */

bool count_job_lend(count_job *counting, uint64_t work, nq_shard *part, nq_span *span)
{
    for (open_part **link = &counting->open; has_part(counting, link); link = &(*link)->next) {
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
    note_progress(counting, owner);
}

/* ---- Starting and freeing ---- */

bool count_job_resume(count_job *counting, const char *cursor, const provenance *earlier)
{
    while (counting->open)
        close_part(&counting->open);
    counting->job = (job){step, end, JOB_DEFAULTS};
    counting->method = counting->query.options.method;
    counting->opened = 0;
    counting->finished = 0;
    counting->result_count = 0;
    return !counting->part_count || open_next_part(counting, cursor, earlier);
}

void count_job_start(count_job *counting)
{
    if (!count_job_resume(counting, counting->query.options.cursor, &(provenance){0}))
        quit(EXIT_USAGE, "--cursor is damaged, or comes from another count");
}

void count_job_free(count_job *counting)
{
    while (counting->open)
        close_part(&counting->open);
    free(counting->results);
}
