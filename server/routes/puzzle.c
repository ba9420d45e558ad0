/* /puzzle sets a position, of queens and blocked squares, that exactly one board completes. */
#include <inttypes.h>

#include "call/arguments.h"
#include "call/squares.h"
#include "routes/routes.h"

enum { N, SEED, DIFFICULTY, TIMEOUT, PARAM_COUNT };

static const char *const difficulty_names[] = {[NQ_EASY] = "easy", "medium", "hard", NULL};

static const param params[PARAM_COUNT] = {
    [N] = {"n", PARAM_WHOLE, .required = true, .min = NQ_MIN_PUZZLE_N, .max = NQ_MAX_ORDERED_N,
           .help = SIZE_HELP},
    [SEED] = {SEED_PARAM},
    [DIFFICULTY] = {"difficulty", PARAM_KEYWORD, .default_value = NQ_MEDIUM,
                    .keywords = difficulty_names, .help = "The reasoning that it needs"},
    [TIMEOUT] = {TIMEOUT_PARAM},
};

typedef struct {
    nq_puzzle *puzzle;
    uint64_t seed;
} puzzle_state;

static void start(call *c)
{
    unsigned n = (unsigned)c->args[N].value;
    puzzle_state *s = c->state = call_alloc(c, sizeof *s);
    nq_difficulty difficulty = (nq_difficulty)c->args[DIFFICULTY].value;
    if (s && arguments_seed(c, SEED, &s->seed) && call_reserve(c, nq_puzzle_memory(n)))
        call_check(c, nq_puzzle_new(n, s->seed, difficulty, &s->puzzle));
}

static bool step(call *c, nq_workspace *workspace)
{
    return nq_puzzle_step(((puzzle_state *)c->state)->puzzle, workspace, STEP_WORK) == NQ_PAUSED;
}

static void write_json(json_builder *b, const void *puzzle)
{
    const nq_problem *problem = nq_puzzle_problem(puzzle);
    json_add(b, b->root, "n", json_whole(problem->n));
    json_add(b, b->root, "difficulty",
             cJSON_CreateString(difficulty_names[nq_puzzle_difficulty(puzzle)]));
    add_squares(b, "queens", problem->queens, problem->queen_count);
    add_squares(b, "blocked", problem->blocked, problem->blocked_count);
    json_add_columns(b, b->root, "solution", nq_puzzle_solution(puzzle), problem->n);
}

static void write_text(FILE *out, const void *puzzle)
{
    const nq_problem *problem = nq_puzzle_problem(puzzle);
    print_position(out, problem);
    fprintf(out, "This %s puzzle has exactly one board. To see it: nqueens solve %u",
            difficulty_names[nq_puzzle_difficulty(puzzle)], problem->n);
    print_squares(out, " --queens ", problem->queens, problem->queen_count);
    print_squares(out, " --blocked ", problem->blocked, problem->blocked_count);
    fputc('\n', out);
}

static void finish(call *c, stop_reason why)
{
    const puzzle_state *s = c->state;
    if (!nq_puzzle_problem(s->puzzle)) {
        call_give_up(c, why, "raise timeout_ms");
        return;
    }
    /* The answer may be cached only if the request gave the seed. */
    call_answer(c, s->puzzle, (printers){write_json, write_text}, c->args[SEED].given);
    reply_header(&c->reply, "Solve-Seed", "%" PRIu64, s->seed);
}

static void release(void *state)
{
    nq_puzzle_free(((puzzle_state *)state)->puzzle);
}

const route puzzle_route = {.path = "/puzzle",
                            .summary = "Set a position that has exactly one board.",
                            .example = "8 --difficulty hard",
                            .params = params,
                            .param_count = PARAM_COUNT,
                            .max_inline_n = 12,
                            .start = start,
                            .step = step,
                            .finish = finish,
                            .release = release};
