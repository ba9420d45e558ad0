/* /heatmap says, for each square, how many boards have a queen there. If time runs out, the answer
 * has the squares that are known so far, and a cursor from which to go on. */
#include <inttypes.h>

#include "call/arguments.h"
#include "call/squares.h"
#include "routes/routes.h"

enum { N, QUEENS, BLOCKED, CAP, TIMEOUT, CURSOR, PARAM_COUNT };

static const param params[PARAM_COUNT] = {
    [N] = {"n", PARAM_WHOLE, .required = true, .min = 1, .max = NQ_MAX_HEATMAP_N,
           .help = SIZE_HELP},
    [QUEENS] = {QUEENS_PARAM},
    [BLOCKED] = {BLOCKED_PARAM},
    [CAP] = {"cap", PARAM_WHOLE, .min = 1, .max = MAX_SAFE_INTEGER,
             .default_value = MAX_SAFE_INTEGER,
             .help = "Stop each number here; 1 shows the squares that can still be used",
             .default_text = "none"},
    [TIMEOUT] = {TIMEOUT_PARAM},
    [CURSOR] = {CURSOR_PARAM},
};

typedef struct {
    nq_heatmap *map;
    uint16_t n;
    double progress; /* This runs from 0 to 1. */
    char cursor[];
} heatmap_state;

static void start(call *c)
{
    nq_problem problem;
    if (!arguments_problem(c, QUEENS, BLOCKED, &problem))
        return;
    /* A small map is done before a second worker would wake. */
    const unsigned threads = problem.n > c->route->max_inline_n ? (unsigned)c->limits->workers : 1;
    const nq_heatmap_options options = {sizeof options, c->args[CAP].value, c->args[CURSOR].string,
                                        threads};
    heatmap_state *s = c->state = call_alloc(c, sizeof *s + nq_heatmap_cursor_size(problem.n));
    if (s && call_reserve(c, nq_heatmap_memory(&problem) + nq_sharing_memory(&problem, threads)))
        call_check(c, nq_heatmap_start(&problem, &options, &s->map));
}

static bool step(call *c, nq_workspace *workspace)
{
    return nq_heatmap_step(((heatmap_state *)c->state)->map, workspace, STEP_WORK) == NQ_PAUSED;
}

static void write_json(json_builder *b, const void *result)
{
    const heatmap_state *s = result;
    json_add(b, b->root, "n", json_whole(s->n));
    json_add(b, b->root, "complete", cJSON_CreateBool(s->progress == 1));
    cJSON *rows = json_add(b, b->root, "squares", cJSON_CreateArray());
    for (uint16_t row = 0; row < s->n; row++) {
        cJSON *squares = json_add(b, rows, NULL, cJSON_CreateArray());
        for (uint16_t col = 0; col < s->n; col++) {
            uint64_t boards = nq_heatmap_at(s->map, (nq_square){row, col});
            json_add(b, squares, NULL,
                     boards == NQ_UNDECIDED ? cJSON_CreateNull() : json_whole(boards));
        }
    }
    if (s->progress < 1) {
        json_add(b, b->root, "progress", cJSON_CreateNumber(s->progress));
        json_add(b, b->root, "cursor", cJSON_CreateString(s->cursor));
    }
}

/* Prints a grid of the numbers, with "." for 0 and "?" for a number that is not known yet. */
static void write_text(FILE *out, const void *result)
{
    const heatmap_state *s = result;
    uint64_t largest = s->n - 1U; /* The numbers of the columns must fit too. */
    for (uint16_t row = 0; row < s->n; row++) {
        for (uint16_t col = 0; col < s->n; col++) {
            uint64_t boards = nq_heatmap_at(s->map, (nq_square){row, col});
            largest = boards != NQ_UNDECIDED && boards > largest ? boards : largest;
        }
    }
    const int width = snprintf(NULL, 0, "%" PRIu64, largest);
    print_column_numbers(out, s->n, width);
    for (uint16_t row = 0; row < s->n; row++) {
        fprintf(out, "%2u", row);
        for (uint16_t col = 0; col < s->n; col++) {
            uint64_t boards = nq_heatmap_at(s->map, (nq_square){row, col});
            if (boards && boards != NQ_UNDECIDED)
                fprintf(out, " %*" PRIu64, width, boards);
            else
                fprintf(out, " %*c", width, boards ? '?' : '.');
        }
        fputc('\n', out);
    }
}

static void finish(call *c, stop_reason why)
{
    heatmap_state *s = c->state;
    s->n = (uint16_t)c->args[N].value;
    s->progress = nq_heatmap_progress(s->map);
    const bool complete = s->progress == 1;
    /* A whole map gets a cursor too, unless it was quick: if there is no memory for its answer, the
     * 503 then keeps the work. */
    if (!complete || !c->runs_inline) {
        nq_heatmap_cursor(s->map, s->cursor);
        c->cursor = s->cursor;
    }
    if (why == STOP_OVERLOADED && !complete) {
        call_give_up(c, why, NULL);
        return;
    }
    c->reply.ended = complete ? ENDED_COMPLETE : ENDED_TIMEOUT;
    c->reply.next = complete ? NULL : s->cursor;
    call_answer(c, s, (printers){write_json, write_text}, complete);
}

static void release(void *state)
{
    nq_heatmap_free(((heatmap_state *)state)->map);
}

const route heatmap_route = {.path = "/heatmap",
                             .summary = "Say for each square how many boards have a queen there.",
                             .example = "8 --queens 0:0",
                             .params = params,
                             .param_count = PARAM_COUNT,
                             .max_inline_n = 10,
                             .start = start,
                             .step = step,
                             .finish = finish,
                             .release = release};
