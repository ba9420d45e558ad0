/* A count's ledger: hands out spans of tasks in order, and adds up tallies that come back in any.
 */
#include <stdlib.h>
#include <string.h>

#include "board/options.h"
#include "complete/prune.h"
#include "count/choice.h"
#include "count/method.h"
#include "kernel/kernel.h"

typedef struct {
    nq_span span;
    nq_wide_tally behind; /* Of the settled spans between this one and the next unsettled one. */
    bool is_given_back;
} unsettled_span;

struct nq_count {
    nq_count_method name;
    const count_method *method;
    void *plan;
    uint64_t tasks;
    unsigned n;
    nq_shard shard;
    bool is_empty;
    uint64_t problem_id, fingerprint; /* The second covers the part too. */
    uint64_t next;                    /* The first task not handed out. */
    nq_wide_tally settled;            /* Of the tasks before the first unsettled span. */
    size_t takers, unsettled_count, given_back_count;
    unsettled_span unsettled[];
};

/* Each taker may also have left a span that it gave back. */
static size_t own_bytes(size_t takers)
{
    return sizeof(nq_count) + 2 * takers * sizeof(unsettled_span);
}

/* Shards take turns, task by task, so that they come out about equally large. */
static task_range own_tasks(const nq_count *count, uint64_t first, uint64_t end)
{
    uint64_t parts = count->shard.parts;
    first += (count->shard.index + parts - first % parts) % parts;
    return (task_range){smaller(first, end), end, parts};
}

static const count_method *const methods[] = {[NQ_COUNT_COLOURS] = &nqi_by_colours,
                                              [NQ_COUNT_HALVES] = &nqi_by_halves,
                                              [NQ_COUNT_SEARCH] = &nqi_by_search};

/* A search finds its boards one by one, so 64 bits would last it for centuries. */
static cursor_kind kind_of(const nq_count *count)
{
    bool is_wide = count->name == NQ_COUNT_COLOURS && count->n > NQ_MAX_COUNTED_N;
    return is_wide ? CURSOR_WIDE_COLOURS : methods[count->name]->kind;
}

static bool open_cursor(nq_count *count, const char *cursor, cursor_fields *fields)
{
    for (count->name = NQ_COUNT_COLOURS; count->name <= NQ_COUNT_SEARCH; count->name++)
        if (nqi_cursor_open(fields, kind_of(count), count->fingerprint, cursor))
            return true;
    return false;
}

static bool resume(nq_count *count, cursor_fields *fields)
{
    count->next = nqi_cursor_get(fields, 64);
    count->settled.boards.low = nqi_cursor_get(fields, 64);
    if (kind_of(count) == CURSOR_WIDE_COLOURS)
        count->settled.boards.high = nqi_cursor_get(fields, 64);
    count->settled.turns = nqi_cursor_get(fields, 64);
    const pausing_tasks *pausing = count->method->pausing;
    if (pausing && (own_tasks(count, count->next, count->tasks).first != count->next ||
                    !pausing->load(count->plan, count->next, fields)))
        return false;
    return nqi_cursor_ended(fields) && count->next <= count->tasks;
}

static nq_error start(nq_count *count, const nq_problem *problem, const grid *g, const char *cursor)
{
    nq_shard shard = count->shard;
    count->n = g->n;
    count->is_empty = g->empty;
    count->problem_id = g->fingerprint;
    count->fingerprint = scramble(g->fingerprint ^ ((uint64_t)shard.index << 32 | shard.parts));
    cursor_fields fields;
    if (cursor && !open_cursor(count, cursor, &fields))
        return NQ_BAD_CURSOR;
    count->name = count->name ? count->name : nqi_faster_method(g);
    count->method = methods[count->name];
    if (g->n > count->method->max_n || (g->empty && count->name == NQ_COUNT_SEARCH))
        return NQ_BAD_ARGUMENT;
    if (!(count->plan = malloc(count->method->plan_bytes(g->n))))
        return NQ_NO_MEMORY;
    count->tasks = count->method->prepare(count->plan, problem, g, shard.parts);
    if (cursor && !resume(count, &fields))
        return NQ_BAD_CURSOR;
    count->next =
        nqi_is_hopeless(g) ? count->tasks : own_tasks(count, count->next, count->tasks).first;
    return NQ_OK;
}

nq_error nq_count_start(const nq_problem *problem, const nq_count_options *options,
                        nq_count **count)
{
    if (!ARE_WHOLE(options) || !count)
        return NQ_BAD_ARGUMENT;
    nq_shard part = {options->part.index, options->part.parts + !options->part.parts};
    size_t takers = options->takers ? options->takers : 1;
    if (part.index >= part.parts || part.parts > NQ_MAX_SHARDS || takers > INT32_MAX ||
        options->method > NQ_COUNT_SEARCH)
        return NQ_BAD_ARGUMENT;
    grid *g;
    nq_error error = nqi_grid_new(problem, NQ_MAX_N, &g);
    if (error)
        return error;
    nq_count *made = malloc(own_bytes(takers));
    if (made)
        *made = (nq_count){options->method, .shard = part, .takers = takers};
    error = made ? start(made, problem, g, options->cursor) : NQ_NO_MEMORY;
    free(g);
    if (error)
        nq_count_free(made);
    else
        *count = made;
    return error;
}

nq_count_method nq_count_method_of(const nq_count *count)
{
    return count->name;
}

uint64_t nq_count_problem_id(const nq_count *count)
{
    return count->problem_id;
}

static bool can_run(const nq_count *count, const nq_workspace *workspace)
{
    return count && workspace &&
           (!count->method->fits || count->method->fits(count->plan, workspace));
}

static uint64_t cut(const nq_count *count, nq_span tasks, uint64_t work)
{
    return count->method->cut(count->plan, own_tasks(count, tasks.first, tasks.end), work);
}

/* A faster taker may have given the span back, so it is cut anew if there is room for the rest. */
static nq_span take_again(nq_count *count, uint64_t work)
{
    unsettled_span *at = count->unsettled, *end = at + count->unsettled_count;
    while (!at->is_given_back)
        at++;
    nq_span span = {at->span.first, cut(count, at->span, work)};
    if (span.end < at->span.end && count->unsettled_count < 2 * count->takers) {
        memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
        count->unsettled_count++;
        at[1].span.first = span.end;
        *at = (unsettled_span){.span = span};
    } else {
        at->is_given_back = false;
        count->given_back_count--;
    }
    return at->span;
}

bool nq_count_take(nq_count *count, uint64_t work, nq_span *span)
{
    if (!count || !span || count->method->pausing ||
        count->unsettled_count - count->given_back_count == count->takers)
        return false;
    if (count->given_back_count) {
        *span = take_again(count, work);
        return true;
    }
    if (count->next == count->tasks)
        return false;
    *span = (nq_span){count->next, cut(count, (nq_span){count->next, count->tasks}, work)};
    count->unsettled[count->unsettled_count++] = (unsettled_span){.span = *span};
    count->next = span->end;
    return true;
}

bool nq_count_run_wide(const nq_count *count, nq_workspace *workspace, nq_span span,
                       nq_wide_tally *tally)
{
    if (!can_run(count, workspace) || count->method->pausing || span.first > span.end ||
        span.end > count->tasks || !tally)
        return false;
    *tally = (nq_wide_tally){0};
    return count->method->run(count->plan, workspace, own_tasks(count, span.first, span.end),
                              tally);
}

nq_error nq_count_settle_wide(nq_count *count, nq_span span, const nq_wide_tally *tally)
{
    if (!count)
        return NQ_BAD_ARGUMENT;
    unsettled_span *at = count->unsettled, *end = at + count->unsettled_count;
    while (at < end && at->span.first != span.first)
        at++;
    if (at == end || at->span.end != span.end || at->is_given_back)
        return NQ_BAD_ARGUMENT;
    if (!tally) {
        at->is_given_back = true;
        count->given_back_count++;
        return NQ_OK;
    }
    nq_wide_tally_add(&at->behind, *tally);
    nq_wide_tally_add(at > count->unsettled ? &at[-1].behind : &count->settled, at->behind);
    memmove(at, at + 1, (size_t)(end - at - 1) * sizeof *at);
    count->unsettled_count--;
    return NQ_OK;
}

static uint64_t first_unsettled_task(const nq_count *count)
{
    return count->unsettled_count ? count->unsettled[0].span.first : count->next;
}

nq_status nq_count_step(nq_count *count, nq_workspace *workspace, uint64_t work)
{
    if (!can_run(count, workspace))
        return NQ_MISUSED;
    const pausing_tasks *pausing = count->method->pausing;
    for (effort e = {work + !work, 0}; pausing && count->next < count->tasks && has_effort(&e);)
        if (pausing->go_on(count->plan, workspace, count->next, &e, &count->settled.boards.low))
            count->next = own_tasks(count, count->next + 1, count->tasks).first;
    nq_span span;
    uint64_t pace =
        count->is_empty && count->name == NQ_COUNT_COLOURS ? nq_workspace_pace(workspace) : 1;
    if (nq_count_take(count, smaller(work, UINT64_MAX / pace) * pace, &span)) {
        nq_wide_tally tally;
        leave_lock(workspace);
        bool is_run = nq_count_run_wide(count, workspace, span, &tally);
        rejoin_lock(workspace);
        nq_count_settle_wide(count, span, is_run ? &tally : NULL);
    }
    return first_unsettled_task(count) == count->tasks ? NQ_DONE : NQ_PAUSED;
}

nq_wide_tally nq_count_wide_tally(const nq_count *count)
{
    return count->settled;
}

nq_count_result nq_count_read(const nq_count *count)
{
    uint64_t done = first_unsettled_task(count), tasks = count->tasks;
    nq_count_result result = {done == tasks, .progress = 1,
                              .boards = narrowed_or_refused(count->settled.boards)};
    if (!result.complete) {
        const double almost = 1 - 1e-12; /* A double cannot tell the last of 2^60 tasks from 1. */
        const pausing_tasks *pausing = count->method->pausing;
        double under_way = pausing ? pausing->progress(count->plan) : 0;
        result.progress = ((double)done + under_way) / (double)tasks;
        result.progress = result.progress < almost ? result.progress : almost;
    } else if (count->is_empty && count->shard.parts == 1) {
        nq_wide classes;
        result.has_unique = nq_wide_classes(count->n, count->settled, &classes);
        result.unique = narrowed_or_refused(classes);
    }
    return result;
}

void nq_count_cursor(const nq_count *count, char cursor[NQ_CURSOR_SIZE])
{
    cursor_fields fields;
    nqi_cursor_begin(&fields, kind_of(count), cursor);
    nqi_cursor_put(&fields, first_unsettled_task(count), 64);
    nqi_cursor_put(&fields, count->settled.boards.low, 64);
    if (kind_of(count) == CURSOR_WIDE_COLOURS)
        nqi_cursor_put(&fields, count->settled.boards.high, 64);
    nqi_cursor_put(&fields, count->settled.turns, 64);
    if (count->method->pausing)
        count->method->pausing->save(count->plan, &fields);
    nqi_cursor_seal(&fields, count->fingerprint);
}

void nq_count_free(nq_count *count)
{
    if (count)
        free(count->plan);
    free(count);
}

size_t nq_count_memory(const nq_problem *problem, size_t takers)
{
    if (!problem)
        return 0;
    size_t plan = 0;
    nq_count_method last = is_empty(problem) ? NQ_COUNT_HALVES : NQ_COUNT_SEARCH;
    for (nq_count_method m = NQ_COUNT_COLOURS; m <= last; m++)
        if (problem->n <= methods[m]->max_n && methods[m]->plan_bytes(problem->n) > plan)
            plan = methods[m]->plan_bytes(problem->n);
    return own_bytes(takers ? takers : 1) + plan + grid_bytes(problem->n);
}
