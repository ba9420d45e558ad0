#include "routes/count/query.h"

const param count_params[COUNT_PARAMS] = {
    [COUNT_N] = {"n", PARAM_WHOLE, .required = true, .min = 1, .max = NQ_MAX_N,
                 .help = "The board's size; above 30 only for a position"},
    [COUNT_QUEENS] = {QUEENS_PARAM},
    [COUNT_BLOCKED] = {BLOCKED_PARAM},
    [COUNT_TIMEOUT] = {TIMEOUT_PARAM},
    [COUNT_CURSOR] = {CURSOR_PARAM},
    [COUNT_METHOD] = {"method", PARAM_KEYWORD, .keywords = count_method_names,
                      .help = "How to count; auto picks the fastest"},
    [COUNT_PART] = {"part", .type = PARAM_PART, .help = "i/k: count only part i, from 0, of k"},
};

bool count_query_is_of_empty_board(const count_query *query)
{
    return !query->problem.queen_count && !query->problem.blocked_count;
}

/* Returns the largest n that the query may count by a method, or 0 if it may not use the method. */
static unsigned max_n_by(const count_query *query, nq_count_method method)
{
    bool is_empty = count_query_is_of_empty_board(query);
    bool needs_short_tasks = query->is_served && !(query->has_gpu && is_empty);
    if (method == NQ_COUNT_COLOURS)
        return needs_short_tasks ? MAX_SERVED_COLOURS_N : NQ_MAX_WIDE_N;
    if (method == NQ_COUNT_HALVES)
        return NQ_MAX_ORDERED_N;
    if (!is_empty)
        return NQ_MAX_N;
    if (method == NQ_COUNT_SEARCH)
        return 0;
    return needs_short_tasks ? NQ_MAX_ORDERED_N : NQ_MAX_WIDE_N;
}

static query_error check_size(const count_query *query)
{
    nq_count_method method = query->options.method;
    unsigned max_n = max_n_by(query, method);
    if (query->problem.n <= max_n)
        return (query_error){0};
    query_error error = {.parameter = "method"};
    char *why = error.why.text;
    if (method == NQ_COUNT_AUTO) {
        error.parameter = "n";
        append(why, sizeof error.why,
               "n must be a whole number from 1 to %u, or to %d with queens or blocked%s", max_n,
               NQ_MAX_N, query->problem.n <= NQ_MAX_WIDE_N ? "; nqueens-count takes this n" : "");
    } else if (method == NQ_COUNT_SEARCH) {
        append(why, sizeof error.why, "a count by search needs queens or blocked");
    } else if (method == NQ_COUNT_HALVES) {
        append(why, sizeof error.why, "halves go up to n = %u", max_n);
    } else {
        const char *advice = " here, as larger tasks would overrun deadlines; use nqueens-count";
        append(why, sizeof error.why, "colours go up to n = %u%s", max_n,
               max_n < NQ_MAX_WIDE_N ? advice : "");
    }
    return error;
}

query_error count_query_choose(count_query *query, const argument *args)
{
    const argument *method = &args[COUNT_METHOD];
    const argument *part = &args[COUNT_PART];
    query->is_part = part->given;
    query->shows_method = method->given || part->given;
    query->options = (nq_count_options){sizeof query->options, (nq_count_method)method->value,
                                        part->part, .cursor = args[COUNT_CURSOR].string};
    return check_size(query);
}

/* Returns whether the query may use a method that the library, or a cursor, has picked. */
static bool may_use(const count_query *query, nq_count_method method)
{
    /* A replica with a GPU chooses as a replica without one would, so that any replica can continue
     * its cursors. The exceptions are a request that leaves no choice, and an n that needs a GPU.
     */
    bool has_choice =
        !query->options.method && !query->options.cursor && query->problem.n <= NQ_MAX_ORDERED_N;
    count_query portable = *query;
    portable.has_gpu = query->has_gpu && !has_choice;
    return query->problem.n <= max_n_by(&portable, method);
}

nq_error count_query_start(const count_query *query, nq_count **count)
{
    nq_error error = nq_count_start(&query->problem, &query->options, count);
    if (error || may_use(query, nq_count_method_of(*count)))
        return error;
    nq_count_free(*count);
    *count = NULL;
    nq_count_options next_best = query->options;
    next_best.method = query->problem.n <= NQ_MAX_ORDERED_N ? NQ_COUNT_HALVES : NQ_COUNT_SEARCH;
    return next_best.cursor ? NQ_BAD_CURSOR : nq_count_start(&query->problem, &next_best, count);
}

count_result count_query_result(const count_query *query, const nq_count *count)
{
    nq_count_result so_far = nq_count_read(count);
    bool has_turns = count_query_is_of_empty_board(query);
    nq_wide_tally tally = nq_count_wide_tally(count);
    count_result result = {.n = query->problem.n,
                           .is_part = query->is_part,
                           .part = query->options.part,
                           .method = nq_count_method_of(count),
                           .shows_method = query->shows_method,
                           .problem = nq_count_problem_id(count),
                           .complete = so_far.complete,
                           .has_turns = has_turns,
                           .tally = {tally.boards, has_turns ? tally.turns : 0},
                           .progress = so_far.progress};
    nq_count_cursor(count, result.cursor);
    return result;
}
