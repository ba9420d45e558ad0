/* /trace follows the textbook backtracking search, step by step. A step of the search places a
 * queen, rejects a square, removes a queen or finds a solution.
 *
 * How it works. Like any route, this one does its work in repeated calls of the function `step`.
 * The search cannot pause, so one such call runs all of it, and records its steps. A cJSON tree
 * of all those steps would take twenty times the memory of their text. So the answer is printed
 * in pieces. First comes {"n":4,...,"steps":[]}, whose last two characters are taken back. Each
 * later call of `step` prints a hundred recorded steps, and `finish` closes the brackets. */
#include <string.h>

#include "call/squares.h"
#include "routes/routes.h"

enum { N, METHOD, LIMIT, TIMEOUT, PARAM_COUNT };

static const char *const method_names[] = {[NQ_METHOD_SCAN] = "scan", "sets", "bits", NULL};

static const char *const op_names[] = {[NQ_PLACE] = "place", "reject", "remove", "solution"};

static const param params[PARAM_COUNT] = {
    [N] = {"n", PARAM_WHOLE, .required = true, .min = 1, .max = 10, .help = SIZE_HELP},
    [METHOD] = {"method", PARAM_KEYWORD, .keywords = method_names,
                .help = "How a square is tested"},
    [LIMIT] = {"limit", PARAM_WHOLE, .min = 1, .max = 50000, .default_value = 20000,
               .help = "The most steps to give"},
    [TIMEOUT] = {TIMEOUT_PARAM},
};

enum {
    /* A worker should turn to other jobs every millisecond. From this size the search takes too
     * long for that, so it is marked as "bulky", and runs on the pool's extra thread for work
     * that cannot pause. */
    BULKY_N = 9,
    STEPS_AT_A_TIME = 100,
    HEAD_BYTES = 256, /* This is room for all of the answer but its steps. */
    BYTES_PER_STEP = sizeof "{\"op\":\"reject\",\"row\":9,\"col\":9,\"by\":[9,9]},",
};

typedef struct {
    unsigned n;
    nq_trace_totals totals;
    nq_trace_step *steps;
    /* The search takes `happened` steps. The first `kept` are stored in `steps`, and the first
     * `printed` have been written to `text`. */
    size_t happened, kept, printed;
    char *text;
    size_t length, room;
} trace_state;

static void record(void *context, const nq_trace_step *step)
{
    trace_state *t = context;
    if (t->happened < t->kept)
        t->steps[t->happened] = *step;
    t->happened++;
}

static void start(call *c)
{
    c->state = call_alloc(c, sizeof(trace_state));
    c->job.bulky = c->args[N].value >= BULKY_N;
}

/* Appends the document to the text, and frees the document. Returns false after answering with an
 * error, as the next two functions do. */
static bool print(call *c, trace_state *t, json_builder *b)
{
    char *end = t->text + t->length;
    bool printed =
        !b->failed && cJSON_PrintPreallocated(b->root, end, (int)(t->room - t->length), false);
    cJSON_Delete(b->root);
    t->length += printed ? strlen(end) : 0;
    return printed || reply_out_of_memory(&c->reply);
}

static bool search(call *c, trace_state *t)
{
    t->n = (unsigned)c->args[N].value;
    nq_method method = (nq_method)c->args[METHOD].value;
    /* The first run keeps nothing. It counts the steps, to make room for the second run. */
    t->totals = nq_textbook(t->n, method, record, t);
    t->kept = smaller(t->happened, c->args[LIMIT].value);
    t->room = HEAD_BYTES + t->kept * BYTES_PER_STEP;
    t->steps = call_alloc(c, t->kept * sizeof *t->steps);
    t->text = t->steps ? call_alloc(c, t->room) : NULL;
    if (!t->text)
        return false;
    t->happened = 0;
    nq_textbook(t->n, method, record, t);

    json_builder b = json_begin();
    json_add(&b, b.root, "n", json_whole(t->n));
    json_add(&b, b.root, "method", cJSON_CreateString(method_names[method]));
    json_add(&b, b.root, "complete", cJSON_CreateBool(t->happened == t->kept));
    json_add(&b, b.root, "solutions", json_whole(t->totals.solutions));
    json_add(&b, b.root, "checks", json_whole(t->totals.checks));
    json_add(&b, b.root, "steps", cJSON_CreateArray());
    if (!print(c, t, &b))
        return false;
    t->length -= strlen("]}");
    return true;
}

static bool print_step(call *c, trace_state *t, const nq_trace_step *s)
{
    json_builder b = json_begin();
    json_add(&b, b.root, "op", cJSON_CreateStringReference(op_names[s->op]));
    if (s->op != NQ_SOLUTION) {
        json_add(&b, b.root, "row", json_whole(s->square.row));
        json_add(&b, b.root, "col", json_whole(s->square.col));
    }
    if (s->op == NQ_REJECT)
        json_add_columns(&b, b.root, "by", (const uint16_t[]){s->by.row, s->by.col}, 2);
    if (t->printed > 0)
        t->text[t->length++] = ',';
    t->printed++;
    return print(c, t, &b);
}

static bool step(call *c, nq_workspace *workspace)
{
    (void)workspace;
    trace_state *t = c->state;
    /* While the job is marked as bulky, this returns without searching, so that the pool can
     * move the job to its thread for bulky steps. call/stages.c clears the mark there. */
    if (!t->text)
        return c->job.bulky || (search(c, t) && !c->wants_text);
    for (int i = 0; i < STEPS_AT_A_TIME && t->printed < t->kept; i++)
        if (!print_step(c, t, &t->steps[t->printed]))
            return false;
    return t->printed < t->kept;
}

/* Prints a line for each step, indented by its row. */
static void write_text(FILE *out, const void *result)
{
    const trace_state *t = result;
    for (const nq_trace_step *s = t->steps; s < t->steps + t->kept; s++) {
        int depth = s->op == NQ_SOLUTION ? (int)t->n : s->square.row;
        fprintf(out, "%*s%s", 2 * depth, "", op_names[s->op]);
        if (s->op != NQ_SOLUTION)
            print_squares(out, " ", &s->square, 1);
        if (s->op == NQ_REJECT)
            print_squares(out, ", attacked by ", &s->by, 1);
        fputc('\n', out);
    }
    bool is_cut = t->happened > t->kept;
    fputs(is_cut ? "More steps follow. The whole search finds " : "The search finds ", out);
    print_amount(out, digits_of((nq_wide){t->totals.solutions, 0}).text, "board", "boards");
    fputs(", with ", out);
    print_amount(out, digits_of((nq_wide){t->totals.checks, 0}).text, "check.\n", "checks.\n");
}

static void finish(call *c, stop_reason why)
{
    trace_state *t = c->state;
    if (why != STOP_FINISHED) {
        call_give_up(c, why, "raise timeout_ms, or lower limit");
        return;
    }
    append(t->text, t->room, "]}\n");
    c->reply.ended = t->happened > t->kept ? ENDED_LIMIT : ENDED_COMPLETE;
    if (c->wants_text)
        call_answer(c, t, (printers){.text = write_text}, true);
    else
        reply_text(&c->reply, "application/json", slice_of(t->text), true);
}

const route trace_route = {.path = "/trace",
                           .summary = "Follow the textbook search, step by step.",
                           .example = "4 --method bits",
                           .params = params,
                           .param_count = PARAM_COUNT,
                           .start = start,
                           .step = step,
                           .finish = finish};
