/* /heatmap: for each square, how many boards have a queen there. */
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
    [CAP] = {"cap", PARAM_WHOLE, .min = 1, .max = MAX_EXACT, .fallback = MAX_EXACT,
             .help = "Stop each number here; 1 shows the squares that can still be used",
             .fallback_text = "none"},
    [TIMEOUT] = {TIMEOUT_PARAM},
    [CURSOR] = {CURSOR_PARAM},
};

typedef struct {
    nq_heatmap *map;
    uint16_t n;
    double progress;
    char cursor[];
} mapping;

static void start(call *c, nq_workspace *workspace)
{
    (void)workspace;
    nq_problem problem;
    if (!arguments_problem(c, QUEENS, BLOCKED, &problem))
        return;
    /* A small map is done before a second worker would wake. */
    const nq_heatmap_options options = {sizeof options, c->args[CAP].value, c->args[CURSOR].string,
                                        problem.n > c->route->light_n ? c->limits->workers : 1};
    mapping *m = c->state = call_alloc(c, sizeof *m + nq_heatmap_cursor_size(problem.n));
    if (m &&
        call_draw(c, nq_heatmap_memory(&problem) + nq_sharing_memory(&problem, options.takers)))
        call_check(c, nq_heatmap_start(&problem, &options, &m->map));
}

static bool step(call *c, nq_workspace *workspace)
{
    return nq_heatmap_step(((mapping *)c->state)->map, workspace, STEP_WORK) == NQ_PAUSED;
}

static void write_json(json_builder *b, const void *result)
{
    const mapping *m = result;
    json_add(b, b->root, "n", json_whole(m->n));
    json_add(b, b->root, "complete", cJSON_CreateBool(m->progress == 1));
    cJSON *rows = json_add(b, b->root, "squares", cJSON_CreateArray());
    for (uint16_t row = 0; row < m->n; row++) {
        cJSON *squares = json_add(b, rows, NULL, cJSON_CreateArray());
        for (uint16_t col = 0; col < m->n; col++) {
            uint64_t boards = nq_heatmap_at(m->map, (nq_square){row, col});
            json_add(b, squares, NULL,
                     boards == NQ_UNDECIDED ? cJSON_CreateNull() : json_whole(boards));
        }
    }
    if (m->progress < 1) {
        json_add(b, b->root, "progress", cJSON_CreateNumber(m->progress));
        json_add(b, b->root, "cursor", cJSON_CreateString(m->cursor));
    }
}

static void write_text(FILE *out, const void *result)
{
    const mapping *m = result;
    uint64_t most = m->n - 1U;
    for (unsigned at = 0; at < 1U * m->n * m->n; at++) {
        uint64_t boards =
            nq_heatmap_at(m->map, (nq_square){(uint16_t)(at / m->n), (uint16_t)(at % m->n)});
        most = boards != NQ_UNDECIDED && boards > most ? boards : most;
    }
    const int width = snprintf(NULL, 0, "%" PRIu64, most);
    print_column_numbers(out, m->n, width);
    for (uint16_t row = 0; row < m->n; row++) {
        fprintf(out, "%2u", row);
        for (uint16_t col = 0; col < m->n; col++) {
            uint64_t boards = nq_heatmap_at(m->map, (nq_square){row, col});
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
    mapping *m = c->state;
    m->n = (uint16_t)c->args[N].value;
    m->progress = nq_heatmap_progress(m->map);
    const bool complete = m->progress == 1;
    if (!complete || !c->light) { /* Even a whole map may find no memory for its answer. */
        nq_heatmap_cursor(m->map, m->cursor);
        c->cursor = m->cursor;
    }
    if (why == STOP_SHED && !complete) {
        call_give_up(c, why, NULL);
        return;
    }
    c->reply.ended = complete ? ENDED_COMPLETE : ENDED_TIMEOUT;
    c->reply.next = complete ? NULL : m->cursor;
    call_answer(c, m, (writers){write_json, write_text}, complete);
}

static void release(void *state)
{
    nq_heatmap_free(((mapping *)state)->map);
}

const route heatmap_route = {
    "/heatmap",       "Say for each square how many boards have a queen there.",
    "8 --queens 0:0", params,
    PARAM_COUNT,      .light_n = 10,
    .start = start,   .step = step,
    .finish = finish, .release = release,
};
