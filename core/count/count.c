/* This file does the bookkeeping of a count, whatever its method. It hands out work, adds up the
 * results, and writes and reads cursors.
 *
 * How it works. A method divides a count into numbered "tasks" (see method.h). A "span" is a range
 * of tasks with consecutive numbers. A thread takes a span, runs it to get a "tally", and "settles"
 * the span by handing the tally in. A thread that cannot finish gives its span back, and the span
 * is handed out again.
 *
 * Spans go out in order, but come back in any order. A cursor is only one task number and one
 * tally, so it can record only the tasks before the first unsettled span. The tally of a later span
 * waits with the unsettled span before it. For example:
 *
 *     tasks     0-9       10-19       20-29     30-39       40 on
 *     state     settled   unsettled   settled   unsettled   not handed out
 *
 * Here `settled` holds the tally of tasks 0-9, and a cursor resumes at task 10. The tally of 20-29
 * is in the entry of 10-19. When 10-19 is settled, both tallies move to `settled`, and a cursor
 * resumes at task 30. So the memory depends on the number of threads, however far one of them lags.
 *
 * A device, such as a GPU, that is caught miscounting may have spoiled any tally that it gave, and
 * those tallies are mixed with the others. So the count "rewinds" to where it began. The spans that
 * are running at that moment are "void": their tallies are ignored, and no span goes out until all
 * are back. */
#include <stdlib.h>
#include <string.h>

#include "board/options.h"
#include "complete/prune.h"
#include "count/accelerator.h"
#include "count/method.h"
#include "kernel/kernel.h"

typedef struct {
    nq_span span;
    /* This is the tally of the settled spans between this span and the next unsettled one. */
    nq_wide_tally settled_after;
    bool is_given_back;
} unsettled_span;

struct nq_count {
    nq_count_method method_id;
    const count_method *method;
    void *plan;     /* The method keeps its own data here. */
    uint64_t tasks; /* This is the number of tasks in all parts together. */
    unsigned n;
    nq_shard part;             /* This is the part to count. */
    bool is_empty;             /* The board has no given queens and no blocked squares. */
    uint64_t problem_id;       /* This is a hash of the problem. */
    uint64_t fingerprint;      /* This hash covers the part too, and ties cursors to this count. */
    uint64_t next;             /* This is the first task that has not been handed out. */
    nq_wide_tally settled;     /* This is the tally of the tasks before the first unsettled span. */
    uint64_t first_task;       /* The count began at this task, which a cursor may have given. */
    nq_wide_tally first_tally; /* This is the tally of the tasks before `first_task`. */
    contributors devices;      /* These have worked on the count since it began or last rewound. */
    bool has_void_spans;       /* The unsettled spans were all taken before a rewind. */
    size_t threads, unsettled_count, given_back_count;
    /* These are in the order of their tasks, and include the spans given back. */
    unsettled_span unsettled[];
};

/* There is room for two spans for each thread: one that it is running, and one that it gave
 * back. */
static size_t count_bytes(size_t threads)
{
    return sizeof(nq_count) + 2 * threads * sizeof(unsettled_span);
}

/* Returns the tasks from `first` up to `end` that belong to this count's part. Part i of k has the
 * tasks i, i + k, i + 2k and so on, which makes the parts about equally large. */
static task_range tasks_of_part(const nq_count *count, uint64_t first, uint64_t end)
{
    uint64_t parts = count->part.parts;
    first += (count->part.index + parts - first % parts) % parts;
    return (task_range){smaller(first, end), end, parts};
}

/* Returns the part's first task from `task` on, or count->tasks if there is none. */
static uint64_t first_task_from(const nq_count *count, uint64_t task)
{
    return tasks_of_part(count, task, count->tasks).first;
}

static const count_method *const methods[] = {[NQ_COUNT_COLOURS] = &nqi_by_colours,
                                              [NQ_COUNT_HALVES] = &nqi_by_halves,
                                              [NQ_COUNT_SEARCH] = &nqi_by_search};

/* Only the largest counts by colours need a cursor with 128 bits for the boards. A search finds its
 * boards one by one, so 64 bits would last it for centuries. */
static cursor_kind cursor_kind_of(const nq_count *count)
{
    bool is_wide = count->method_id == NQ_COUNT_COLOURS && count->n > NQ_MAX_COUNTED_N;
    return is_wide ? CURSOR_WIDE_COLOURS : methods[count->method_id]->kind;
}

/* Tries the cursor with each method, and leaves in count->method_id the method that wrote it.
 * Returns false if the cursor is not one of this count's. */
static bool open_cursor(nq_count *count, const char *cursor, cursor_fields *fields)
{
    for (count->method_id = NQ_COUNT_COLOURS; count->method_id <= NQ_COUNT_SEARCH;
         count->method_id++)
        if (nqi_cursor_open(fields, cursor_kind_of(count), count->fingerprint, cursor))
            return true;
    return false;
}

/* Restores the count from the cursor's fields. Returns false if the fields make no sense. */
static bool resume(nq_count *count, cursor_fields *fields)
{
    count->next = nqi_cursor_get(fields, 64);
    count->settled.boards.low = nqi_cursor_get(fields, 64);
    if (cursor_kind_of(count) == CURSOR_WIDE_COLOURS)
        count->settled.boards.high = nqi_cursor_get(fields, 64);
    count->settled.turns = nqi_cursor_get(fields, 64);
    /* A paused task has a state of its own, which makes sense only for a task of this part. */
    if (count->method->load) {
        bool is_in_part = first_task_from(count, count->next) == count->next;
        if (!is_in_part || !count->method->load(count->plan, count->next, fields))
            return false;
    }
    return nqi_cursor_ended(fields) && count->next <= count->tasks;
}

/* Chooses the method, prepares its plan, and moves to the first task. A cursor's method overrides
 * the method that was asked for. */
static nq_error start(nq_count *count, const nq_problem *problem, const grid *g, const char *cursor)
{
    const nq_shard part = count->part;
    count->n = g->n;
    count->is_empty = g->empty;
    count->problem_id = g->fingerprint;
    count->fingerprint = scramble(g->fingerprint ^ ((uint64_t)part.index << 32 | part.parts));
    cursor_fields fields;
    if (cursor && !open_cursor(count, cursor, &fields))
        return NQ_BAD_CURSOR;
    if (count->method_id == NQ_COUNT_AUTO)
        count->method_id = nqi_fastest_method(g);
    count->method = methods[count->method_id];
    /* The method `search` is only for problems with given queens or blocked squares. */
    if (g->n > count->method->max_n || (g->empty && count->method_id == NQ_COUNT_SEARCH))
        return NQ_BAD_ARGUMENT;
    count->plan = malloc(count->method->plan_bytes(g->n));
    if (!count->plan)
        return NQ_NO_MEMORY;
    count->tasks = count->method->prepare(count->plan, problem, g, part.parts);
    if (cursor && !resume(count, &fields))
        return NQ_BAD_CURSOR;
    count->next = nqi_is_hopeless(g) ? count->tasks : first_task_from(count, count->next);
    count->first_task = count->next;
    count->first_tally = count->settled;
    return NQ_OK;
}

nq_error nq_count_start(const nq_problem *problem, const nq_count_options *options,
                        nq_count **count)
{
    if (!HAS_ALL_MEMBERS(options) || !count)
        return NQ_BAD_ARGUMENT;
    nq_shard part = {options->part.index, options->part.parts ? options->part.parts : 1};
    size_t threads = options->takers ? options->takers : 1;
    if (part.index >= part.parts || part.parts > NQ_MAX_SHARDS || threads > INT32_MAX ||
        options->method > NQ_COUNT_SEARCH)
        return NQ_BAD_ARGUMENT;
    grid *g;
    nq_error error = nqi_grid_new(problem, NQ_MAX_N, &g);
    if (error)
        return error;
    nq_count *created = malloc(count_bytes(threads));
    if (created)
        *created = (nq_count){.method_id = options->method, .part = part, .threads = threads};
    error = created ? start(created, problem, g, options->cursor) : NQ_NO_MEMORY;
    free(g);
    if (error)
        nq_count_free(created);
    else
        *count = created;
    return error;
}

nq_count_method nq_count_method_of(const nq_count *count)
{
    return count->method_id;
}

uint64_t nq_count_problem_id(const nq_count *count)
{
    return count->problem_id;
}

/* Returns false for a method that pauses within its tasks, and so runs only one at a time. */
static bool has_spans(const nq_count *count)
{
    return count->method->cut != NULL;
}

static bool can_run(const nq_count *count, const nq_workspace *workspace)
{
    return count && workspace &&
           (!count->method->fits || count->method->fits(count->plan, workspace));
}

/* Returns where a span from the start of `tasks` should end, so that it takes about `work`. */
static uint64_t span_end(const nq_count *count, nq_span tasks, uint64_t work)
{
    return count->method->cut(count->plan, tasks_of_part(count, tasks.first, tasks.end), work);
}

/* Hands out the first span that was given back; the caller has checked that there is one. The span
 * may have been sized for a much faster worker, such as a GPU. So the span is cut to `work`, if
 * `unsettled` has room to hold the rest as a span of its own. */
static nq_span take_given_back(nq_count *count, uint64_t work)
{
    unsettled_span *entry = count->unsettled, *end = entry + count->unsettled_count;
    while (entry < end - 1 && !entry->is_given_back)
        entry++;
    nq_span span = {entry->span.first, span_end(count, entry->span, work)};
    if (span.end < entry->span.end && count->unsettled_count < 2 * count->threads) {
        memmove(entry + 1, entry, (size_t)(end - entry) * sizeof *entry);
        count->unsettled_count++;
        entry[1].span.first = span.end;
        *entry = (unsettled_span){.span = span};
    } else {
        entry->is_given_back = false;
        count->given_back_count--;
    }
    return entry->span;
}

nq_error nq_count_rewind(nq_count *count)
{
    if (!count || !has_spans(count))
        return NQ_BAD_ARGUMENT;
    size_t running = 0;
    for (size_t i = 0; i < count->unsettled_count; i++)
        if (!count->unsettled[i].is_given_back)
            count->unsettled[running++] = count->unsettled[i];
    count->unsettled_count = running;
    count->given_back_count = 0;
    count->has_void_spans = running > 0;
    count->next = count->first_task;
    count->settled = count->first_tally;
    nqi_contributors_clear(&count->devices);
    return NQ_OK;
}

bool nq_count_drop_miscounted(nq_count *count)
{
    return count && nqi_contributors_have_miscounted(&count->devices) &&
           nq_count_rewind(count) == NQ_OK;
}

bool nq_count_take(nq_count *count, uint64_t work, nq_span *span)
{
    if (!count || !span || !has_spans(count))
        return false;
    nq_count_drop_miscounted(count);
    size_t running = count->unsettled_count - count->given_back_count;
    if (running == count->threads || count->has_void_spans)
        return false;
    if (count->given_back_count) {
        *span = take_given_back(count, work);
        return true;
    }
    if (count->next == count->tasks)
        return false;
    *span = (nq_span){count->next, span_end(count, (nq_span){count->next, count->tasks}, work)};
    count->unsettled[count->unsettled_count++] = (unsettled_span){.span = *span};
    count->next = span->end;
    return true;
}

bool nq_count_run_wide(const nq_count *count, nq_workspace *workspace, nq_span span,
                       nq_wide_tally *tally)
{
    if (!can_run(count, workspace) || !has_spans(count) || span.first > span.end ||
        span.end > count->tasks || !tally)
        return false;
    *tally = (nq_wide_tally){0};
    return count->method->run(count->plan, workspace, tasks_of_part(count, span.first, span.end),
                              tally);
}

static void remove_entry(nq_count *count, unsettled_span *entry)
{
    count->unsettled_count--;
    memmove(entry, entry + 1,
            (size_t)(count->unsettled + count->unsettled_count - entry) * sizeof *entry);
}

nq_error nq_count_settle_wide(nq_count *count, nq_span span, const nq_wide_tally *tally)
{
    if (!count)
        return NQ_BAD_ARGUMENT;
    nq_count_drop_miscounted(count);
    unsettled_span *entry = count->unsettled, *end = entry + count->unsettled_count;
    while (entry < end && entry->span.first != span.first)
        entry++;
    if (entry == end || entry->span.end != span.end || entry->is_given_back)
        return NQ_BAD_ARGUMENT;
    if (count->has_void_spans) {
        remove_entry(count, entry);
        count->has_void_spans = count->unsettled_count > 0;
        return NQ_OK;
    }
    if (!tally) {
        entry->is_given_back = true;
        count->given_back_count++;
        return NQ_OK;
    }
    /* The span's entry goes away, so its tallies move to whatever comes before it. */
    nq_wide_tally *before = entry > count->unsettled ? &entry[-1].settled_after : &count->settled;
    nq_wide_tally_add(&entry->settled_after, *tally);
    nq_wide_tally_add(before, entry->settled_after);
    remove_entry(count, entry);
    return NQ_OK;
}

/* Returns the task at which a cursor resumes. Void spans hold nothing back, as their tasks will be
 * handed out again. */
static uint64_t first_unsettled_task(const nq_count *count)
{
    bool has_unsettled = count->unsettled_count && !count->has_void_spans;
    return has_unsettled ? count->unsettled[0].span.first : count->next;
}

/* Does about `work` for a method whose tasks pause. The caller's lock is held throughout. */
static void step_resumable(nq_count *count, nq_workspace *workspace, uint64_t work)
{
    effort e = {.limit = larger(work, 1)};
    while (count->next < count->tasks && has_effort(&e))
        if (count->method->advance(count->plan, workspace, count->next, &e,
                                   &count->settled.boards.low))
            count->next = first_task_from(count, count->next + 1);
}

/* Takes a span of about `work`, runs it without the caller's lock, and settles it. Does nothing if
 * no span can be taken just now. Returns false only if the count cannot keep track of one more
 * device. */
static bool step_span(nq_count *count, nq_workspace *workspace, uint64_t work)
{
    bool is_on_device =
        workspace->accelerator && count->is_empty && count->method_id == NQ_COUNT_COLOURS;
    /* A device needs spans that are `pace` times as long. The product must not overflow. */
    uint64_t pace = is_on_device ? nq_workspace_pace(workspace) : 1;
    nq_span span;
    if (!nq_count_take(count, smaller(work, UINT64_MAX / pace) * pace, &span))
        return true;
    if (is_on_device && !nqi_contributors_add(&count->devices, workspace->accelerator)) {
        nq_count_settle_wide(count, span, NULL);
        return false;
    }
    nq_wide_tally tally;
    release_lock(workspace);
    bool is_finished = nq_count_run_wide(count, workspace, span, &tally);
    retake_lock(workspace);
    nq_count_settle_wide(count, span, is_finished ? &tally : NULL);
    return true;
}

nq_status nq_count_step(nq_count *count, nq_workspace *workspace, uint64_t work)
{
    if (!can_run(count, workspace))
        return NQ_MISUSED;
    if (count->method->advance)
        step_resumable(count, workspace, work);
    else if (!step_span(count, workspace, work))
        return NQ_MISUSED;
    return first_unsettled_task(count) == count->tasks ? NQ_DONE : NQ_PAUSED;
}

nq_wide_tally nq_count_wide_tally(const nq_count *count)
{
    return count->settled;
}

/* Returns the number if it fits in 64 bits, and otherwise NQ_REFUSED. */
static uint64_t narrowed_or_refused(nq_wide number)
{
    return number.high ? NQ_REFUSED : number.low;
}

nq_count_result nq_count_read(const nq_count *count)
{
    uint64_t done = first_unsettled_task(count), tasks = count->tasks;
    nq_count_result result = {.complete = done == tasks,
                              .progress = 1,
                              .boards = narrowed_or_refused(count->settled.boards)};
    if (!result.complete) {
        /* An unfinished count must never report a progress of 1, but the estimate reaches 1
         * early if the last tasks take no time. */
        const double almost = 1 - 1e-12;
        result.progress = count->method->progress(count->plan, done);
        result.progress = result.progress < almost ? result.progress : almost;
    } else if (count->is_empty && count->part.parts == 1) {
        nq_wide classes;
        result.has_unique = nq_wide_classes(count->n, count->settled, &classes);
        result.unique = narrowed_or_refused(classes);
    }
    return result;
}

void nq_count_cursor(const nq_count *count, char cursor[NQ_CURSOR_SIZE])
{
    cursor_fields fields;
    nqi_cursor_begin(&fields, cursor_kind_of(count), cursor);
    nqi_cursor_put(&fields, first_unsettled_task(count), 64);
    nqi_cursor_put(&fields, count->settled.boards.low, 64);
    if (cursor_kind_of(count) == CURSOR_WIDE_COLOURS)
        nqi_cursor_put(&fields, count->settled.boards.high, 64);
    nqi_cursor_put(&fields, count->settled.turns, 64);
    if (count->method->save)
        count->method->save(count->plan, &fields);
    nqi_cursor_seal(&fields, count->fingerprint);
}

void nq_count_free(nq_count *count)
{
    if (!count)
        return;
    nqi_contributors_clear(&count->devices);
    free(count->plan);
    free(count);
}

size_t nq_count_memory(const nq_problem *problem, size_t takers)
{
    if (!problem)
        return 0;
    /* The method is not known yet, so this allows for the largest plan. An empty board is never
     * counted by `search`. */
    size_t plan = 0;
    nq_count_method last = is_empty(problem) ? NQ_COUNT_HALVES : NQ_COUNT_SEARCH;
    for (nq_count_method m = NQ_COUNT_COLOURS; m <= last; m++)
        if (problem->n <= methods[m]->max_n)
            plan = larger(plan, methods[m]->plan_bytes(problem->n));
    return count_bytes(takers ? takers : 1) + plan + grid_bytes(problem->n);
}
