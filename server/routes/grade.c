/* /grade: whether a solver's output is right. */
#include "call/pasted.h"
#include "routes/grade/verdict.h"
#include "routes/routes.h"

enum { N, BOARDS, EXPECT, NOTATION, UNIQUE, FORMAT, TIMEOUT, PARAM_COUNT };
enum { AS_JSON, AS_TEXT };

static const char *const answer_formats[] = {[AS_JSON] = "json", "text", NULL};

static const param params[PARAM_COUNT] = {
    [N] = {"n", PARAM_WHOLE, .required = true, .min = 1, .max = NQ_MAX_RANDOM_N, .help = SIZE_HELP},
    [BOARDS] = {"boards", PARAM_PASTED, .required = true,
                .help = "The output itself, in place of a file"},
    [EXPECT] = {"expect", PARAM_KEYWORD, .keywords = expect_names,
                .help = "Every board, any one, or their number"},
    [NOTATION] = {"notation", PARAM_KEYWORD, .keywords = notation_names,
                  .help = "How the boards are written"},
    [UNIQUE] = {"unique", .type = PARAM_BOOLEAN,
                .help = "Expect classes under rotation and reflection"},
    [FORMAT] = {"format", PARAM_KEYWORD, .keywords = answer_formats,
                .help = "How the verdict is written"},
    [TIMEOUT] = {TIMEOUT_PARAM},
};

typedef struct {
    nq_input input;
    nq_grading *grading;
} state;

static void start(call *c, nq_workspace *workspace)
{
    (void)workspace;
    const nq_grade_options options = {sizeof options, (nq_expect)c->args[EXPECT].value,
                                      c->args[UNIQUE].value, NQ_SOURCE_PASTED};
    unsigned n = (unsigned)c->args[N].value, most = nq_grading_max_n(options.expect);
    if (n > most) {
        reply_error(&c->reply, INVALID_PARAMETER, params[N].name, TOO_LARGE_TO_GRADE, most,
                    expect_names[options.expect], n);
        return;
    }
    state *s = c->state = call_alloc(c, sizeof *s);
    if (!s)
        return;
    slice text = c->args[BOARDS].text;
    s->input = (nq_input){text.start, text.length, (nq_notation)c->args[NOTATION].value, .n = n};
    if (call_draw(c, nq_grading_memory(&s->input, &options)))
        call_check(c, nq_grading_new(&s->input, &options, &s->grading));
}

static bool step(call *c, nq_workspace *workspace)
{
    state *s = c->state;
    nq_error error;
    if (nq_grading_step(s->grading, workspace, STEP_WORK, &error) == NQ_PAUSED)
        return true;
    check_reading(c, BOARDS, &s->input, error, nq_grading_refused_line(s->grading));
    return false;
}

static void finish(call *c, stop_reason why)
{
    const state *s = c->state;
    if (why != STOP_FINISHED) {
        call_give_up(c, why, "raise timeout_ms");
        return;
    }
    const graded result = {s->grading,
                           s->input.notation,
                           {s->input.n, (nq_expect)c->args[EXPECT].value, c->args[UNIQUE].value}};
    c->wants_text = c->args[FORMAT].value == AS_TEXT;
    call_answer(c, &result, verdict_writers, true);
    c->reply.finds_fault = !nq_grading_verdict(s->grading)->correct;
}

static void release(void *self)
{
    nq_grading_free(((state *)self)->grading);
}

const route grade_route = {
    "/grade",
    "Check a solver's output.",
    "1-9 --run 'python3 queens.py {n}'",
    params,
    PARAM_COUNT,
    .light_n = 8,
    .start = start,
    .step = step,
    .finish = finish,
    .release = release,
};
