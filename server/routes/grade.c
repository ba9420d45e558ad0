/* /grade says whether a solver's output is right. The core's grader reads and judges the text, and
 * grade/verdict.c writes its verdict. */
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

static void start(call *c)
{
    const nq_grade_options options = {sizeof options, (nq_expect)c->args[EXPECT].value,
                                      c->args[UNIQUE].value, NQ_SOURCE_PASTED};
    unsigned n = (unsigned)c->args[N].value, max_n = nq_grading_max_n(options.expect);
    if (n > max_n) {
        reply_error(&c->reply, INVALID_PARAMETER, params[N].name, TOO_LARGE_TO_GRADE, max_n,
                    expect_names[options.expect], n);
        return;
    }
    graded *g = c->state = call_alloc(c, sizeof *g);
    if (!g)
        return;
    g->asked = (nq_question){n, options.expect, options.unique};
    slice text = c->args[BOARDS].text;
    g->input = (nq_input){text.start, text.length, (nq_notation)c->args[NOTATION].value, .n = n};
    if (call_reserve(c, nq_grading_memory(&g->input, &options)))
        call_check(c, nq_grading_new(&g->input, &options, &g->grading));
}

static bool step(call *c, nq_workspace *workspace)
{
    graded *g = c->state;
    nq_error error;
    if (nq_grading_step(g->grading, workspace, STEP_WORK, &error) == NQ_PAUSED)
        return true;
    check_reading(c, BOARDS, &g->input, error, nq_grading_refused_line(g->grading));
    return false;
}

static void finish(call *c, stop_reason why)
{
    const graded *g = c->state;
    if (why != STOP_FINISHED) {
        call_give_up(c, why, "raise timeout_ms");
        return;
    }
    c->wants_text = c->args[FORMAT].value == AS_TEXT;
    call_answer(c, g, verdict_printers, true);
    c->reply.finds_fault = !nq_grading_verdict(g->grading)->correct;
}

static void release(void *state)
{
    nq_grading_free(((graded *)state)->grading);
}

const route grade_route = {.path = "/grade",
                           .summary = "Check a solver's output.",
                           .example = "1-9 --run 'python3 queens.py {n}'",
                           .params = params,
                           .param_count = PARAM_COUNT,
                           .max_inline_n = 8,
                           .start = start,
                           .step = step,
                           .finish = finish,
                           .release = release};
