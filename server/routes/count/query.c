#include "routes/count/query.h"

const param count_params[COUNT_PARAMS] = {
    [COUNT_N] = {"n", PARAM_WHOLE, .required = true, .min = 1, .max = NQ_MAX_N,
                 .help = "The board's size; above 30 only for a position"},
    [COUNT_QUEENS] = {QUEENS_PARAM},
    [COUNT_BLOCKED] = {BLOCKED_PARAM},
    [COUNT_TIMEOUT] = {TIMEOUT_PARAM},
    [COUNT_CURSOR] = {CURSOR_PARAM},
    [COUNT_SHARD] = {"shard", .type = PARAM_SHARD, .help = "i/k: as --part, but always by halves"},
    [COUNT_METHOD] = {"method", PARAM_KEYWORD, .keywords = count_method_names,
                      .help = "How to count; auto picks the fastest"},
    [COUNT_PART] = {"part", .type = PARAM_SHARD, .help = "i/k: count only part i, from 0, of k"},
};

bool count_query_is_of_empty_board(const count_query *query)
{
    return !query->problem.queen_count && !query->problem.blocked_count;
}

bool count_query_suits_gpus(const count_query *query)
{
    return nq_devices_would_count(&query->problem, query->options.method);
}

static unsigned max_n_by(const count_query *query, nq_count_method method)
{
    bool empty = count_query_is_of_empty_board(query),
         has_small_tasks = query->is_served && !(query->has_gpu && empty);
    if (method == NQ_COUNT_COLOURS)
        return has_small_tasks ? MAX_SERVED_COLOURS_N : NQ_MAX_WIDE_N;
    if (method == NQ_COUNT_HALVES)
        return NQ_MAX_ORDERED_N;
    if (!empty)
        return NQ_MAX_N;
    return method == NQ_COUNT_SEARCH ? 0 : has_small_tasks ? NQ_MAX_ORDERED_N : NQ_MAX_WIDE_N;
}

static objection check_size(const count_query *query)
{
    nq_count_method method = query->options.method;
    unsigned most = max_n_by(query, method);
    if (query->problem.n <= most)
        return (objection){0};
    objection o = {.parameter = method == NQ_COUNT_AUTO       ? "n"
                                : query->divided == BY_SHARDS ? "shard"
                                                              : "method"};
    if (method == NQ_COUNT_AUTO)
        append(o.why.text, sizeof o.why,
               "n must be a whole number from 1 to %u, or to %d with queens or blocked", most,
               NQ_MAX_N);
    else if (method == NQ_COUNT_SEARCH)
        append(o.why.text, sizeof o.why, "a count by search needs queens or blocked");
    else if (method == NQ_COUNT_HALVES)
        append(o.why.text, sizeof o.why, "halves, and so shards, go up to n = %u; use part", most);
    else
        append(o.why.text, sizeof o.why, "colours go up to n = %u%s", most,
               most < NQ_MAX_WIDE_N
                   ? " here, as larger tasks would overrun deadlines; use nqueens-count"
                   : "");
    return o;
}

objection count_query_choose(count_query *query, const argument *args)
{
    const argument *method = &args[COUNT_METHOD], *part = &args[COUNT_PART],
                   *shard = &args[COUNT_SHARD];
    query->divided = shard->given ? BY_SHARDS : part->given ? BY_PARTS : UNDIVIDED;
    query->names_method = method->given || part->given;
    query->options = (nq_count_options){
        sizeof query->options, shard->given ? NQ_COUNT_HALVES : (nq_count_method)method->value,
        .part = (shard->given ? shard : part)->shard, .cursor = args[COUNT_CURSOR].string};
    if (shard->given && part->given)
        return (objection){"shard",
                           {"shard and part are two ways to divide a count; give only one"}};
    if (shard->given && method->value && method->value != NQ_COUNT_HALVES)
        return (objection){"shard",
                           {"a shard is always counted by halves; use part for another method"}};
    return check_size(query);
}

nq_error count_query_start(const count_query *query, nq_count **count)
{
    nq_error error = nq_count_start(&query->problem, &query->options, count);
    if (error)
        return error;
    nq_count_method method = nq_count_method_of(*count);
    bool must_be_halves = query->divided == BY_SHARDS && query->options.part.parts > 1;
    /* Unless colours are named, a replica with a GPU gives only cursors that one without can take.
     */
    count_query anywhere = *query;
    anywhere.has_gpu = query->has_gpu && (query->options.method || query->options.cursor ||
                                          query->problem.n > NQ_MAX_ORDERED_N);
    if (must_be_halves ? method == NQ_COUNT_HALVES
                       : query->problem.n <= max_n_by(&anywhere, method))
        return NQ_OK;
    nq_count_free(*count);
    *count = NULL;
    nq_count_options next_best = query->options;
    next_best.method = query->problem.n <= NQ_MAX_ORDERED_N ? NQ_COUNT_HALVES : NQ_COUNT_SEARCH;
    return next_best.cursor ? NQ_BAD_CURSOR : nq_count_start(&query->problem, &next_best, count);
}

count_result count_query_result(const count_query *query, const nq_count *count,
                                char cursor[NQ_CURSOR_SIZE])
{
    nq_count_result read = nq_count_read(count);
    nq_count_cursor(count, cursor);
    bool has_turns = count_query_is_of_empty_board(query) && query->divided != BY_SHARDS;
    nq_wide_tally tally = nq_count_wide_tally(count);
    return (count_result){query->problem.n,
                          query->divided,
                          query->options.part,
                          nq_count_method_of(count),
                          query->names_method,
                          nq_count_problem_id(count),
                          read.complete,
                          has_turns,
                          .tally = {tally.boards, has_turns ? tally.turns : 0},
                          .progress = read.progress,
                          .cursor = cursor};
}
