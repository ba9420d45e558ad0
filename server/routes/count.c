/* /count says how many boards there are. Every idle worker helps with the count, and an answer
 * that the deadline stopped has a cursor to go on from. The answer is one JSON object, which the
 * code calls a "line", because nqueens-count prints the same object as one line.
 *
 * A count "by colours" is the method NQ_COUNT_COLOURS, which places the queens on dark squares
 * and those on light squares apart. It is the only method that a GPU runs. Above
 * MAX_SERVED_COLOURS_N, its tasks are too long for a CPU worker to keep a deadline. */
#include "call/arguments.h"
#include "routes/count/line.h"
#include "routes/count/query.h"
#include "routes/routes.h"

/* Below this n, the CPUs finish in about the time that one launch on a GPU takes. */
enum { LEAST_GPU_N = 17 };

typedef struct {
    count_query query;
    nq_count *count;
    bool used_gpu;
    count_result result; /* The reply points to the cursor in this. */
} counting;

static bool open_count(call *c, counting *state)
{
    count_query *query = &state->query;
    query->is_served = true;
    query->has_gpu = c->limits->gpus;
    query_error invalid = count_query_choose(query, c->args);
    if (invalid.parameter)
        return reply_error(&c->reply, INVALID_PARAMETER, invalid.parameter, "%s", invalid.why.text);
    /* `takers` is the library's name for the threads that share a count. */
    query->options.takers = c->limits->workers + c->limits->gpus;
    if (!call_reserve(c, nq_count_memory(&query->problem, query->options.takers)))
        return false;
    nq_error error = count_query_start(query, &state->count);
    bool colours_need_gpu = query->problem.n > MAX_SERVED_COLOURS_N;
    if (error == NQ_BAD_CURSOR && colours_need_gpu && !query->has_gpu)
        return reply_error(
            &c->reply, INVALID_CURSOR, count_params[COUNT_CURSOR].name,
            "cursor is damaged, or comes from another count, or from one by colours, "
            "which above n = %d only nqueens-count, or a server with a GPU, continues",
            MAX_SERVED_COLOURS_N);
    if (!error && query->has_gpu && query->problem.n >= LEAST_GPU_N &&
        nq_devices_would_count(&query->problem, nq_count_method_of(state->count)))
        c->job.place = colours_need_gpu ? ON_GPUS : ON_ANY;
    return call_check(c, error);
}

static void start(call *c)
{
    counting *state = call_alloc(c, sizeof *state);
    c->state = state;
    if (state && arguments_problem(c, COUNT_QUEENS, COUNT_BLOCKED, &state->query.problem))
        open_count(c, state);
}

static bool step(call *c, nq_workspace *workspace)
{
    counting *state = c->state;
    bool has_gpu = nq_workspace_device(workspace);
    /* The CPU worker that started a count for the GPUs must leave its long tasks to them. */
    if (c->job.place == ON_GPUS && !has_gpu)
        return true;
    state->used_gpu |= has_gpu;
    return nq_count_step(state->count, workspace, STEP_WORK) != NQ_DONE;
}

static void finish(call *c, stop_reason why)
{
    counting *state = c->state;
    /* The CPU recounts a sample of each GPU's work. If that check has failed for a GPU that
     * helped here, even during another request, this count goes back to where it started. */
    nq_count_drop_miscounted(state->count);
    state->result = count_query_result(&state->query, state->count);
    const count_result *result = &state->result;
    if (why == STOP_OVERLOADED && !result->complete) {
        c->cursor = result->cursor;
        call_give_up(c, why, NULL);
    } else if (!count_is_possible(result)) {
        reply_error(&c->reply, INTERNAL_ERROR, NULL, IMPOSSIBLE_COUNT);
    } else {
        c->reply.ended = result->complete ? ENDED_COMPLETE : ENDED_TIMEOUT;
        c->reply.next = result->complete ? NULL : result->cursor;
        json_builder line = line_to_json(result);
        /* A later check may show that the GPU miscounts. A cache would go on serving the wrong
         * total, so an answer that a GPU helped with is not cacheable. */
        const bool is_cacheable = result->complete && !state->used_gpu;
        reply_json(&c->reply, &line, is_cacheable);
        if (c->limits->gpus)
            reply_header(&c->reply, "Solve-Device", state->used_gpu ? "gpu" : "cpu");
    }
}

static void release(void *state)
{
    nq_count_free(((counting *)state)->count);
}

const route count_route = {
    "/count",
    "Count the boards of a size, or of a position.",
    "18 --checkpoint 18.json",
    count_params,
    COUNT_PARAMS,
    .max_inline_n = 11,
    .start = start,
    .step = step,
    .finish = finish,
    .release = release,
};
