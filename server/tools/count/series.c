#include "tools/count/series.h"

#include <string.h>

#include "tools/cli/quit.h"

static count_result result_of(series *s, const open_part *p)
{
    count_result result = count_query_result(&p->query, p->count, s->cursor);
    if (result.divided == BY_PARTS) /* A part with no task has had no worker. */
        result.made_by = *p->made_by.names[BY_VERSION] || !result.complete ? p->made_by : s->worker;
    return result;
}

count_result series_result(series *s)
{
    return s->open_count ? result_of(s, s->open[0]) : s->latest;
}

static void note_progress(series *s, size_t index)
{
    open_part *p = s->open[index];
    p->progress = nq_count_read(p->count).progress;
    if (p->progress < 1)
        return;
    if (s->result_count == s->result_room)
        s->results =
            resize_or_quit(s->results, s->result_room += s->result_room + 1, sizeof *s->results);
    s->results[s->result_count++] = s->latest = result_of(s, p);
    s->ended++;
    nq_count_free(p->count);
    free(p);
    memmove(&s->open[index], &s->open[index + 1], (--s->open_count - index) * sizeof(open_part *));
}

nq_error series_begin_part(series *s, const maker *earlier)
{
    open_part p = {s->query, .made_by = *earlier};
    p.query.options.part = s->parts[s->begun];
    nq_error error = count_query_start(&p.query, &p.count);
    if (error)
        return error;
    s->query.options.method = nq_count_method_of(p.count);
    s->open = resize_or_quit(s->open, s->open_count + 1, sizeof(open_part *));
    *(s->open[s->open_count++] = zeroed_or_quit(1, sizeof p)) = p;
    s->begun++;
    note_progress(s, s->open_count - 1);
    return NQ_OK;
}

static size_t index_of(const series *s, nq_shard part)
{
    size_t i = 0;
    while (memcmp(&s->open[i]->query.options.part, &part, sizeof part) != 0)
        i++;
    return i;
}

/* Parts with no task end at once. Only so many are begun, to keep the step short. */
static void open_one_more(series *s)
{
    size_t open_count = s->open_count, end = smaller(s->begun + 100, s->part_count);
    while (s->open_count == open_count && s->begun < end)
        if (series_begin_part(s, &(maker){0}))
            quit(EXIT_FAILURE, "out of memory");
}

open_part *series_take(series *s, uint64_t work, nq_span *span)
{
    if (s->query.options.method == NQ_COUNT_SEARCH)
        return NULL;
    for (size_t i = 0;; i++) {
        if (i == s->open_count)
            open_one_more(s);
        if (i == s->open_count)
            return NULL;
        if (nq_count_take(s->open[i]->count, work, span))
            return s->open[i];
    }
}

void series_settle(series *s, nq_shard part, nq_span span, const nq_wide_tally *tally,
                   const maker *by)
{
    size_t index = index_of(s, part);
    nq_count_settle_wide(s->open[index]->count, span, tally);
    if (tally)
        maker_add(&s->open[index]->made_by, by);
    note_progress(s, index);
}

/* A search has no spans, so each worker takes a part of its own. The only part keeps the lock, so
 * that its cursor can be read between steps. */
static void step_search(series *s, nq_workspace *workspace, maker by)
{
    size_t i = 0;
    while (i < s->open_count && s->open[i]->is_held)
        i++;
    if (i == s->open_count)
        open_one_more(s);
    if (i == s->open_count)
        return;
    open_part *p = s->open[i];
    if ((p->is_held = s->part_count > 1))
        job_leave(&s->job);
    nanos start = clock_now();
    nq_count_step(p->count, workspace, STEP_WORK);
    by.time = clock_now() - start;
    if (p->is_held)
        job_rejoin(&s->job);
    p->is_held = false;
    maker_add(&p->made_by, &by);
    note_progress(s, index_of(s, p->query.options.part));
}

maker maker_with(maker thread, const nq_workspace *workspace)
{
    const char *gpu = nq_workspace_device(workspace);
    if (gpu) { /* Braces mark off a part's line. */
        *thread.names[BY_KERNEL] = '\0';
        append(thread.names[BY_GPU], MAKER_NAME_SIZE, "%.*s", (int)strcspn(gpu, "{}"), gpu);
    }
    return thread;
}

bool series_step(job *self, nq_workspace *workspace)
{
    series *s = (series *)self;
    maker by = maker_with(s->worker, workspace);
    nq_span span;
    const open_part *p = series_take(s, STEP_WORK * nq_workspace_pace(workspace), &span);
    if (p) {
        nq_wide_tally tally;
        job_leave(self);
        nanos start = clock_now();
        bool is_run = nq_count_run_wide(p->count, workspace, span, &tally);
        by.time = clock_now() - start;
        job_rejoin(self);
        series_settle(s, p->query.options.part, span, is_run ? &tally : NULL, &by);
    } else if (s->query.options.method == NQ_COUNT_SEARCH) {
        step_search(s, workspace, by);
    }
    return s->ended < s->part_count;
}

double series_progress(const series *s)
{
    double parts = (double)s->ended;
    for (size_t i = 0; i < s->open_count; i++)
        parts += s->open[i]->progress;
    return parts / (double)s->part_count;
}

void series_free(series *s)
{
    for (size_t i = 0; i < s->open_count; i++) {
        nq_count_free(s->open[i]->count);
        free(s->open[i]);
    }
    free((void *)s->open);
    free(s->results);
}
