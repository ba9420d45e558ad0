/* /random draws boards at random. They complete a given position, or fill an empty board of up to a
 * million queens. */
#include <inttypes.h>

#include "call/arguments.h"
#include "call/board_list.h"
#include "routes/routes.h"

enum { N, SEED, FORMAT, TIMEOUT, QUEENS, BLOCKED, LIMIT, UNIFORM, PARAM_COUNT };

static const param params[PARAM_COUNT] = {
    [N] = {"n", PARAM_WHOLE, .required = true, .min = 1, .max = NQ_MAX_RANDOM_N, .help = SIZE_HELP},
    [SEED] = {SEED_PARAM},
    [FORMAT] = {"format", PARAM_KEYWORD, .keywords = format_names,
                .help = "How boards are written"},
    [TIMEOUT] = {TIMEOUT_PARAM},
    [QUEENS] = {QUEENS_PARAM},
    [BLOCKED] = {BLOCKED_PARAM},
    [LIMIT] = {"limit", PARAM_WHOLE, .min = 1, .max = NQ_MAX_DRAWS, .default_value = 1,
               .help = "How many to draw"},
    [UNIFORM] = {"uniform", .type = PARAM_BOOLEAN,
                 .help = "Make every board exactly as likely, by counting them first"},
};

typedef struct {
    nq_problem problem;
    nq_draws *draws;
    nq_status status; /* This ends as NQ_FULL, unless the position has no board. */
    nq_draw_options options;
    uint32_t columns[]; /* Each board has n entries: the column of the queen in each row. */
} random_state;

/* Returns false after refusing a request that is too large. */
static bool check_size(call *c)
{
    size_t n = c->args[N].value;
    board_format format = (board_format)c->args[FORMAT].value;
    if (n > MAX_DRAWN_N && format != FORMAT_COLUMNS)
        return reply_error(&c->reply, INVALID_PARAMETER, params[N].name,
                           "n above %d needs format=columns: a drawn board takes n * n bytes",
                           MAX_DRAWN_N);
    bool has_position = c->args[QUEENS].square_count || c->args[BLOCKED].square_count;
    if (n > NQ_MAX_N && (has_position || c->args[UNIFORM].value))
        return reply_error(&c->reply, INVALID_PARAMETER, params[N].name,
                           "queens, blocked and uniform need n up to %d", NQ_MAX_N);
    size_t most = smaller(writer_boards_within(format, n, MAX_ANSWER_BYTES), c->limits->max_boards);
    return c->args[LIMIT].value <= most ||
           reply_error(&c->reply, TOO_MANY_BOARDS, params[LIMIT].name,
                       "this answer can hold at most %zu boards; lower limit", most);
}

static void start(call *c)
{
    nq_problem problem;
    if (!check_size(c) || !arguments_problem(c, QUEENS, BLOCKED, &problem))
        return;
    size_t count = c->args[LIMIT].value;
    random_state *s = c->state = call_alloc(c, sizeof *s + count * problem.n * sizeof *s->columns);
    if (!s)
        return;
    s->problem = problem;
    s->options = (nq_draw_options){sizeof s->options, count, .uniform = c->args[UNIFORM].value,
                                   .takers = c->limits->workers};
    if (arguments_seed(c, SEED, &s->options.seed) &&
        call_reserve(c, nq_draws_memory(&problem, &s->options)))
        call_check(c, nq_draws_new(&problem, &s->options, s->columns, &s->draws));
}

static bool step(call *c, nq_workspace *workspace)
{
    random_state *s = c->state;
    s->status = nq_draws_step(s->draws, workspace, STEP_WORK);
    return s->status == NQ_PAUSED;
}

static void finish(call *c, stop_reason why)
{
    random_state *s = c->state;
    if (why != STOP_FINISHED) {
        const char *if_uniform =
            "uniform draws count all boards first, so raise timeout_ms, or leave out uniform";
        call_give_up(c, why, s->options.uniform ? if_uniform : "raise timeout_ms");
        return;
    }
    board_writer boards = {(board_format)c->args[FORMAT].value, c->args[N].value,
                           s->status == NQ_FULL ? s->options.count : 0, .long_columns = s->columns};
    board_list list = {boards, &s->problem, .cacheable = c->args[SEED].given};
    if (list.cacheable)
        list.digest = digest(0, s->columns, boards.boards * boards.n * sizeof *s->columns);
    if (answer_with_boards(c, list))
        reply_header(&c->reply, "Solve-Seed", "%" PRIu64, s->options.seed);
}

static void release(void *state)
{
    nq_draws_free(((random_state *)state)->draws);
}

const route random_route = {.path = "/random",
                            .summary = "Draw boards at random.",
                            .example = "100 --seed 2026-12-25 --format columns",
                            .params = params,
                            .param_count = PARAM_COUNT,
                            .max_inline_n = 100,
                            .start = start,
                            .step = step,
                            .finish = finish,
                            .release = release};
