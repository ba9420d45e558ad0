/* /trace: the textbook search, step by step. */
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
    [LIMIT] = {"limit", PARAM_WHOLE, .min = 1, .max = 50000, .fallback = 20000,
               .help = "The most steps to give"},
    [TIMEOUT] = {TIMEOUT_PARAM},
};

enum { BULKY_N = 9, STEPS_AT_A_TIME = 100, HEAD_BYTES = 256 };
enum { BYTES_PER_STEP = sizeof "{\"op\":\"reject\",\"row\":9,\"col\":9,\"by\":[9,9]}," };

/* The search runs at once. Its steps are then printed a few at a time, since a tree of them all
 * would take twenty times the memory of the text. */
typedef struct {
    nq_trace_step *steps;
    unsigned n;
    nq_trace_totals totals;
    size_t limit, happened, written;
    char *text;
    size_t length, room;
} tracing;

static void record(void *context, const nq_trace_step *step)
{
    tracing *t = context;
    if (t->happened < t->limit)
        t->steps[t->happened] = *step;
    t->happened++;
}

static void start(call *c, nq_workspace *workspace)
{
    (void)workspace;
    c->state = call_alloc(c, sizeof(tracing));
    c->job.bulky = c->args[N].value >= BULKY_N;
}

/* Prints the document over the end of the text, and consumes it. */
static bool print(call *c, tracing *t, json_builder *b)
{
    char *end = t->text + t->length;
    bool printed =
        !b->failed && cJSON_PrintPreallocated(b->root, end, (int)(t->room - t->length), false);
    cJSON_Delete(b->root);
    t->length += printed ? strlen(end) : 0;
    return printed || reply_out_of_memory(&c->reply);
}

static bool search(call *c, tracing *t)
{
    unsigned n = t->n = (unsigned)c->args[N].value;
    nq_method method = (nq_method)c->args[METHOD].value;
    nq_trace_totals totals = t->totals =
        nq_textbook(n, method, record, t); /* Only counts the steps. */
    t->limit = smaller(t->happened, c->args[LIMIT].value);
    t->room = HEAD_BYTES + t->limit * BYTES_PER_STEP;
    if (!(t->steps = call_alloc(c, t->limit * sizeof *t->steps)) ||
        !(t->text = call_alloc(c, t->room)))
        return false;
    t->happened = 0;
    nq_textbook(n, method, record, t);

    json_builder b = json_begin();
    json_add(&b, b.root, "n", json_whole(n));
    json_add(&b, b.root, "method", cJSON_CreateString(method_names[method]));
    json_add(&b, b.root, "complete", cJSON_CreateBool(t->happened == t->limit));
    json_add(&b, b.root, "solutions", json_whole(totals.solutions));
    json_add(&b, b.root, "checks", json_whole(totals.checks));
    json_add(&b, b.root, "steps", cJSON_CreateArray());
    if (!print(c, t, &b))
        return false;
    t->length -= strlen("]}");
    return true;
}

static bool print_step(call *c, tracing *t, const nq_trace_step *s)
{
    json_builder b = json_begin();
    json_add(&b, b.root, "op", cJSON_CreateStringReference(op_names[s->op]));
    if (s->op != NQ_SOLUTION) {
        json_add(&b, b.root, "row", json_whole(s->square.row));
        json_add(&b, b.root, "col", json_whole(s->square.col));
    }
    if (s->op == NQ_REJECT)
        json_add_columns(&b, b.root, "by", (const uint16_t[]){s->by.row, s->by.col}, 2);
    if (t->written++)
        t->text[t->length++] = ',';
    return print(c, t, &b);
}

static bool step(call *c, nq_workspace *workspace)
{
    (void)workspace;
    tracing *t = c->state;
    if (!t->text)
        return c->job.bulky || (search(c, t) && !c->wants_text);
    for (int i = 0; i < STEPS_AT_A_TIME && t->written < t->limit; i++)
        if (!print_step(c, t, &t->steps[t->written]))
            return false;
    return t->written < t->limit;
}

static void write_text(FILE *out, const void *result)
{
    const tracing *t = result;
    for (const nq_trace_step *s = t->steps; s < t->steps + t->limit; s++) {
        fprintf(out, "%*s%s", 2 * (s->op == NQ_SOLUTION ? (int)t->n : s->square.row), "",
                op_names[s->op]);
        print_squares(out, " ", &s->square, s->op != NQ_SOLUTION);
        print_squares(out, ", attacked by ", &s->by, s->op == NQ_REJECT);
        fputc('\n', out);
    }
    fputs(t->happened > t->limit ? "More steps follow. The whole search finds "
                                 : "The search finds ",
          out);
    print_amount(out, digits_of((nq_wide){t->totals.solutions, 0}).text, "board, with ",
                 "boards, with ");
    print_amount(out, digits_of((nq_wide){t->totals.checks, 0}).text, "check.\n", "checks.\n");
}

static void finish(call *c, stop_reason why)
{
    tracing *t = c->state;
    if (why != STOP_FINISHED) {
        call_give_up(c, why, "raise timeout_ms, or lower limit");
        return;
    }
    append(t->text, t->room, "]}\n");
    c->reply.ended = t->happened > t->limit ? ENDED_LIMIT : ENDED_COMPLETE;
    if (c->wants_text)
        call_answer(c, t, (writers){.text = write_text}, true);
    else
        reply_text(&c->reply, "application/json", slice_of(t->text), true);
}

const route trace_route = {
    "/trace",          "Follow the textbook search, step by step.",
    "4 --method bits", params,
    PARAM_COUNT,       .start = start,
    .step = step,      .finish = finish,
};
