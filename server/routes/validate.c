/* /validate checks one board, which may be unfinished. The call goes through these stages:
 *
 * 1. READING finds the queens in the pasted text. It is skipped if `queens` gives them.
 * 2. CHECKING finds the queens that attack each other or stand on blocked squares.
 * 3. COMPLETING searches for a way to place the missing queens.
 * 4. REMOVING finds queens to take off, if the position is a dead end.
 *
 * Each stage adds to a report, which validate/report.c writes. If time runs out in one of the last
 * two stages, the answer says what is known so far. */
#include <stdlib.h>
#include <string.h>

#include "call/arguments.h"
#include "call/pasted.h"
#include "routes/routes.h"
#include "routes/validate/report.h"

enum { N, BOARD, QUEENS, NOTATION, BLOCKED, TIMEOUT, PARAM_COUNT };

static const param params[PARAM_COUNT] = {
    [N] = {"n", PARAM_WHOLE, .min = 1, .max = NQ_MAX_RANDOM_N,
           .help = "The board's size, if the board does not show it"},
    [BOARD] = {"board", PARAM_PASTED, .required = true, .alternative = "queens",
               .help = "The board itself, in place of a file"},
    [QUEENS] = {QUEENS_PARAM},
    [NOTATION] = {"notation", PARAM_KEYWORD, .keywords = notation_names,
                  .help = "How the board is written"},
    [BLOCKED] = {BLOCKED_PARAM},
    [TIMEOUT] = {TIMEOUT_PARAM},
};

/* CHECKING cannot pause. From this size it takes too long for a worker's time slice, so it is
 * marked as bulky, and the pool gives it to the thread for such steps. */
enum { BULKY_N = 50000 };

typedef struct {
    enum { READING, CHECKING, COMPLETING, REMOVING } stage;
    nq_reading *reading;
    nq_list *completions;
    nq_removal *removal;
    board_report report;
} validation;

/* Only here is n known, and with it whether the call may stay on the caller's thread. */
static void begin_checking(call *c, validation *v)
{
    v->stage = CHECKING;
    c->runs_inline = c->runs_inline && v->report.input.n <= c->route->max_inline_n;
    c->job.bulky = call_has_bulky_input(c) || v->report.input.n >= BULKY_N;
}

static bool is_empty_list(slice text)
{
    text = slice_trimmed(text);
    return text.length == 0 || slice_is(text, "[]");
}

/* A form sends both `board` and `queens`, so an empty list in either gives way to the other. */
static void start(call *c)
{
    validation *v = c->state = call_alloc(c, sizeof *v);
    if (!v)
        return;
    board_report *r = &v->report;
    slice text = c->args[BOARD].text;
    r->input = (nq_input){text.start, text.length, (nq_notation)c->args[NOTATION].value,
                          .n = (unsigned)c->args[N].value};
    const bool has_queens = c->args[QUEENS].square_count > 0;
    if (has_queens && !is_empty_list(text)) {
        reply_error(&c->reply, INVALID_PARAMETER, params[QUEENS].name,
                    "give board or queens, not both");
    } else if (c->args[BOARD].given && !has_queens) {
        if (call_reserve(c, nq_reading_memory(&r->input)))
            call_check(c, nq_read_board(&r->input, &v->reading));
    } else if (!r->input.n) {
        reply_error(&c->reply, MISSING_PARAMETER, params[N].name,
                    "n is required with queens, which do not show the board's size");
    } else if (arguments_check_squares(c, QUEENS, r->input.n)) {
        r->input.notation = NQ_NOTATION_SQUARES;
        r->queens = c->args[QUEENS].squares;
        r->queen_count = c->args[QUEENS].square_count;
        begin_checking(c, v);
    }
}

static int compare_squares(const void *first, const void *second)
{
    const nq_queen *a = first, *b = second;
    return a->row != b->row ? (int)(a->row - b->row) : (int)(a->col - b->col);
}

/* The next three functions return false after answering with an error. This one also sorts the
 * queens, and drops any that are given twice. */
static bool find_conflicts(call *c, board_report *r)
{
    size_t capacity = smaller((uint64_t)r->queen_count * r->queen_count, MAX_LISTED);
    size_t scratch = nq_clashes_memory(r->input.n, r->queen_count);
    r->conflicts = call_alloc(c, capacity * sizeof *r->conflicts);
    if (!r->conflicts || !call_reserve(c, scratch))
        return false;
    nq_error error = nq_find_clashes(r->input.n, r->queens, &r->queen_count, r->conflicts, capacity,
                                     &r->conflict_count);
    account_release(&c->memory, scratch);
    return call_check(c, error);
}

/* The queens must be sorted. The blocked squares may come in any order, and may repeat. */
static bool find_blocked_queens(call *c, board_report *r)
{
    const argument *blocked = &c->args[BLOCKED];
    if (!blocked->square_count || !r->queen_count)
        return true;
    bool *is_blocked = call_alloc(c, r->queen_count);
    r->on_blocked = call_alloc(c, smaller(r->queen_count, MAX_LISTED) * sizeof *r->on_blocked);
    if (!is_blocked || !r->on_blocked)
        return false;
    for (size_t i = 0; i < blocked->square_count; i++) {
        const nq_queen *queen = bsearch(&blocked->squares[i], r->queens, r->queen_count,
                                        sizeof *queen, compare_squares);
        if (queen)
            is_blocked[queen - r->queens] = true;
    }
    for (size_t i = 0; i < r->queen_count; i++) {
        if (is_blocked[i] && r->on_blocked_count < MAX_LISTED)
            r->on_blocked[r->on_blocked_count] = r->queens[i];
        if (is_blocked[i])
            r->on_blocked_count++;
    }
    return true;
}

/* narrow_squares overwrites its array, and the answer still needs the queens, so it gets a copy. */
static bool make_problem(call *c, board_report *r)
{
    const argument *blocked = &c->args[BLOCKED];
    nq_queen *copy = call_alloc(c, r->queen_count * sizeof *copy);
    if (!copy)
        return false;
    if (r->queen_count)
        memcpy(copy, r->queens, r->queen_count * sizeof *copy);
    r->problem = (nq_problem){r->input.n, narrow_squares(copy, r->queen_count), r->queen_count,
                              narrow_squares(blocked->squares, blocked->square_count),
                              blocked->square_count};
    return true;
}

/* Like a route's step, the functions from here on return whether there is more to do. */
static bool begin_removing(call *c, validation *v)
{
    v->stage = REMOVING;
    v->report.is_dead_end = true;
    return v->report.queen_count && call_reserve(c, nq_removal_memory(&v->report.problem)) &&
           call_check(c, nq_removal_new(&v->report.problem, &v->removal));
}

static bool read_board(call *c, validation *v)
{
    board_report *r = &v->report;
    nq_error error;
    if (nq_reading_step(v->reading, STEP_WORK, &error) == NQ_PAUSED)
        return true;
    r->queens = nq_reading_queens(v->reading, &r->queen_count);
    r->skipped = *nq_reading_skipped(v->reading);
    begin_checking(c, v);
    return check_reading(c, BOARD, &r->input, error, nq_reading_refused_line(v->reading));
}

static bool check_board(call *c, validation *v)
{
    board_report *r = &v->report;
    const unsigned n = r->input.n;
    v->stage = COMPLETING;
    if (!arguments_check_squares(c, BLOCKED, n) || !find_conflicts(c, r) ||
        !find_blocked_queens(c, r))
        return false;
    r->is_dead_end = r->conflict_count || r->on_blocked_count;
    if (n > NQ_MAX_N || !make_problem(c, r)) /* No search takes a board above NQ_MAX_N. */
        return false;
    if (r->is_dead_end)
        return begin_removing(c, v);
    if (r->queen_count < n)
        return call_reserve(c, nq_list_memory(&r->problem)) &&
               call_check(c, nq_list_any(&r->problem, &v->completions));

    /* A solved board is its own completion. */
    for (size_t row = 0; row < n; row++)
        r->completion[row] = (uint16_t)r->queens[row].col;
    r->has_completion = true;
    return false;
}

static bool step(call *c, nq_workspace *workspace)
{
    validation *v = c->state;
    if (v->stage == READING)
        return read_board(c, v);
    /* While the job is marked as bulky, this returns without checking, so that the pool can move
     * the job to its thread for bulky steps. call/stages.c clears the mark there. */
    if (v->stage == CHECKING)
        return c->job.bulky || check_board(c, v);
    if (v->stage == REMOVING)
        return nq_removal_step(v->removal, workspace, STEP_WORK) == NQ_PAUSED;
    nq_page page = {v->report.completion, .capacity = 1};
    nq_status status = nq_list_step(v->completions, workspace, STEP_WORK, &page);
    v->report.has_completion = page.count > 0;
    return !v->report.has_completion && (status == NQ_PAUSED || begin_removing(c, v));
}

static void finish(call *c, stop_reason why)
{
    validation *v = c->state;
    if (v->stage < COMPLETING || why == STOP_OVERLOADED) {
        call_give_up(c, why, "the board was still being read, so raise timeout_ms");
        return;
    }
    v->report.to_remove = nq_removal_queens(v->removal, &v->report.to_remove_count);
    c->reply.finds_fault = !report_is_solved(&v->report);
    c->reply.ended = why == STOP_FINISHED ? ENDED_COMPLETE : ENDED_TIMEOUT;
    call_answer(c, &v->report, report_printers, why == STOP_FINISHED);
}

static void release(void *state)
{
    validation *v = state;
    nq_reading_free(v->reading);
    nq_list_free(v->completions);
    nq_removal_free(v->removal);
}

const route validate_route = {
    .path = "/validate",
    .summary = "Find one board's conflicts, and whether it can be finished.",
    .example = "8 --queens 0:0,1:4",
    .params = params,
    .param_count = PARAM_COUNT,
    .max_inline_n = 16,
    .start = start,
    .step = step,
    .finish = finish,
    .release = release,
};
