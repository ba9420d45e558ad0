/* /validate: one board's conflicts, whether it can be finished, and if not, which queens to lift.
 */
#include <stdlib.h>
#include <string.h>

#include "call/arguments.h"
#include "call/pasted.h"
#include "call/squares.h"
#include "routes/routes.h"

enum { N, BOARD, QUEENS, NOTATION, BLOCKED, TIMEOUT, PARAM_COUNT };

static const param params[PARAM_COUNT] = {
    [N] = {"n", PARAM_WHOLE, .min = 1, .max = NQ_MAX_RANDOM_N,
           .help = "The board's size, if the board does not show it"},
    [BOARD] = {"board", PARAM_PASTED, .required = true, .unless = "queens",
               .help = "The board itself, in place of a file"},
    [QUEENS] = {QUEENS_PARAM},
    [NOTATION] = {"notation", PARAM_KEYWORD, .keywords = notation_names,
                  .help = "How the board is written"},
    [BLOCKED] = {BLOCKED_PARAM},
    [TIMEOUT] = {TIMEOUT_PARAM},
};

enum { MAX_LISTED = 1000, BULKY_N = 50000 };

typedef struct {
    enum { READING, EXAMINING, COMPLETING, LIFTING } stage;
    nq_input input;
    nq_reading *reading;
    nq_queen *queens;
    size_t count;

    uint64_t pairs;
    nq_clash *clashes;
    size_t blocked_count; /* Queens on blocked squares. */
    nq_queen *on_blocked;

    nq_problem problem;
    nq_list *list;
    nq_removal *removal;
    bool found;
    uint16_t completion[NQ_MAX_N];
} validation;

static size_t listed(uint64_t count)
{
    return smaller(count, MAX_LISTED);
}

static void begin_examining(call *c, validation *v)
{
    v->stage = EXAMINING;
    c->light = c->light && v->input.n <= c->route->light_n;
    c->job.bulky = call_is_bulky(c) || v->input.n >= BULKY_N;
}

static void start(call *c, nq_workspace *workspace)
{
    (void)workspace;
    validation *v = c->state = call_alloc(c, sizeof *v);
    if (!v)
        return;
    slice text = c->args[BOARD].text;
    v->input = (nq_input){text.start, text.length, (nq_notation)c->args[NOTATION].value,
                          .n = (unsigned)c->args[N].value};
    if (slice_trimmed(text).length && c->args[QUEENS].given) {
        reply_error(&c->reply, INVALID_PARAMETER, params[QUEENS].name,
                    "give board or queens, not both");
    } else if (c->args[BOARD].given && !c->args[QUEENS].given) {
        if (call_draw(c, nq_reading_memory(&v->input)))
            call_check(c, nq_read_board(&v->input, &v->reading));
    } else if (!v->input.n) {
        reply_error(&c->reply, MISSING_PARAMETER, params[N].name,
                    "n is required with queens, which do not show the board's size");
    } else if (arguments_check_squares(c, QUEENS, v->input.n)) {
        v->input.notation = NQ_NOTATION_SQUARES;
        v->queens = c->args[QUEENS].squares;
        v->count = c->args[QUEENS].square_count;
        begin_examining(c, v);
    }
}

static bool read_board(call *c, validation *v)
{
    nq_error error;
    if (nq_reading_step(v->reading, STEP_WORK, &error) == NQ_PAUSED)
        return true;
    v->queens = nq_reading_queens(v->reading, &v->count);
    begin_examining(c, v);
    return check_reading(c, BOARD, &v->input, error, nq_reading_refused_line(v->reading));
}

static int compare_squares(const void *first, const void *second)
{
    const nq_queen *a = first, *b = second;
    return a->row != b->row ? (int)(a->row - b->row) : (int)(a->col - b->col);
}

static bool find_blocked_queens(call *c, validation *v)
{
    const argument *blocked = &c->args[BLOCKED];
    if (!blocked->square_count || !v->count)
        return true;
    bool *is_blocked = call_alloc(c, v->count);
    if (!is_blocked || !(v->on_blocked = call_alloc(c, listed(v->count) * sizeof *v->on_blocked)))
        return false;
    for (size_t i = 0; i < blocked->square_count; i++) {
        const nq_queen *queen =
            bsearch(&blocked->squares[i], v->queens, v->count, sizeof *queen, compare_squares);
        if (queen)
            is_blocked[queen - v->queens] = true;
    }
    for (size_t i = 0; i < v->count; i++)
        if (is_blocked[i] && v->blocked_count++ < MAX_LISTED)
            v->on_blocked[v->blocked_count - 1] = v->queens[i];
    return true;
}

static bool is_spoilt(const validation *v)
{
    return v->pairs || v->blocked_count;
}

/* The queens are copied, since they are needed as they are for the answer. */
static bool state_problem(call *c, validation *v)
{
    const argument *blocked = &c->args[BLOCKED];
    nq_queen *copy = call_alloc(c, v->count * sizeof *copy);
    if (copy && v->count)
        memcpy(copy, v->queens, v->count * sizeof *copy);
    v->problem = (nq_problem){v->input.n, copy ? narrow_squares(copy, v->count) : NULL, v->count,
                              narrow_squares(blocked->squares, blocked->square_count),
                              blocked->square_count};
    return copy;
}

static bool begin_lifting(call *c, validation *v)
{
    v->stage = LIFTING;
    return v->count && call_draw(c, nq_removal_memory(&v->problem)) &&
           call_check(c, nq_removal_new(&v->problem, &v->removal));
}

/* Returns whether there is a search to do. */
static bool examine(call *c, validation *v)
{
    unsigned n = v->input.n;
    size_t capacity = listed((uint64_t)v->count * v->count),
           scratch = nq_clashes_memory(n, v->count);
    if (!arguments_check_squares(c, BLOCKED, n) ||
        !(v->clashes = call_alloc(c, capacity * sizeof *v->clashes)) || !call_draw(c, scratch))
        return false;
    nq_error error = nq_find_clashes(n, v->queens, &v->count, v->clashes, capacity, &v->pairs);
    account_return(&c->memory, scratch);
    v->stage = COMPLETING;
    if (!call_check(c, error) || !find_blocked_queens(c, v) || n > NQ_MAX_N || !state_problem(c, v))
        return false;
    if (is_spoilt(v))
        return begin_lifting(c, v);

    if (v->count == n) { /* It is its own completion. */
        for (size_t row = 0; row < n; row++)
            v->completion[row] = (uint16_t)v->queens[row].col;
        v->found = true;
        return false;
    }
    return call_draw(c, nq_list_memory(&v->problem)) &&
           call_check(c, nq_list_any(&v->problem, &v->list));
}

static bool step(call *c, nq_workspace *workspace)
{
    validation *v = c->state;
    if (v->stage == READING)
        return read_board(c, v);
    if (v->stage == EXAMINING)
        return c->job.bulky || examine(c, v);
    if (v->stage == LIFTING)
        return nq_removal_step(v->removal, workspace, STEP_WORK) == NQ_PAUSED;
    nq_page page = {v->completion, 1, 0};
    nq_status status = nq_list_step(v->list, workspace, STEP_WORK, &page);
    v->found = page.count;
    return !v->found && (status == NQ_PAUSED || begin_lifting(c, v));
}

static const char *const line_names[] = {[NQ_ROW] = "row", "column", "diagonal"};

static void add_conflicts(json_builder *b, const validation *v)
{
    json_add(b, b->root, "conflict_count", json_whole(v->pairs));
    cJSON *list = json_add(b, b->root, "conflicts", cJSON_CreateArray());
    for (size_t i = 0; i < listed(v->pairs); i++) {
        cJSON *conflict = json_add(b, list, NULL, cJSON_CreateObject());
        add_queen(b, conflict, "a", v->clashes[i].a);
        add_queen(b, conflict, "b", v->clashes[i].b);
        json_add(b, conflict, "line", cJSON_CreateString(line_names[v->clashes[i].line]));
    }
}

static bool is_solved(const validation *v)
{
    return v->count == v->input.n && !is_spoilt(v);
}

static bool is_decided(const validation *v)
{
    return is_solved(v) || is_spoilt(v) || v->found || v->stage == LIFTING;
}

static sentence summarize(const validation *v)
{
    const bool solved = is_solved(v), decided = is_decided(v);
    sentence s = {""};
    const nq_clash *first = v->clashes;
    append(s.text, sizeof s, solved ? "Solved: " : "Not solved: ");
    if (solved)
        append(s.text, sizeof s, "no queen attacks another.");
    else if (v->pairs)
        append(s.text, sizeof s, "the queens at (%u,%u) and (%u,%u) share a %s%s.", first->a.row,
               first->a.col, first->b.row, first->b.col, line_names[first->line],
               v->pairs > 1 ? ", and are not the only such pair" : "");
    else if (v->blocked_count)
        append(s.text, sizeof s, "the queen at (%u,%u) is on a blocked square.", v->on_blocked->row,
               v->on_blocked->col);
    else
        append(s.text, sizeof s, "the board has %zu of its %u queens%s.", v->count, v->input.n,
               !decided   ? ""
               : v->found ? ", and can be completed"
                          : ", and cannot be completed");
    return s;
}

static void write_json(json_builder *b, const void *result)
{
    const validation *v = result;
    const unsigned n = v->input.n;
    const bool solved = is_solved(v), decided = is_decided(v);
    json_add(b, b->root, "n", json_whole(n));
    json_add(b, b->root, "notation", cJSON_CreateString(notation_names[v->input.notation]));
    if (n <= NQ_MAX_N)
        add_queens(b, b->root, "queens", v->queens, v->count);
    json_add(b, b->root, "solved", cJSON_CreateBool(solved));
    add_conflicts(b, v);
    json_add(b, b->root, "completable",
             decided ? cJSON_CreateBool(solved || v->found) : cJSON_CreateNull());
    if (v->found)
        json_add_columns(b, b->root, "completion", v->completion, n);
    if (decided && !solved && !v->found) {
        size_t count = 0;
        const nq_square *lifted = nq_removal_queens(v->removal, &count);
        add_squares(b, "remove", lifted, count);
    }
    add_queens(b, b->root, "on_blocked", v->on_blocked, listed(v->blocked_count));
    json_add(b, b->root, "correct", cJSON_CreateBool(solved));
    json_add(b, b->root, "summary", cJSON_CreateString(summarize(v).text));
    add_lines(b, "skipped", v->reading ? nq_reading_skipped(v->reading) : &(nq_skipped){0});
}

static void write_text(FILE *out, const void *result)
{
    const validation *v = result;
    print_position(out, &v->problem);
    fprintf(out, "%s\n", summarize(v).text);
    size_t count = 0;
    const nq_square *lifted = nq_removal_queens(v->removal, &count);
    print_squares(out, "To be able to finish it, lift ", lifted, lifted ? count : 0);
    for (size_t row = 0; v->found && !is_solved(v) && row < v->input.n; row++)
        fprintf(out, "%s %u", row ? "" : "One way, as the column in each row:", v->completion[row]);
    if (lifted || (v->found && !is_solved(v)))
        fputc('\n', out);
    if (v->reading)
        print_lines(out, " was not used", nq_reading_skipped(v->reading));
}

static void finish(call *c, stop_reason why)
{
    const validation *v = c->state;
    if (v->stage < COMPLETING || why == STOP_SHED) {
        call_give_up(c, why, "the board was still being read, so raise timeout_ms");
        return;
    }
    c->reply.finds_fault = !is_solved(v);
    c->reply.ended = why == STOP_FINISHED ? ENDED_COMPLETE : ENDED_TIMEOUT;
    call_answer(c, v, (writers){write_json, write_text}, why == STOP_FINISHED);
}

static void release(void *state)
{
    validation *v = state;
    nq_reading_free(v->reading);
    nq_list_free(v->list);
    nq_removal_free(v->removal);
}

const route validate_route = {
    "/validate",          "Find one board's conflicts, and whether it can be finished.",
    "8 --queens 0:0,1:4", params,
    PARAM_COUNT,          .light_n = 16,
    .start = start,       .step = step,
    .finish = finish,     .release = release,
};
