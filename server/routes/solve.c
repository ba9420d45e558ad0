/* /solve validates n, calls the solver with a result cap and a timeout, and serializes the boards.
 *
 * The way of GET /solve?n=4:
 *
 *   Validate   param_read in call/param.c checks each parameter against its row of `params` below,
 *              so n is from 1 to NQ_MAX_N. The value of timeout_ms becomes the call's deadline.
 *              Then `validate` checks the parameters against each other.
 *   Search     `choose_cap` decides how many boards the answer may hold. `search` adds boards to a
 *              page for about a tenth of a millisecond, and is called again until it returns
 *              false. Between those steps, reason_to_stop in runtime/pool.c watches the
 *              deadline, and ends the search with STOP_TIMEOUT once it has passed.
 *   Serialize  `serialize` picks the status and the headers. call/writer.c turns the page's
 *              columns into rows such as ".Q..", a chunk at a time, as the client reads them.
 *
 * The whole page is found before anything is sent, so that the headers can say whether it is
 * complete. /solve/page is the same search, and says so in the body too, by wrapping the list:
 *
 *   {"n":13,"complete":false,"cursor":"BAIa...","boards":[[...],[...]]} */
#include "routes/solve.h"

#include <stdlib.h>

#include "call/arguments.h"
#include "call/board_list.h"
#include "routes/routes.h"

static const param params[SOLVE_PARAMS] = {
    [SOLVE_N] = {"n", PARAM_WHOLE, .required = true, .min = 1, .max = NQ_MAX_N, .help = SIZE_HELP},
    [SOLVE_LIMIT] = {"limit", .type = PARAM_LIMIT, .help = "The most boards to give"},
    [SOLVE_TIMEOUT] = {TIMEOUT_PARAM},
    [SOLVE_CURSOR] = {CURSOR_PARAM},
    [SOLVE_QUEENS] = {QUEENS_PARAM},
    [SOLVE_BLOCKED] = {BLOCKED_PARAM},
    [SOLVE_UNIQUE] = {"unique", .type = PARAM_BOOLEAN,
                      .help = "Only the first board of each class under rotation and reflection"},
    [SOLVE_FORMAT] = {"format", PARAM_KEYWORD, .keywords = format_names,
                      .help = "How boards are written"},
    [SOLVE_OFFSET] = {"offset", PARAM_WHOLE, .omit_from_next_link = true, .max = MAX_SAFE_INTEGER,
                      .help = "Boards to skip"},
};

enum {
    /* Up to this size all boards are found within milliseconds, so the default is to give all. */
    SMALL_N = 12,
    /* For larger sizes the default is this many boards, or fewer if they would pass these bytes. */
    DEFAULT_LIMIT = 1000,
    DEFAULT_ANSWER_BYTES = MEBIBYTE,

    /* On /solve/page, the text around the list has a cursor and a few short members. */
    MAX_WRAPPING_BYTES = NQ_CURSOR_SIZE + 64,

    FIRST_PAGE_BYTES = 16 << 10,
    MAX_GROWTH_BYTES = 4 * MEBIBYTE,
    LOOKAHEAD_WORK = 3 * STEP_WORK, /* This is enough to search all of n = 10. */
};

/* ---- Validate ---- */

static bool wraps_list(const call *c)
{
    return c->route == &solve_page_route;
}

static bool validate(call *c, nq_problem *problem)
{
    const uint64_t format = c->args[SOLVE_FORMAT].value;
    if (wraps_list(c) && format != FORMAT_BOARDS && format != FORMAT_COLUMNS)
        return reply_error(&c->reply, INVALID_PARAMETER, params[SOLVE_FORMAT].name,
                           "format must be boards or columns, because this answer is JSON; "
                           "/solve has format=%s",
                           format_names[format]);
    if (!arguments_problem(c, SOLVE_QUEENS, SOLVE_BLOCKED, problem))
        return false;
    const bool is_empty = !problem->queen_count && !problem->blocked_count;
    if (c->args[SOLVE_UNIQUE].value && (problem->n > NQ_MAX_ORDERED_N || !is_empty))
        return reply_error(&c->reply, INVALID_PARAMETER, params[SOLVE_UNIQUE].name,
                           "unique=true needs n up to %d, and no queens or blocked",
                           NQ_MAX_ORDERED_N);
    if (c->args[SOLVE_OFFSET].value && c->args[SOLVE_CURSOR].given)
        return reply_error(&c->reply, INVALID_PARAMETER, params[SOLVE_OFFSET].name,
                           "a cursor already says where to go on; send it without offset");
    return true;
}

/* ---- Search, under a cap and a deadline ---- */

static size_t bytes_per_board(const solve_search *s)
{
    return s->problem.n * sizeof *s->page.columns;
}

static size_t default_limit(board_format format, size_t n)
{
    if (n <= SMALL_N && format != FORMAT_SVG)
        return LIMIT_ALL;
    return smaller(DEFAULT_LIMIT, writer_boards_within(format, n, DEFAULT_ANSWER_BYTES));
}

/* The cap is the client's limit, lowered to what the server allows and has memory for. */
static void choose_cap(const call *c, solve_search *s)
{
    const board_format format = (board_format)c->args[SOLVE_FORMAT].value;
    const size_t n = s->problem.n;
    size_t cap = c->args[SOLVE_LIMIT].given ? c->args[SOLVE_LIMIT].value : default_limit(format, n);
    s->wants_all = cap == LIMIT_ALL;
    cap = smaller(cap, c->limits->max_boards);
    const size_t list_bytes = MAX_ANSWER_BYTES - (wraps_list(c) ? MAX_WRAPPING_BYTES : 0);
    cap = smaller(cap, writer_boards_within(format, n, list_bytes));
    cap = smaller(cap, account_max_reservable(&c->memory) / bytes_per_board(s));
    s->cap = cap ? cap : 1;
}

static bool start_list(call *c, solve_search *s)
{
    nq_list_options options = {sizeof options, .unique = c->args[SOLVE_UNIQUE].value,
                               .cursor = c->args[SOLVE_CURSOR].string,
                               .offset = c->args[SOLVE_OFFSET].value};
    size_t bytes = nq_list_memory(&s->problem);
    /* All workers help to reach a far offset, and a cursor may hold the rest of such an offset.
     * `takers` is the library's name for the threads that share a search. */
    if (s->problem.n > SMALL_N && (options.offset || options.cursor)) {
        options.takers = c->limits->workers;
        bytes += nq_sharing_memory(&s->problem, options.takers);
    }
    return call_reserve(c, bytes) && call_check(c, nq_list_start(&s->problem, &options, &s->list));
}

static void start(call *c)
{
    solve_search *s = c->state = call_alloc(c, sizeof *s);
    if (s && validate(c, &s->problem) && start_list(c, s)) {
        choose_cap(c, s);
        s->needs_etag = true;
    }
}

/* The page doubles as it fills, because most searches find far fewer boards than their cap. */
static bool grow_page(call *c, solve_search *s)
{
    const size_t board_bytes = bytes_per_board(s), old_bytes = s->page.capacity * board_bytes;
    const size_t growth = smaller(FIRST_PAGE_BYTES + old_bytes, MAX_GROWTH_BYTES);
    const size_t capacity = smaller(s->page.capacity + growth / board_bytes, s->cap);
    if (!call_reserve(c, capacity * board_bytes - old_bytes))
        return false;
    uint16_t *columns = realloc(s->page.columns, capacity * board_bytes);
    if (!columns)
        return reply_out_of_memory(&c->reply);
    s->page.columns = columns;
    s->page.capacity = capacity;
    return true;
}

/* Takes one step of the search, and returns whether another is needed. */
static bool search(call *c, nq_workspace *workspace)
{
    solve_search *s = c->state;
    nq_page *page = &s->page;
    if (page->count == 0) {
        /* A 503 carries no boards, so its cursor must lead back to the start of the page. */
        nq_list_cursor(s->list, s->cursor_before_page);
        c->cursor = s->cursor_before_page;
    }
    if (page->count == page->capacity && page->count < s->cap && !grow_page(c, s))
        return false;

    const size_t known = page->count;
    s->status = nq_list_step(s->list, workspace, STEP_WORK, page);
    if (s->needs_etag)
        s->digest = digest(s->digest, &page->columns[known * s->problem.n],
                           (page->count - known) * bytes_per_board(s));
    if (page->count < s->cap)
        return s->status != NQ_DONE;

    /* The cap is reached, so further steps can only find out whether another board follows. A
     * client that wants all boards has to know. For the others a short look is enough, and usually
     * spares them a last, empty page. */
    if (s->wants_all)
        return s->status == NQ_PAUSED;
    if (s->status == NQ_PAUSED)
        s->status = nq_list_step(s->list, workspace, LOOKAHEAD_WORK, page);
    return false;
}

/* ---- Serialize ---- */

board_writer solve_boards(const call *c)
{
    const solve_search *s = c->state;
    return (board_writer){(board_format)c->args[SOLVE_FORMAT].value, s->problem.n, s->page.count,
                          .columns = s->page.columns};
}

/* Puts the list in the object of /solve/page. A cursor has no character that JSON would escape.
 * Returns false after answering with an error. */
static bool wrap_list(call *c, board_list *list)
{
    const solve_search *s = c->state;
    char *text = call_alloc(c, MAX_WRAPPING_BYTES);
    if (!text)
        return false;
    append(text, MAX_WRAPPING_BYTES, "{\"n\":%u,", s->problem.n);
    if (list->is_partial)
        append(text, MAX_WRAPPING_BYTES, "\"complete\":false,\"cursor\":\"%s\",",
               s->cursor_after_page);
    else
        append(text, MAX_WRAPPING_BYTES, "\"complete\":true,");
    append(text, MAX_WRAPPING_BYTES, "\"%s\":", format_names[list->boards.format]);
    list->boards.object_start = slice_of(text);
    list->digest = digest(list->digest, text, list->boards.object_start.length);
    return true;
}

static void answer_with_page(call *c, solve_search *s, bool was_cut_short)
{
    const bool is_complete = s->status == NQ_DONE;
    board_list list = {solve_boards(c), &s->problem, s->digest, .is_partial = !is_complete,
                       .cacheable = !was_cut_short};
    if (wraps_list(c) && !wrap_list(c, &list))
        return;
    if (!answer_with_boards(c, list))
        return;
    reply *r = &c->reply;
    if (!is_complete) {
        r->ended = was_cut_short ? ENDED_TIMEOUT : ENDED_LIMIT;
        r->next = s->cursor_after_page;
    }
    reply_header(r, "Solve-Status", "%s", ending_names[r->ended]);
    if (r->next)
        reply_header(r, "Solve-Cursor", "%s", r->next);
}

/* Answers with the page, or with an error if a list of its boards would mislead: a part of them
 * where all were asked for, or [] where the search had found none yet. */
static void serialize(call *c, stop_reason why)
{
    solve_search *s = c->state;
    const bool is_complete = s->status == NQ_DONE, was_cut_short = why != STOP_FINISHED;
    if (!is_complete)
        nq_list_cursor(s->list, s->cursor_after_page);
    if (!is_complete && s->page.count == 0) {
        c->cursor = s->cursor_after_page;
        c->to_skip = nq_list_skip(s->list, 0); /* Skipping 0 more returns what is left to skip. */
    }

    if (s->wants_all && was_cut_short) {
        if (why == STOP_TIMEOUT) { /* No cursor can lead to an answer that holds all the boards. */
            c->cursor = NULL;
            c->to_skip = 0;
        }
        call_give_up(c, why, "raise timeout_ms, or give a numeric limit and follow the cursor");
    } else if (s->wants_all && !is_complete) {
        reply_error(&c->reply, TOO_MANY_BOARDS, params[SOLVE_LIMIT].name,
                    "there are more than %zu boards, the most that this answer can hold; give a "
                    "numeric limit and follow the cursor",
                    s->cap);
    } else if (was_cut_short && s->page.count == 0) {
        call_give_up(c, why, "no board was found yet, so send this cursor to go on");
    } else {
        answer_with_page(c, s, was_cut_short);
    }
}

static void release(void *state)
{
    solve_search *s = state;
    nq_list_free(s->list);
    free(s->page.columns);
}

const route solve_route = {
    .path = "/solve",
    .summary = "List the boards of a size, or of a position.",
    .example = "8 --queens 0:2 --limit 5",
    .params = params,
    .param_count = SOLVE_PARAMS,
    .max_inline_n = SMALL_N,
    .start = start,
    .step = search,
    .finish = serialize,
    .release = release,
};

const route solve_page_route = {
    .path = "/solve/page",
    .params = params,
    .param_count = SOLVE_PARAMS,
    .max_inline_n = SMALL_N,
    .start = start,
    .step = search,
    .finish = serialize,
    .release = release,
};
