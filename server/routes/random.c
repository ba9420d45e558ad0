/* /random: boards at random, of a position or of up to a million queens. */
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
    [LIMIT] = {"limit", PARAM_WHOLE, .min = 1, .max = NQ_MAX_DRAWS, .fallback = 1,
               .help = "How many to draw"},
    [UNIFORM] = {"uniform", .type = PARAM_BOOLEAN,
                 .help = "Make every board exactly as likely, by counting them first"},
};

typedef struct {
    nq_problem problem;
    nq_draws *draws;
    nq_status status;
    nq_draw_options options;
    uint32_t columns[];
} drawing;

static bool check_size(call *c)
{
    size_t n = c->args[N].value;
    board_format format = (board_format)c->args[FORMAT].value;
    if (n > MAX_DRAWN_N && format != FORMAT_COLUMNS)
        return reply_error(&c->reply, INVALID_PARAMETER, params[N].name,
                           "n above %d needs format=columns: a drawn board takes n * n bytes",
                           MAX_DRAWN_N);
    if (n > NQ_MAX_N &&
        (c->args[QUEENS].square_count || c->args[BLOCKED].square_count || c->args[UNIFORM].value))
        return reply_error(&c->reply, INVALID_PARAMETER, params[N].name,
                           "queens, blocked and uniform need n up to %d", NQ_MAX_N);
    size_t most = writer_boards_within(format, n, MAX_ANSWER_BYTES);
    most = smaller(most, c->limits->max_boards);
    return c->args[LIMIT].value <= most ||
           reply_error(&c->reply, TOO_MANY_BOARDS, params[LIMIT].name,
                       "this answer can hold at most %zu boards; lower limit", most);
}

static void start(call *c, nq_workspace *workspace)
{
    (void)workspace;
    nq_problem problem;
    if (!check_size(c) || !arguments_problem(c, QUEENS, BLOCKED, &problem))
        return;
    size_t count = c->args[LIMIT].value;
    drawing *d = c->state = call_alloc(c, sizeof *d + count * problem.n * sizeof *d->columns);
    if (!d)
        return;
    d->problem = problem;
    d->options = (nq_draw_options){sizeof d->options, count, .uniform = c->args[UNIFORM].value,
                                   .takers = c->limits->workers};
    if (arguments_seed(c, SEED, &d->options.seed) &&
        call_draw(c, nq_draws_memory(&problem, &d->options)))
        call_check(c, nq_draws_new(&problem, &d->options, d->columns, &d->draws));
}

static bool step(call *c, nq_workspace *workspace)
{
    drawing *d = c->state;
    d->status = nq_draws_step(d->draws, workspace, STEP_WORK);
    return d->status == NQ_PAUSED;
}

static void finish(call *c, stop_reason why)
{
    drawing *d = c->state;
    if (why != STOP_FINISHED) {
        call_give_up(
            c, why,
            d->options.uniform
                ? "uniform draws count all boards first, so raise timeout_ms, or leave out uniform"
                : "raise timeout_ms");
        return;
    }
    board_writer boards = {(board_format)c->args[FORMAT].value, c->args[N].value,
                           d->status == NQ_FULL ? d->options.count : 0, .long_columns = d->columns};
    uint64_t columns_digest = digest(0, d->columns, boards.boards * boards.n * sizeof *d->columns);
    if (answer_with_boards(c, boards, &d->problem, columns_digest, false, c->args[SEED].given))
        reply_header(&c->reply, "Solve-Seed", "%" PRIu64, d->options.seed);
}

static void release(void *state)
{
    nq_draws_free(((drawing *)state)->draws);
}

const route random_route = {
    "/random",
    "Draw boards at random.",
    "100 --seed 2026-12-25 --format columns",
    params,
    PARAM_COUNT,
    .light_n = 100,
    .start = start,
    .step = step,
    .finish = finish,
    .release = release,
};
