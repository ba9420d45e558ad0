/* /solve: a page of boards. The page is found first, so that its status is known before the headers
 * go, and is written out as the client reads. */
#include <stdlib.h>

#include "call/arguments.h"
#include "call/board_list.h"
#include "routes/routes.h"

enum { N, LIMIT, TIMEOUT, CURSOR, QUEENS, BLOCKED, UNIQUE, FORMAT, OFFSET, PARAM_COUNT };

static const param params[PARAM_COUNT] = {
    [N] = {"n", PARAM_WHOLE, .required = true, .min = 1, .max = NQ_MAX_N, .help = SIZE_HELP},
    [LIMIT] = {"limit", .type = PARAM_LIMIT, .help = "The most boards to give"},
    [TIMEOUT] = {TIMEOUT_PARAM},
    [CURSOR] = {CURSOR_PARAM},
    [QUEENS] = {QUEENS_PARAM},
    [BLOCKED] = {BLOCKED_PARAM},
    [UNIQUE] = {"unique", .type = PARAM_BOOLEAN,
                .help = "Only the first board of each class under rotation and reflection"},
    [FORMAT] = {"format", PARAM_KEYWORD, .keywords = format_names,
                .help = "How boards are written"},
    [OFFSET] = {"offset", PARAM_WHOLE, .starts = true, .max = MAX_EXACT, .help = "Boards to skip"},
};

enum {
    LISTED_WHOLE_N = 12,
    DEFAULT_LIMIT = 1000,
    DEFAULT_ANSWER_BYTES = MEBIBYTE,
    FIRST_PAGE_BYTES = 16 << 10,
    MAX_GROWTH_BYTES = 4 * MEBIBYTE,
    MAX_STREAMED_CELLS = 1 << 18,
    LOOKAHEAD_WORK = 3 * STEP_WORK, /* Covers all of n = 10. */
};

typedef struct {
    nq_problem problem;
    nq_list *list;
    nq_page page;
    size_t n, limit;
    bool all, streams;
    bool has_streamed; /* The limit then counts the boards that are still to come. */
    nq_status status;
    uint64_t digest;
    char cursor[NQ_CURSOR_SIZE], page_start[NQ_CURSOR_SIZE];
} solving;

static void choose_limit(call *c, solving *s)
{
    board_format format = (board_format)c->args[FORMAT].value;
    s->limit = c->args[LIMIT].value;
    s->streams = c->stream && format != FORMAT_SVG;
    if (s->streams) {
        s->limit = c->args[LIMIT].given ? s->limit : LIMIT_ALL;
        return;
    }
    if (!c->args[LIMIT].given)
        s->limit =
            s->n <= LISTED_WHOLE_N && format != FORMAT_SVG
                ? LIMIT_ALL
                : smaller(DEFAULT_LIMIT, writer_boards_within(format, s->n, DEFAULT_ANSWER_BYTES));
    s->all = s->limit == LIMIT_ALL;

    size_t room = account_ceiling(&c->memory);
    s->limit = smaller(s->limit, c->limits->max_boards);
    s->limit = smaller(s->limit, writer_boards_within(format, s->n, MAX_ANSWER_BYTES));
    s->limit = smaller(s->limit, room / (s->n * sizeof *s->page.columns));
    s->limit += s->limit == 0;
}

static void start(call *c, nq_workspace *workspace)
{
    (void)workspace;
    nq_problem problem;
    if (!arguments_problem(c, QUEENS, BLOCKED, &problem))
        return;
    bool unique = c->args[UNIQUE].value;
    if (unique && (problem.n > NQ_MAX_ORDERED_N || problem.queen_count || problem.blocked_count)) {
        reply_error(&c->reply, INVALID_PARAMETER, params[UNIQUE].name,
                    "unique=true needs n up to %d, and no queens or blocked", NQ_MAX_ORDERED_N);
        return;
    }
    if (c->args[OFFSET].value && c->args[CURSOR].given) {
        reply_error(&c->reply, INVALID_PARAMETER, params[OFFSET].name,
                    "a cursor already says where to go on; send it without offset");
        return;
    }
    solving *s = c->state = call_alloc(c, sizeof *s);
    /* Small boards are soon skipped, and so keep to the memory of a light call. */
    bool may_skip_far =
        problem.n > LISTED_WHOLE_N && (c->args[OFFSET].value || c->args[CURSOR].given);
    const nq_list_options options = {sizeof options, unique, c->args[CURSOR].string,
                                     c->args[OFFSET].value, may_skip_far ? c->limits->workers : 0};
    size_t sharing = may_skip_far ? nq_sharing_memory(&problem, options.takers) : 0;
    if (s && call_draw(c, nq_list_memory(&problem) + sharing) &&
        call_check(c, nq_list_start(&problem, &options, &s->list))) {
        s->problem = problem;
        s->n = problem.n;
        choose_limit(c, s);
    }
}

static bool grow_page(call *c, solving *s)
{
    size_t board_bytes = s->n * sizeof *s->page.columns;
    size_t growth = smaller(FIRST_PAGE_BYTES + s->page.capacity * board_bytes, MAX_GROWTH_BYTES);
    size_t capacity = smaller(s->page.capacity + growth / board_bytes, s->limit);
    if (!call_draw(c, (capacity - s->page.capacity) * board_bytes))
        return false;
    uint16_t *columns = realloc(s->page.columns, capacity * board_bytes);
    if (!columns)
        return reply_out_of_memory(&c->reply);
    s->page.columns = columns;
    s->page.capacity = capacity;
    return true;
}

static board_writer boards_on_page(const call *c, const solving *s)
{
    return (board_writer){(board_format)c->args[FORMAT].value, s->n, s->page.count,
                          .columns = s->page.columns, .continues = s->has_streamed};
}

/* The page grows only until a step no longer fills it. */
static bool stream_page(call *c, solving *s)
{
    board_writer boards = boards_on_page(c, s);
    boards.stays_open = true;
    c->stream(c, boards);
    s->has_streamed = true;
    s->limit -= s->page.count;
    bool was_full = s->page.count == s->page.capacity;
    s->page.count = 0;
    s->page.capacity = smaller(s->page.capacity, s->limit);
    return !was_full || s->page.capacity * s->n >= MAX_STREAMED_CELLS || grow_page(c, s);
}

static bool step(call *c, nq_workspace *workspace)
{
    solving *s = c->state;
    nq_page *page = &s->page;
    if (!page->count) { /* In case the page is lost. */
        nq_list_cursor(s->list, s->page_start);
        c->cursor = s->page_start;
    }
    if (page->count == page->capacity && page->count < s->limit && !grow_page(c, s))
        return false;
    size_t before = page->count;
    s->status = nq_list_step(s->list, workspace, STEP_WORK, page);
    if (s->streams && page->count && page->count < s->limit)
        return stream_page(c, s) && s->status != NQ_DONE;
    s->digest = digest(s->digest, &page->columns[before * s->n],
                       (page->count - before) * s->n * sizeof *page->columns);
    if (page->count < s->limit)
        return s->status != NQ_DONE;
    if (s->all)
        return s->status == NQ_PAUSED;
    if (s->status == NQ_PAUSED) /* Spares most clients a last, empty page. */
        s->status = nq_list_step(s->list, workspace, LOOKAHEAD_WORK, page);
    return false;
}

static void finish(call *c, stop_reason why)
{
    solving *s = c->state;
    reply *r = &c->reply;
    bool complete = s->status == NQ_DONE, in_time = why == STOP_FINISHED;
    char *cursor = s->cursor;
    if (!complete)
        nq_list_cursor(s->list, cursor);

    if (!complete && !s->page.count) {
        c->cursor = cursor;
        c->to_skip = nq_list_skip(s->list, 0);
    }

    if (s->all && !in_time) {
        if (why == STOP_TIMEOUT) /* It would not help. */
            c->cursor = NULL, c->to_skip = 0;
        call_give_up(c, why, "raise timeout_ms, or give a numeric limit and follow the cursor");
    } else if (s->all && !complete) {
        reply_error(r, TOO_MANY_BOARDS, params[LIMIT].name,
                    "there are more than %zu boards, the most that this answer can hold; give a "
                    "numeric limit and follow the cursor",
                    s->limit);
    } else if (why == STOP_SHED || (!in_time && !s->page.count && !s->has_streamed)) {
        call_give_up(c, why, "no board was found yet, so send this cursor to go on");
    } else {
        if (!answer_with_boards(c, boards_on_page(c, s), &s->problem, s->digest, !complete,
                                in_time))
            return;
        r->ended = complete ? ENDED_COMPLETE : in_time ? ENDED_LIMIT : ENDED_TIMEOUT;
        reply_header(r, "Solve-Status", "%s", ending_names[r->ended]);
        if (!complete) {
            reply_header(r, "Solve-Cursor", "%s", cursor);
            r->next = cursor;
        }
    }
}

static void release(void *state)
{
    solving *s = state;
    nq_list_free(s->list);
    free(s->page.columns);
}

const route solve_route = {
    "/solve",
    "List the boards of a size, or of a position.",
    "8 --queens 0:2 --limit 5",
    params,
    PARAM_COUNT,
    .light_n = 12,
    .start = start,
    .step = step,
    .finish = finish,
    .release = release,
};
